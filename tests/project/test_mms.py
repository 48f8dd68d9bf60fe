"""The example mouse, as a child process of a stand-in for the mms simulator."""

import subprocess
import sys
from threading import Timer

import pytest

from gridmaze import Heading, Walker, generate, shortest_path
from support import ROOT

SENSORS = {"wallFront": "wall_ahead", "wallLeft": "wall_left", "wallRight": "wall_right"}


def contest(rows, cols, seed):
    centre = [(r, c) for r in ((rows - 1) // 2, rows // 2) for c in ((cols - 1) // 2, cols // 2)]
    return generate(rows, cols, seed=seed, braid=0.4).with_ends(start=(rows - 1, 0), goal=centre)


class Simulator:
    """As in mms, a line that is not understood gets no reply, and Reset only raises a flag."""

    def __init__(self, maze, resets=()):
        self.maze, self.resets, self.mouse = maze, resets, Walker(maze, heading="north")
        self.count, self.flag, self.run = 0, False, None
        self.drawn, self.runs, self.faults, self.acknowledged = set(), [], [], 0

    def reply(self, line):
        self.count += 1
        self.flag |= self.count in self.resets
        match line.split(" "):
            case ["mazeWidth" | "mazeHeight" as name]:
                return self.maze.shape[name == "mazeWidth"]
            case [name] if name in SENSORS:
                return str(getattr(self.mouse, SENSORS[name])).lower()
            case ["turnLeft" | "turnRight" as name]:
                self.mouse.turn_left() if name == "turnLeft" else self.mouse.turn_right()
                return self.moved("turn")
            case ["moveForward", steps] if int(steps) > 0:
                self.run = [] if self.mouse.position == self.maze.start else self.run
                if any(self.mouse.forward().bumped for _ in range(int(steps))):
                    self.faults.append(line)
                    return "crash"
                return self.moved(int(steps))
            case ["wasReset"]:
                return str(self.flag).lower()
            case ["ackReset"]:
                self.mouse, self.flag, self.run = Walker(self.maze, heading="north"), False, None
                self.acknowledged += 1
                return "ack"
            case ["setWall", x, y, "n" | "e" | "s" | "w" as side]:
                heading = next(each for each in Heading if each.value[0] == side)
                self.drawn.add(((self.maze.shape[0] - 1 - int(y), int(x)), heading))
            case _:
                self.faults.append(line)
        return None

    def moved(self, command):
        """A run counts only if a command ends in a goal; passing through is not enough."""
        if self.run is not None:
            self.run.append(command)
            if self.mouse.at_goal:
                self.runs.append(self.run)
                self.run = None
        return "ack"

    def play(self):
        command = [sys.executable, "mms.py"]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        with subprocess.Popen(command, cwd=ROOT / "docs" / "examples", text=True, **pipes) as child:
            (watchdog := Timer(60, child.kill)).start()
            for line in child.stdout:
                if (answer := self.reply(line.removesuffix("\n"))) is not None:
                    print(answer, file=child.stdin, flush=True)
            watchdog.cancel()
            self.log = child.stderr.read()
        assert not self.faults
        assert not any(self.maze.neighbor(*wall) for wall in self.drawn)
        return child.returncode


def check_sprint(simulator):
    assert simulator.play() == 0, simulator.log
    sprint = simulator.runs[-1]
    assert sum(each for each in sprint if each != "turn") == shortest_path(simulator.maze).steps
    assert all(each == "turn" for each in sprint[1::2]) and simulator.mouse.at_goal


@pytest.mark.parametrize("shape", [(16, 16), (3, 5), (9, 4), (1, 7)])
def test_it_explores_shows_the_walls_and_sprints_with_its_steps_joined(shape):
    check_sprint(simulator := Simulator(contest(*shape, seed=1)))
    assert len(simulator.drawn) >= shortest_path(simulator.maze).steps


def test_it_survives_resets_at_any_stage():
    maze = contest(9, 9, seed=3)
    check_sprint(calm := Simulator(maze))
    for resets in [1], [40, 90], [calm.count - 8], [calm.count]:
        check_sprint(simulator := Simulator(maze, resets))
        assert simulator.acknowledged == len(resets)


def test_it_says_so_if_there_is_no_way():
    maze = contest(5, 5, seed=1)
    for side in Heading:
        maze = maze.with_wall((2, 2), side)
    assert (simulator := Simulator(maze)).play() == 1 and "no way" in simulator.log
