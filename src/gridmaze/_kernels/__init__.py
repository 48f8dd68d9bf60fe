"""The searches behind routes and fields. They are written for speed, and are called kernels.

`general` can answer every query. Each other kernel is faster on one kind of plain grid, and
`finder` chooses among them. A cell is an index into the grid's bytes. A route is `Directions`,
which has one byte for each step, or None if there is no route.

The measures of a maze are here too, in `measures` and `regions`.
"""
