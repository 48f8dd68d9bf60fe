"""A recursive solver that marks its way, and takes the marks back at dead ends."""

from gridmaze import watch

text = """\
#########
#S  #   #
# # # # #
# #   #E#
#########"""
maze = watch([list(line) for line in text.splitlines()])


def solve(row, col):
    if maze[row][col] == "E":
        return True
    if maze[row][col] in "#*":
        return False
    maze[row][col] = "*"
    for down, across in (1, 0), (0, 1), (-1, 0), (0, -1):
        if solve(row + down, col + across):
            return True
    maze[row][col] = " "
    return False


print(solve(1, 1))
for line in maze:
    print("".join(line))
