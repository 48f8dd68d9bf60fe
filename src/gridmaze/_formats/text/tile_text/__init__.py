"""Tile mazes as text, with one sign or number for each cell."""
