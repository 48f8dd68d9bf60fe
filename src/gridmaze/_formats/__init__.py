"""Readers and writers, with one file or folder for each format. They see a Grid, never a Maze.

`reading` and `writing` choose the format. `size_limit` refuses text that is too large before it is
read. The readers in `text` share `numbered_lines`, `titles`, `separators` and `table_headers`.
"""
