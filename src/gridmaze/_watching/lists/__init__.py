"""`watch`: a replay of a program that keeps its maze in its own lists.

`watched` has the public names. Its `row_types` report each read and write to a `move_log`, and
`list_scenes` makes pictures of that log. `wall_values` decides which values are walls, and
`cell_looks` how the others are drawn.
"""
