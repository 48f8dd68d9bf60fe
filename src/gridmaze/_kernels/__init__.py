"""Tuned loops on flat bytes. `finder` picks a search for the maze at hand.

A route here is `Directions`: one byte a step, holding its direction. None means there is no way.
Each kernel is property-tested against the readable algorithms.
"""
