"""A right-hand wall follower that prints the whole grid at every step."""

from gridmaze import watch

maze = watch(
    [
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
    ],
    reads=False,
)
steps = [(-1, 0), (0, 1), (1, 0), (0, -1)]
row, col = 0, 1
facing = 2


def show():
    for i in range(len(maze)):
        for j in range(len(maze[i])):
            print(maze[i][j], end=" ")
        print()
    print("at", row, col)


def is_wall(direction):
    return maze[row + steps[direction][0]][col + steps[direction][1]] == 1


def step():
    global row, col
    maze[row][col] = 2
    row += steps[facing][0]
    col += steps[facing][1]
    maze[row][col] = 8


maze[row][col] = 8
show()
while (row, col) != (9, 4):
    facing = (facing + 1) % 4
    while is_wall(facing):
        facing = (facing - 1) % 4
    step()
    show()
