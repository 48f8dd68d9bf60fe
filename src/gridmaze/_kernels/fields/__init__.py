"""The least cost between some ends and every cell."""
