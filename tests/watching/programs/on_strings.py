"""A search on a list of strings. It draws its way by replacing whole rows."""

from gridmaze import watch

maze = watch(["S..#...", ".#.#.#.", ".#...#E"])


def find(r, c, way):
    if not (0 <= r < len(maze) and 0 <= c < len(maze[r])) or (r, c) in way or maze[r][c] == "#":
        return None
    way = [*way, (r, c)]
    if maze[r][c] == "E":
        return way
    return find(r + 1, c, way) or find(r, c + 1, way) or find(r - 1, c, way)


for r, c in find(0, maze[0].index("S"), [])[1:-1]:
    maze[r] = maze[r][:c] + "o" + maze[r][c + 1 :]
print("\n".join(maze))
print(maze)
