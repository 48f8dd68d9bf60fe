"""Fields: the least cost between some cells, which are called the ends, and every other cell.

A field holds the cost of going from the ends. If it is `toward` them, it holds the cost of going to
them. A kernel may stop at the cost `limit`, or as soon as it has a value for the cell `until`.
"""
