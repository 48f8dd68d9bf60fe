"""Thirty monsters chase one player, on one field a frame. A door opens, and the wounded flee."""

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
wounded = set()  # The numbers of the monsters that flee.


def away_from(scent):
    """A field that leads far from the player, and never through the player's cell."""
    scores = {cell: -1.2 * cost for cell, cost in scent.items() if cell != player.position}
    if not scores:  # The player is shut in one cell, so no monster can come near.
        return scent
    return distances(player.maze, to=scores, initial=scores, avoid=player.position)


def frame(key):
    player.go(key)
    scent = distances(player.maze, to=player.position, max_cost=40)
    flight = away_from(scent) if wounded else None
    taken = {player.position, *monsters}
    for number in sorted(range(len(monsters)), key=lambda each: scent.get(monsters[each], 99)):
        monster = monsters[number]
        step = (flight if number in wounded else scent).downhill(monster)
        if step and step not in taken:  # Else it waits its turn.
            taken ^= {monster, step}
            monsters[number] = step
        elif step in monsters and number in wounded and monsters.index(step) not in wounded:
            monsters[monsters.index(step)], monsters[number] = monster, step  # It pushes past.


def show():
    rows = [list(row) for row in str(player).split("\n")]
    for number, (row, col) in enumerate(monsters):
        rows[row][col] = "w" if number in wounded else "m"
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
print("The player wounds the five nearest.")
near = distances(player.maze, to=player.position)
wounded.update(sorted(range(len(monsters)), key=lambda each: near[monsters[each]])[:5])
for key in ["up", "down"] * 15:
    frame(key)
show()
