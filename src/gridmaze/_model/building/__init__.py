"""Make a Grid from rows, signs, ends and options. `Maze(rows)` and every format use this."""
