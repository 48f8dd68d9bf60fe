"""A method that is given its grid, and works on a copy."""

import copy

from gridmaze import trace


class Solution:
    def nearest_exit(self, maze, entrance):
        board = copy.deepcopy(maze)
        board[entrance[0]][entrance[1]] = "v"
        layer, steps = [entrance], 0
        while layer:
            steps += 1
            following = []
            for i, j in layer:
                for a, b in [i + 1, j], [i - 1, j], [i, j + 1], [i, j - 1]:
                    if board[a][b] == ".":
                        if a in (0, len(board) - 1) or b in (0, len(board[0]) - 1):
                            return steps
                        board[a][b] = "v"
                        following.append([a, b])
            layer = following
        return -1


maze = [
    list(row)
    for row in ["++++++++++", "+........+", "+.++.+++.+", "+.+....+..", "+...++...+", "++++++++++"]
]
with trace(maze) as replay:
    print(Solution().nearest_exit(maze, [1, 1]))
