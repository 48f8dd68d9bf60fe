"""A class that reads a file, with a frontier class of its own."""

import tempfile
from pathlib import Path

from gridmaze import trace

TEXT = "##    ##B#\n## ## #  #\n#  #  # ##\n# ## ## ##\n     #  ##\nA###   ###\n"


class Step:
    def __init__(self, state, parent):
        self.state, self.parent = state, parent


class Frontier:
    def __init__(self):
        self.items = []

    def add(self, step):
        self.items.append(step)

    def holds(self, state):
        return any(step.state == state for step in self.items)

    def take(self):
        first = self.items[0]
        self.items = self.items[1:]
        return first


class Puzzle:
    def __init__(self, name):
        lines = Path(name).read_text().splitlines()
        self.walls = [[sign == "#" for sign in line] for line in lines]
        places = {sign: (r, c) for r, line in enumerate(lines) for c, sign in enumerate(line)}
        self.start, self.goal = places["A"], places["B"]

    def around(self, state):
        row, col = state
        near = [(row - 1, col), (row + 1, col), (row, col + 1), (row, col - 1)]
        return [(r, c) for r, c in near if 0 <= r < 6 and 0 <= c < 10 and not self.walls[r][c]]

    def solve(self):
        self.frontier, self.explored = Frontier(), set()
        self.frontier.add(Step(self.start, None))
        while True:
            step = self.frontier.take()
            if step.state == self.goal:
                break
            self.explored.add(step.state)
            for state in self.around(step.state):
                if not self.frontier.holds(state) and state not in self.explored:
                    self.frontier.add(Step(state, step))
        self.solution = []
        while step:
            self.solution.append(step.state)
            step = step.parent


with tempfile.TemporaryDirectory() as folder:
    Path(folder, "maze.txt").write_text(TEXT)
    puzzle = Puzzle(Path(folder, "maze.txt"))
with trace(puzzle.walls) as replay:
    puzzle.solve()
print(puzzle.solution)
