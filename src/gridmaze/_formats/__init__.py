"""Readers and writers, a file or a folder to a format. They see a Grid, and never a Maze.

`reading` and `writing` choose among them, and `source` turns bytes into numbered lines.
"""
