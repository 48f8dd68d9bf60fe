"""A mouse for the mms simulator. Keep mms_planner.py beside it, and run `python mms.py` in mms.

It explores until it has proved the best run by mms's own score, and then drives that run.
"""

import sys
from functools import partial

from mms_planner import (
    HALF_STEPS,
    best_cells,
    best_run,
    centre_of,
    fastest_run,
    points_of,
    poses_at,
)

from gridmaze import Explorer, Outcome, explore

COSTS = {}  # To plan for your own mouse, put a straight_cost and a turn_cost here.
NORTH = 0
TURNS = {-90: "turnLeft", -45: "turnLeft45", 45: "turnRight45", 90: "turnRight"}
# What mms calls each direction, in eighths of a turn to the right of the robot's heading.
LOOKS = ["Front", "FrontRight", "Right", "BackRight", "Back", "BackLeft", "Left", "FrontLeft"]


def ask(command):
    print(command, flush=True)
    return input()


class Robot:
    """The body of the Explorer, which drives only when it has to look at something.

    Its three motions do nothing. When a sensor is read, the robot takes the fastest known way to
    the edge of the Explorer's cell, and looks from there. So it cuts corners while it explores, and
    it never enters a dead end of one cell.
    """

    def __init__(self):
        self.pose, self.has_penalty = (home, NORTH), False

    def turn_left(self): ...
    def turn_right(self): ...
    def forward(self): ...

    wall_ahead = property(lambda self: self.sense(mouse.heading))
    wall_left = property(lambda self: self.sense(mouse.heading.left))
    wall_right = property(lambda self: self.sense(mouse.heading.right))

    def sense(self, side):
        """Whether the Explorer's cell has a wall on this side."""
        cell = mouse.position
        while self.pose[0] not in points_of(cell):
            self.drive_to(poses_at(points_of(cell)))
        (point, heading), (row, col) = self.pose, centre_of(cell)
        # These are the half-steps from the robot to the middle of that side.
        down, across = row + side.delta[0] - point[0], col + side.delta[1] - point[1]
        half_steps = max(abs(down), abs(across))
        direction = HALF_STEPS.index((down // half_steps, across // half_steps))
        is_wall = ask(f"wall{LOOKS[(direction - heading) % 8]} {half_steps}") == "true"
        if is_wall:  # Drawing gets no reply. In mms, y counts from the bottom.
            print("setWall", cell.col, rows - 1 - cell.row, side.value[0], flush=True)
        return is_wall

    def drive_to(self, poses):
        """Take the fastest known way to one of these poses, unless Reset is pressed."""
        return self.drive(fastest_run(mouse.known, {self.pose}, poses, **COSTS))

    def drive(self, run):
        """Make these moves. Return False if Reset was pressed, which puts it back on the start."""
        for move in run:
            command = TURNS[move.degrees] if move.degrees else f"moveForwardHalf {move.half_steps}"
            if ask(command) != "ack":
                sys.exit("The mouse crashed, and mms does not say where.")
            self.pose = move.pose
            if move.half_steps:
                self.has_penalty = False
            if ask("wasReset") == "true":
                ask("ackReset")
                self.pose, self.has_penalty = (home, NORTH), True
                return False
        return True

    def sprint(self, run):
        """Go to the start and drive the run. Begin again after each Reset."""
        _, first_heading = run[0].pose
        while True:
            if self.has_penalty:
                # After a Reset, mms adds 15 to the next run. A half-step out uses that run up.
                self.drive_to(poses_at(points_of(start) - {home}))
            elif self.drive_to({(home, first_heading)}) and self.drive(run):
                return


cols, rows = int(ask("mazeWidth")), int(ask("mazeHeight"))
goals = [(r, c) for r in ((rows - 1) // 2, rows // 2) for c in ((cols - 1) // 2, cols // 2)]
start = rows - 1, 0
home = centre_of(start)
robot = Robot()
mouse = Explorer(robot, shape=(rows, cols), start=start, goal=goals, heading="north")
if explore(mouse, plan=partial(best_cells, **COSTS)).finish().outcome is not Outcome.DONE:
    sys.exit("There is no way to the centre.")
if run := best_run(mouse.known, **COSTS):  # In a tiny maze the start is a goal.
    robot.sprint(run)
