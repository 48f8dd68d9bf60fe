"""The right-hand rule, with a class for the person. It prints its grid at every step."""

from gridmaze import trace

maze = [
    [1, 0, 1, 1, 1, 1, 1, 1, 1, 1],
    [1, 0, 0, 1, 1, 0, 1, 1, 1, 1],
    [1, 1, 0, 0, 0, 0, 1, 1, 1, 1],
    [1, 0, 1, 0, 1, 0, 0, 0, 1, 1],
    [1, 0, 1, 0, 1, 0, 1, 1, 0, 1],
    [1, 0, 0, 0, 0, 1, 0, 0, 0, 1],
    [1, 1, 0, 1, 0, 0, 0, 1, 0, 1],
    [1, 1, 1, 0, 1, 1, 1, 1, 0, 1],
    [1, 1, 1, 0, 0, 0, 0, 0, 0, 1],
    [1, 1, 1, 1, 0, 1, 1, 1, 1, 1],
]
STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


class Person:
    def __init__(self, x, y, facing):
        self.x, self.y, self.facing = x, y, facing

    def sees_a_wall(self):
        return maze[self.x + STEPS[self.facing][0]][self.y + STEPS[self.facing][1]] == 1

    def step(self):
        maze[self.x][self.y] = 0
        self.x += STEPS[self.facing][0]
        self.y += STEPS[self.facing][1]
        maze[self.x][self.y] = 8


def show():
    for i in range(len(maze)):
        for j in range(len(maze[i])):
            print(maze[i][j], end=" ")
        print()


with trace(maze) as replay:
    person = Person(0, 1, 2)
    while (person.x, person.y) != (9, 4):
        person.facing = (person.facing + 1) % 4
        while person.sees_a_wall():
            person.facing = (person.facing - 1) % 4
        person.step()
        show()
