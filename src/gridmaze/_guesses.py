"""Names that a newcomer may guess, and what to write in their place. None of them is an alias."""

from typing import NoReturn

_SOLVE = "a_star(maze).finish() for the moves, or shortest_path(maze) for the route"
_LOOK = 'print(maze) for text, or maze.draw().save("maze.png") for a picture'
_GROUPS = {
    "gridmaze": {
        "bfs breadth_first_search": "breadth_first",
        "dfs depth_first_search": "depth_first",
        "astar a_star_search": "a_star",
        "solve solver find_path": _SOLVE,
        "wall_follower right_hand left_hand": "wall_follow",
        "maze grid": "Maze(rows), or generate(rows, cols) for a random one",
        "generate_maze make_maze create_maze random_maze": "generate(rows, cols)",
        "load load_maze read": "Maze.load(path)",
        "draw show plot render display": _LOOK,
    },
    "Maze": {
        "solve find_path shortest_path a_star bfs dfs": _SOLVE,
        "generate random": "generate(rows, cols), which is a function of gridmaze",
        "show plot render display print": _LOOK,
        "rows cols width height size": "maze.shape, which is (rows, cols)",
        "grid cells": "maze.to_rows()",
        "to_html to_gif": "maze.draw().to_html() or maze.draw().to_gif()",
        "goal end": "maze.goals, which is a set",
    },
    "Picture": {
        "show plot render display": (
            'save("maze.html") and open that file, or put it on the last line of a notebook cell'
        ),
    },
}


def refuse(thing: object, kind: str, name: str) -> NoReturn:
    """Raise the AttributeError for a name that this thing lacks. It is None for the package."""
    for names, use in _GROUPS[kind].items():
        if name.lower() in names.split():
            raise AttributeError(f"{kind} has no attribute {name!r}; use {use}")
    if thing is not None:
        object.__getattribute__(thing, name)  # A property of a subclass may have its own error.
    raise AttributeError(f"module 'gridmaze' has no attribute {name!r}")
