"""A simulated body for an Explorer, which fails the test if it is misused."""

from itertools import product
from random import Random

from gridmaze import Explorer, Walker


class Strict:
    """Fails the test if it is asked twice about a side, or sent into a wall that it showed."""

    def __init__(self, maze, heading, misses=0.0, fails=0.0):
        self.real, self.asked, self.missed = Walker(maze, heading=heading), set(), set()
        self.random, self.misses, self.fails = Random(1).random, misses, fails

    def side(self, heading):
        (row, col), (down, across) = self.real.position, heading.delta
        return frozenset([(row, col), (row + down, col + across)])

    def work(self):
        if self.random() < self.fails:
            raise OSError("a loose wire")

    def sense(self, heading):
        self.work()
        assert self.side(heading) not in self.asked
        self.asked.add(self.side(heading))
        is_wall = not self.real.maze.neighbor(self.real.position, heading)
        if is_wall and self.random() < self.misses:
            self.missed.add(self.side(heading))
            return False
        return is_wall

    wall_ahead = property(lambda self: self.sense(self.real.heading))
    wall_left = property(lambda self: self.sense(self.real.heading.left))
    wall_right = property(lambda self: self.sense(self.real.heading.right))

    def turn_left(self):
        self.work()
        self.real.turn_left()

    def turn_right(self):
        self.work()
        self.real.turn_right()

    def forward(self):
        self.work()
        if self.real.wall_ahead:
            self.missed.remove(self.side(self.real.heading))
        return not self.real.forward().bumped


def mounted(maze, heading="north", **faults):
    body = Strict(maze, heading, **faults)
    return body, Explorer(
        body, shape=maze.shape, start=maze.start, goal=maze.goals, heading=heading
    )


def passages(maze):
    cells = product(*map(range, maze.shape))
    return {frozenset([cell, other]) for cell in cells for other in maze.neighbors(cell)}


def drive(run, body):
    for move in run:
        assert (move.position, move.heading) == (body.real.position, body.real.heading)
    return run
