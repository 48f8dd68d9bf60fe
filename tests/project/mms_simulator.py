"""A stand-in for the mms simulator, with its score, for the tests and the benchmarks.

It follows mackorone/mms at commit 4ed1df4. A point is (x, y) in half-steps from the bottom left
corner, and a heading is in eighths of a turn, clockwise from north.
"""

import subprocess
import sys
from itertools import product
from pathlib import Path
from threading import Timer

import networkx as nx

from gridmaze import Heading

EXAMPLE = Path(__file__).resolve().parents[2] / "docs" / "examples" / "mms.py"
DELTAS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
SENSORS = [f"wall{name}" for name in ("Front", "FrontRight", "Right", "BackRight")]
SENSORS += [f"wall{name}" for name in ("Back", "BackLeft", "Left", "FrontLeft")]
TURNS = {
    f"turn{side}{degrees}": sign * (1 if degrees == "45" else 2)
    for (side, sign), degrees in product([("Left", -1), ("Right", 1)], ["", "45", "90"])
}
HOME, RESET_PENALTY, NO_SCORE = (1, 1), 15, 2000


def effective_distance(half_steps, is_diagonal=False):
    return half_steps / 2 + 1 if half_steps > 2 else half_steps


def with_contest_ends(maze):
    rows, cols = maze.shape
    centre = product([(rows - 1) // 2, rows // 2], [(cols - 1) // 2, cols // 2])
    return maze.with_ends(start=(rows - 1, 0), goal=list(centre))


class Board:
    """The points of a maze on which a mouse can stand."""

    def __init__(self, maze):
        self.maze, self.rows, self.points = maze, maze.shape[0], set()
        for cell in maze.open_cells():
            centre = x, y = 2 * cell.col + 1, 2 * (self.rows - cell.row) - 1
            self.points.add(centre)
            for other in maze.neighbors(cell):
                self.points.add((x + other.col - cell.col, y + cell.row - other.row))

    def cell_of(self, point):
        return self.rows - 1 - point[1] // 2, point[0] // 2

    def ray(self, point, heading):
        """The points straight ahead, as far as the first wall or post."""
        (x, y), (dx, dy), found = point, DELTAS[heading % 8], []
        while (x := x + dx, y := y + dy) in self.points:
            found.append((x, y))
        return found

    def least_cost(self, straight_cost=effective_distance, turn_cost=lambda degrees: 1):
        """The cost of the best run that any mouse could make, by networkx."""
        graph = nx.DiGraph()
        for pose in product(self.points, range(8)):
            point, heading = pose
            for turn in set(TURNS.values()):
                graph.add_edge(
                    pose, (point, (heading + turn) % 8), weight=turn_cost(45 * abs(turn))
                )
            for count, ahead in enumerate(self.ray(*pose), 1):
                graph.add_edge(
                    pose, (ahead, heading), weight=straight_cost(count, heading % 2 == 1)
                )
        costs = nx.multi_source_dijkstra_path_length(graph, set(product([HOME], range(8))))
        return min(
            (cost for (point, _), cost in costs.items() if self.cell_of(point) in self.maze.goals),
            default=None,
        )


class Simulator:
    """Runs a mouse as a child process. Reset is pressed at the line numbers in `resets`."""

    def __init__(self, maze, resets=()):
        self.maze, self.board, self.resets = maze, Board(maze), resets
        self.point, self.heading = HOME, 0
        self.lines, self.reset_is_pressed, self.resets_done, self.penalty = 0, False, 0, 0
        self.total, self.current_run, self.runs = 0, None, []
        self.drawn_walls, self.faults, self.log = set(), [], ""

    @property
    def score(self):
        return min(self.runs) + self.total / 10 if self.runs else NO_SCORE

    def reply(self, line):
        """As in mms, a drawing command or a line that is not understood gets no reply."""
        self.lines += 1
        self.reset_is_pressed |= self.lines in self.resets
        match line.split(" "):
            case ["mazeWidth" | "mazeHeight" as name]:
                return self.maze.shape[name == "mazeWidth"]
            case [name, *count] if name in SENSORS and len(count) <= 1:
                ray = self.board.ray(self.point, self.heading + SENSORS.index(name))
                return "true" if len(ray) < max([1, *map(int, count)]) else "false"
            case [name] if name in TURNS:
                self.heading += TURNS[name]
                return self.charge(1)
            case ["moveForward" | "moveForwardHalf" as name, *count] if len(count) <= 1:
                return self.forward(int(*count or [1]) * (2 if name == "moveForward" else 1))
            case ["wasReset"]:
                return "true" if self.reset_is_pressed else "false"
            case ["ackReset"]:
                self.point, self.heading, self.current_run = HOME, 0, None
                self.reset_is_pressed, self.penalty = False, RESET_PENALTY
                self.resets_done += 1
                return "ack"
            case ["setWall", x, y, "n" | "e" | "s" | "w" as letter]:
                side = next(each for each in Heading if each.value[0] == letter)
                self.drawn_walls.add(((self.board.rows - 1 - int(y), int(x)), side))
            case _:
                self.faults.append(line)
        return None

    def forward(self, half_steps):
        ray = self.board.ray(self.point, self.heading)
        if not 0 < half_steps <= len(ray):
            self.faults.append(f"a crash at {self.point}")
            return "crash"
        cost = effective_distance(half_steps)
        if self.board.cell_of(self.point) == self.maze.start:
            self.current_run, cost, self.penalty = 0, cost + self.penalty, 0
        self.point = ray[half_steps - 1]
        return self.charge(cost)

    def charge(self, cost):
        """A run is finished by a command that ends in a goal, and dropped by one that ends home."""
        self.total += cost
        if self.current_run is not None:
            self.current_run += cost
            if self.board.cell_of(self.point) in self.maze.goals:
                self.runs.append(self.current_run)
                self.current_run = None
            elif self.board.cell_of(self.point) == self.maze.start:
                self.current_run = None
        return "ack"

    def play(self, script=EXAMPLE):
        """Run the mouse to its end, and return its exit status."""
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        with subprocess.Popen([sys.executable, "-B", script], text=True, **pipes) as child:
            (watchdog := Timer(120, child.kill)).start()
            for line in child.stdout:
                if (answer := self.reply(line.removesuffix("\n"))) is not None:
                    print(answer, file=child.stdin, flush=True)
                if self.faults:
                    child.kill()
                    break
            watchdog.cancel()
            self.log = child.stderr.read()
        assert not self.faults, self.faults
        return child.returncode
