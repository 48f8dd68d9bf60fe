"""Readers and writers, one file a format. They see a Grid, and never a Maze."""
