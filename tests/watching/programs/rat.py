"""A rat in a maze. Here 0 is wall, and the answer is a second table."""

from gridmaze import watch

N = 5
maze = [[1, 0, 1, 1, 1], [1, 1, 1, 0, 1], [1, 0, 1, 0, 1], [1, 0, 0, 1, 1], [1, 1, 0, 1, 1]]
maze = watch(maze, wall=0)


def is_safe(x, y):
    return 0 <= x < N and 0 <= y < N and maze[x][y] == 1


def run(x, y, answer):
    if not is_safe(x, y) or answer[x][y] == 1:
        return False
    answer[x][y] = 1
    if x == y == N - 1:
        return True
    if any(run(a, b, answer) for a, b in [(x + 1, y), (x, y + 1), (x - 1, y)]):
        return True
    answer[x][y] = 0
    return False


def main():
    answer = watch([[0] * N for _ in range(N)], on=maze)
    print(run(0, 0, answer))
    print(answer)


main()
