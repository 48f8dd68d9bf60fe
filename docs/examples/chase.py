"""The logic of a chase game: a tunnel joins the two sides, and the ghosts' door is one-way.

The player runs for the nearest dot and keeps away from the ghosts. Each ghost steps towards the
player on every second turn.
"""

from gridmaze import Maze, Walker, distances, shortest_path, walk

BOARD = """
    ###############
    #S....#.#.....#
    #.###.....###.#
    #.....#.#.....#
    ###.###.###.###
    ....#.....#....
    ###.#######.###
    #.............#
    ###############
"""
LEFT_END, RIGHT_END, ABOVE_THE_DOOR = (5, 0), (5, 14), (3, 7)

board = Maze.from_text(BOARD, goal=[]).with_links(
    {
        (LEFT_END, "west"): RIGHT_END,  # The tunnel needs a link for each direction.
        (RIGHT_END, "east"): LEFT_END,
        (ABOVE_THE_DOOR, "south"): None,  # The ghosts can come out, and nobody can go in.
    }
)
player, ghosts = Walker(board, history=True), [(5, 5), (5, 9)]
dots = [(5, 1), (5, 13), (7, 13), (1, 13)]

for turn in range(1, 200):
    near_ghosts = {cell for ghost in ghosts for cell in [ghost, *board.neighbors(ghost)]}
    if route := shortest_path(board, player.position, dots, avoid=near_ghosts):
        walk(player, route[:2]).finish()
    if player.position in dots:
        dots.remove(player.position)
        print(f"Turn {turn}: the player eats the dot at {tuple(player.position)}.")
    if turn % 2 == 0:
        to_player = distances(board, to=player.position)
        ghosts = [to_player.downhill(ghost) or ghost for ghost in ghosts]
    if player.position in ghosts or not dots:
        break

print("The player is caught." if dots else "The player wins.")
labels = dict.fromkeys(ghosts, "M") | dict.fromkeys(dots, "o")
player.draw(labels=labels, caption="M is where a ghost ended").save("chase.html")
