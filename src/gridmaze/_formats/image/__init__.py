"""Pictures made of pixels.

`pixels_to_maze` chooses one of three ways to find the cells. With `format="pixels"`, each pixel is
a cell. With `shape=`, `even_cells` cuts the maze into that many cells. Otherwise `reducing` guesses
them from the rows and columns that repeat, and `cell_checks` decides whether to refuse that guess.
"""
