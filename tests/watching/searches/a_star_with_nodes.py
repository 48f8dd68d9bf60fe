"""A* with open and closed lists of Node objects, in eight directions."""

from gridmaze import trace


class Node:
    def __init__(self, parent=None, position=None):
        self.parent = parent
        self.position = position
        self.g = self.h = self.f = 0

    def __eq__(self, other):
        return self.position == other.position


def search(maze, start, end):
    open_list, closed_list = [Node(None, start)], []
    while len(open_list) > 0:
        current = min(open_list, key=lambda node: node.f)
        open_list.remove(current)
        closed_list.append(current)
        if current.position == end:
            path = []
            while current is not None:
                path.append(current.position)
                current = current.parent
            return path[::-1]
        children = []
        for dr, dc in [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)]:
            place = (current.position[0] + dr, current.position[1] + dc)
            if 0 <= place[0] < 5 and 0 <= place[1] < 7 and maze[place[0]][place[1]] == 0:
                children.append(Node(current, place))
        for child in children:
            if child not in closed_list and child not in open_list:
                child.g = current.g + 1
                child.h = max(abs(child.position[0] - end[0]), abs(child.position[1] - end[1]))
                child.f = child.g + child.h
                open_list.append(child)
    return None


maze = [
    [0, 0, 0, 1, 0, 0, 0],
    [0, 0, 0, 1, 0, 0, 0],
    [0, 0, 0, 1, 0, 1, 0],
    [0, 1, 1, 1, 0, 1, 0],
    [0, 0, 0, 0, 0, 1, 0],
]
with trace(maze) as replay:
    print(search(maze, (0, 0), (4, 6)))
