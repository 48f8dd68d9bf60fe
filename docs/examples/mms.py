"""A mouse for the mms simulator. Set its run command to `python mms.py`."""

import sys

from gridmaze import Explorer, Heading, Outcome, Walker, a_star, explore, walk


def ask(command):
    print(command, flush=True)
    return input()


class Robot:
    """Straight steps wait, and go as one command before a turn or a look: that scores better."""

    waiting = 0

    def ask(self, command):
        self.catch_up()
        return ask(command)

    def catch_up(self):
        steps, self.waiting = self.waiting, 0
        if steps and ask(f"moveForward {steps}") != "ack":
            sys.exit("Crashed, and mms does not say where.")

    wall_ahead = property(lambda self: self.ask("wallFront") == "true")
    wall_left = property(lambda self: self.ask("wallLeft") == "true")
    wall_right = property(lambda self: self.ask("wallRight") == "true")

    def turn_left(self):
        self.ask("turnLeft")

    def turn_right(self):
        self.ask("turnRight")

    def forward(self):
        self.waiting += 1


def show_walls(cell):
    """Drawing commands get no reply. mms counts y from the bottom."""
    for side in Heading:
        if not mouse.maze.neighbor(cell, side) and (cell, side) not in shown:
            shown.add((cell, side))
            print("setWall", cell.col, rows - 1 - cell.row, side.value[0], flush=True)


def complete(make_run):
    """Finish a run. After a reset, begin it again from the start with all that was learnt."""
    run, here = make_run(), mouse.position
    while True:
        move = next(run, None)
        show_walls(here)
        if move is None:
            robot.catch_up()
        if ask("wasReset") == "true":
            robot.waiting = 0
            ask("ackReset")
            mouse.position, mouse.heading = start, "north"
            run = make_run()
        elif move is None:
            return run.outcome
        here = mouse.position


def sprint():
    """Of the shortest routes, the one with the fewest turns."""
    plan = a_star(Walker(mouse.known, start, mouse.heading), turn_cost=1e-4, examine=False)
    return walk(mouse, plan.finish().path)


cols, rows = int(ask("mazeWidth")), int(ask("mazeHeight"))
centre = [(r, c) for r in ((rows - 1) // 2, rows // 2) for c in ((cols - 1) // 2, cols // 2)]
robot, start, shown = Robot(), (rows - 1, 0), set()
mouse = Explorer(robot, shape=(rows, cols), start=start, goal=centre, heading="north")
if complete(lambda: explore(mouse)) is not Outcome.DONE:
    sys.exit("There is no way to the centre.")
complete(sprint)
