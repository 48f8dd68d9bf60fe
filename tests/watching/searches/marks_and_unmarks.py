"""A recursive solver that marks and unmarks."""

from gridmaze import trace

maze = [list(row) for row in ["#########", "#   #   #", "# # # # #", "# #   #E#", "#########"]]


def solve(maze, y, x, path):
    if maze[y][x] == "E":
        return True
    if maze[y][x] != " ":
        return False
    maze[y][x] = "*"
    path.append((y, x))
    if any(solve(maze, y + dy, x + dx, path) for dy, dx in ((1, 0), (0, 1), (-1, 0), (0, -1))):
        return True
    path.pop()
    maze[y][x] = " "
    return False


with trace(maze) as replay:
    print(solve(maze, 1, 1, []))
print("\n".join(map("".join, maze)))
