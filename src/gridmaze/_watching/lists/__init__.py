"""`watch`: a replay of a program that keeps its maze in its own lists.

`watched` has the public names, and `checking` checks their arguments. The `row_types` report each
read and write to a `session`, and `list_replay` makes a picture's data of those moves.
"""
