"""A Tk game. The arrow keys walk, and the yellow switch opens the door.

Press h for a hint, a to let a solver take over, and q to quit. When the window closes, a replay of
the game is saved as replay.html.
"""

import tkinter as tk

from gridmaze import Maze, Run, Walker, a_star, shortest_path

LEVEL = """
    ###########
    #S..#.....#
    ###.#.###.#
    #...#.#...#
    #.###.#.###
    #.....#..G#
    ###########
"""
SWITCH, DOOR = (3, 1), (1, 7)
SIZE = 48


class Game:
    def __init__(self, window: tk.Tk) -> None:
        self.window = window
        self.walker = Walker(Maze.from_text(LEVEL).with_wall(DOOR), history=True)
        self.pilot: Run | None = None
        rows, cols = self.walker.maze.shape
        self.canvas = tk.Canvas(window, width=cols * SIZE, height=rows * SIZE, bg="white")
        self.canvas.pack()
        window.bind("<Key>", lambda event: self.press(event.keysym))
        self.draw()

    def press(self, key: str) -> None:
        if key == "q":
            self.window.destroy()
            return
        if key in ("Up", "Down", "Left", "Right"):
            self.pilot = None
            self.walker.go(key)
        elif key == "a":
            self.hand_over()
        self.draw(hint=key == "h")

    def target(self) -> Maze:
        """The maze, with the switch as its goal for as long as the door is shut."""
        maze = self.walker.maze
        return maze if maze.is_open(DOOR) else maze.with_ends(goal=SWITCH)

    def hand_over(self) -> None:
        # The solver plans with a walker of its own, and ours copies each move.
        planner = Walker(self.target(), self.walker.position, self.walker.heading)
        self.pilot = a_star(planner, examine=False)
        self.window.after(80, self.tick, self.pilot)

    def tick(self, pilot: Run) -> None:
        if pilot is not self.pilot or self.walker.at_goal:
            return
        if move := next(pilot, None):
            self.walker.apply(move)
            self.draw()
            self.window.after(80, self.tick, pilot)
        else:
            self.hand_over()

    def draw(self, hint: bool = False) -> None:
        walker = self.walker
        if walker.position == SWITCH:
            walker.maze = walker.maze.without_wall(DOOR)
        self.canvas.delete("all")
        for row, walls in enumerate(walker.maze.to_rows()):
            for col, wall in enumerate(walls):
                if wall:
                    self.square((row, col), "#a85a9b" if (row, col) == DOOR else "#334155")
        self.square(SWITCH, "#f0c808", inset=12)
        for goal in walker.maze.goals:
            self.square(goal, "#d55e00", inset=8)
        route = shortest_path(self.target(), walker.position) if hint else None
        for cell in route or []:
            self.square(cell, "#0072b2", inset=20)
        (row, col), (down, across) = walker.position, walker.heading.delta
        x, y, dx, dy = (col + 0.5) * SIZE, (row + 0.5) * SIZE, across * 16, down * 16
        self.canvas.create_line(x - dx, y - dy, x + dx, y + dy, arrow="last", width=5)
        state = "solved" if walker.at_goal else "open" if walker.maze.is_open(DOOR) else "shut"
        self.window.title(f"Maze {row},{col} {state}" + (f" hint {route.steps}" if route else ""))

    def square(self, cell: tuple[int, int], colour: str, inset: int = 0) -> None:
        x, y, side = cell[1] * SIZE + inset, cell[0] * SIZE + inset, SIZE - 2 * inset
        self.canvas.create_rectangle(x, y, x + side, y + side, fill=colour, width=0)


if __name__ == "__main__":
    window = tk.Tk()
    game = Game(window)
    window.focus_force()
    window.mainloop()
    game.walker.history.draw().save("replay.html")
