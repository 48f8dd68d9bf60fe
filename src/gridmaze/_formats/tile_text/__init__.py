"""Grids of signs or numbers, a cell each."""
