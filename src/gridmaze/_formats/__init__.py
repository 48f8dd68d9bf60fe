"""Readers and writers, with one file or folder for each format. They see a Grid, never a Maze.

`reading` and `writing` choose the format. The text readers share `source` (numbered lines),
`titles`, `separators`, `labels` and `size_limit`.
"""
