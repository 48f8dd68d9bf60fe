"""Breadth-first search on a list of strings, with (x, y) and the number of steps in each item."""

from collections import deque

from gridmaze import trace

level = """\
+++++++++++
+S  +     +
+ + + +++ +
+ +     + +
+ +++++ + +
+     +  E+
+++++++++++""".splitlines()


def find(sign):
    for y in range(len(level)):
        for x in range(len(level[y])):
            if level[y][x] == sign:
                return x, y
    return None


def steps_to_the_end():
    start = find("S")
    todo, visited = deque([(*start, 0)]), {start}
    while todo:
        x, y, steps = todo.popleft()
        if level[y][x] == "E":
            return steps
        for x2, y2 in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if level[y2][x2] != "+" and (x2, y2) not in visited:
                todo.append((x2, y2, steps + 1))
                visited.add((x2, y2))
    return -1


with trace(level) as replay:
    print(steps_to_the_end())
