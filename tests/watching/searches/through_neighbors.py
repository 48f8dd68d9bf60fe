"""A depth-first search of a Maze through `neighbors`, and a walker that follows its path."""

from gridmaze import Walker, generate, trace, walk

maze = generate(5, 7, seed=3, braid=0.2)


def search(maze):
    stack, came_from = [maze.start], {maze.start: None}
    while (cell := stack.pop()) not in maze.goals:
        for other in maze.neighbors(cell):
            if other not in came_from:
                came_from[other] = cell
                stack.append(other)
    path = [cell]
    while came_from[path[-1]]:
        path.append(came_from[path[-1]])
    return path[::-1]


with trace(maze) as replay:
    walker = Walker(maze)
    for _ in walk(walker, search(maze)):
        pass
print(walker.position)
