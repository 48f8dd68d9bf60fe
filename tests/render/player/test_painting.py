"""At every move, the player and the GIF show what a still of that move shows."""

from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageFilter

from gridmaze import Heading, Maze, Style, Walker, a_star, flood_fill
from render.browsing import open_saved
from render.stills import image


def changing_history():
    """Walls, ends, costs and links change, and the walker bumps, jumps and takes links."""
    maze = Maze(["S..#...", "...#...", "...#..G"])
    walker = Walker(maze, history=True)
    edits = [
        lambda maze: maze.with_links({((1, 0), "west"): (1, 6), ((2, 1), "north"): None}),
        lambda maze: maze.with_costs([[1, 1, 4, 1, 9, 1, 1]] * 3),
        lambda maze: maze.without_wall((0, 3)),
        lambda maze: maze.with_wall((2, 4), "east"),
        lambda maze: maze.with_ends(start=(2, 2), goal=[(0, 5), (2, 4)]),
        lambda maze: maze.with_links(None).without_wall((2, 4), "east"),
    ]
    for edit, side in zip(edits, ["south", "west", "north", "north", "west", "south"], strict=True):
        walker.maze = edit(walker.maze)
        walker.go(side)
    walker.position = (0, 0)
    a_star(walker).finish()
    return walker.history


def differs(picture, still):
    """Whether some patch differs. The edges of shapes and the fonts differ only in thin lines."""
    still = still.crop((10, 10, 10 + picture.width, 10 + picture.height))
    mask = ImageChops.difference(picture, still).convert("L").point(lambda n: 255 * (n > 12))
    return mask.filter(ImageFilter.MinFilter(5)).getbbox() is not None


def canvas_of(player, frame):
    player.get_by_role("slider").fill(str(frame))
    address, width = player.locator(".gridmaze-panel canvas").evaluate(
        "canvas => [canvas.toDataURL(), canvas.clientWidth]"
    )
    picture = image(b64decode(address.split(",")[1]))
    return picture.reduce(picture.width // width)


@pytest.mark.parametrize(
    ("run", "options"),
    [
        (changing_history(), {}),
        (changing_history(), {"path": [(0, 0), (2, 2), (0, 6)], "labels": {(1, 1): Heading.EAST}}),
        (flood_fill(Maze(["S.#.", ".##.", "...G"])).finish(), {"colors": {(0, 3): "gold"}}),
    ],
)
def test_the_player_shows_each_still(page, run, options):
    options = options | {"style": Style(cell_size=72)}
    player, length = open_saved(page, run.draw(**options)), len(run.moves)
    stills = [image(run.after(count).draw(**options).to_png()) for count in range(length + 1)]
    for count in *range(0, length + 1, 2), 3:
        assert not differs(canvas_of(player, count), stills[count]), count
    assert differs(canvas_of(player, 0), stills[-1])


def test_the_gif_shows_each_still():
    run = changing_history()
    gif, board = Image.open(BytesIO(run.to_gif())), (0, 0, 330, 150)
    assert gif.n_frames == len(run.moves) + 1
    for count in range(gif.n_frames):
        gif.seek(count)
        still = image(run.after(count).to_png())
        assert gif.convert("RGB").crop(board).tobytes() == still.crop(board).tobytes()


def test_an_overview_follows_the_changes_of_the_maze(page):
    maze = Maze([[0] * 130] * 130)
    walker, style = Walker(maze, history=True), Style(cell_size=4)
    for changed in maze.with_wall((60, 60)), maze.with_wall((60, 60), "east"), maze:
        walker.maze = changed
        walker.forward()
    player = open_saved(page, walker.draw(style=style))
    middles = [canvas_of(player, count).crop((200, 200, 300, 300)) for count in range(4)]
    assert middles[0] == middles[3] and len({each.tobytes() for each in middles}) == 3
