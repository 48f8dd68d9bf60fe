"""A search over (row, col, keys)."""

from collections import deque

from gridmaze import trace

grid = ["@.a.#..", "###.#.#", "b.A....", "#.###.#"]


def collect(grid):
    queue, seen = deque([(0, 0, 0, 0)]), {(0, 0, 0)}
    while queue:
        row, col, keys, moves = queue.popleft()
        if keys == 3:
            return moves
        for r, c in (row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1):
            if not (0 <= r < 4 and 0 <= c < 7) or grid[r][c] == "#":
                continue
            sign = grid[r][c]
            if sign in "AB" and not keys >> "AB".index(sign) & 1:
                continue
            held = keys | 1 << "ab".index(sign) if sign in "ab" else keys
            if (r, c, held) not in seen:
                seen.add((r, c, held))
                queue.append((r, c, held, moves + 1))
    return -1


with trace(grid) as replay:
    print(collect(grid))
