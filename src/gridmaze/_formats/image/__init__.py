"""Pictures made of pixels.

`reader` chooses one of three ways to find the cells. With `format="pixels"`, each pixel is a cell.
With `shape=`, `dividing` cuts the maze into that many cells. Otherwise `reducing` guesses them from
the rows and columns that repeat, and `checking` decides whether that guess needs a warning.
"""
