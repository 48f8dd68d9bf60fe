"""From rows, signs, ends and options to a Grid. Every format, and `Maze(rows)`, builds here."""
