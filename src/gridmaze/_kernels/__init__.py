"""Tuned searches on flat bytes. `finder` picks one for the maze at hand.

A route here is `Steps`: one byte a step, holding its direction. None means there is no way.
Each kernel is property-tested against the readable solvers.
"""
