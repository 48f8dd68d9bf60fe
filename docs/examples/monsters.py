"""Thirty monsters chase one player, on one field a frame. Then a door opens."""

from gridmaze import Maze, Walker, distances

maze = Maze(
    [
        "..............#.........",
        "...##.....#...#.........",
        "...##.........#....##...",
        "........##....#....##.S.",
        "..............#.........",
        "..#.......#...#.........",
    ]
).with_costs({(row, 17): 4 for row in range(1, 6)})  # A stream, with a bridge at the top.
DOOR = (2, 14)
player = Walker(maze)
monsters = list(distances(maze, (0, 0)))[:30]


def frame(key):
    player.go(key)
    scent = distances(player.maze, to=player.position, max_cost=40)
    taken = {player.position, *monsters}
    for number, monster in sorted(enumerate(monsters), key=lambda pair: scent.get(pair[1], 99)):
        if (step := scent.downhill(monster)) and step not in taken:  # Else it waits its turn.
            taken ^= {monster, step}
            monsters[number] = step


def show():
    rows = [list(row) for row in str(player).split("\n")]
    for row, col in monsters:
        rows[row][col] = "m"
    beside = sum(cell in monsters for cell in player.maze.neighbors(player.position))
    print(*map("".join, rows), f"{beside} beside the player", sep="\n")


for key in ["up", "down"] * 5:
    frame(key)
show()
print("The door opens.")
player.maze = player.maze.without_wall(DOOR)
for key in ["up", "down"] * 15:
    frame(key)
show()
