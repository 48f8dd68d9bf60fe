"""Draw random mazes in the many ways in which other programs draw them."""

from io import BytesIO
from itertools import product
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from gridmaze import Maze, generate, shortest_path

SIDES = {1: (0, 0, 1, 0), 2: (1, 0, 1, 1), 4: (0, 1, 1, 1), 8: (0, 0, 0, 1)}
AWKWARD = [
    *("colours", "light walls", "oblong", "small", "shrunk"),
    *("jpeg", "dots", "grey cells", "solution"),
]
START, GOAL = "#e01818", "#10b030"


class Drawing(NamedTuple):
    maze: Maze
    data: bytes
    options: dict  # The colours that a caller would name. The marks are there only if drawn.
    style: dict  # How it was drawn, for the message of a test that fails.


def random_drawing(seed):
    random = Random(seed)
    style = {
        "kind": random.choice(["tiles", "lines"]),
        "pitch": random.choice([random.randint(8, 16), random.randint(12, 40)]),
        "wall": random.choice(["black", "black", "#303030", "navy"]),
        "floor": random.choice(["white", "white", "#e8e8f0", "#f5e8c0"]),
        "grid": random.choice([None, None, "#d0d0d0", "#b0c8e8", "black", "white", "gray"]),
        "solution": random.choice([None, None, "red", "#ee00bb", "orange", "wall"]),
        "marks": random.random() < 0.3,
        "margin": random.choice([0, 0, 3, 12, 45]),
        "zoom": random.choice([1, 1, 1, random.uniform(0.6, 1.7)]),
        "blur": random.choice([0, 0, 0, 0.5, 1]),
        "jpeg": random.choice([None, None, None, 60, 90]),
    }
    maze, image = (_tiles if style["kind"] == "tiles" else _lines)(random, style)
    image = ImageOps.expand(image, style["margin"], random.choice(["white", style["floor"]]))
    image = image.resize([round(side * style["zoom"]) for side in image.size], Image.LANCZOS)
    image = image.filter(ImageFilter.GaussianBlur(style["blur"] * min(style["pitch"] / 14, 1.5)))
    image.save(out := BytesIO(), "jpeg" if style["jpeg"] else "png", quality=style["jpeg"])
    options = {"wall": style["wall"]} if random.random() < 0.4 else {}
    if style["marks"]:
        options |= {"start_mark": START, "goal_mark": GOAL}
    return Drawing(maze, out.getvalue(), options, style)


def awkward_drawing(seed):
    """A drawing with one or two of the things that make a picture easy to misread."""
    random = Random(seed)
    odd = set(random.sample(AWKWARD, random.choice([1, 1, 2])))
    wall, floor = (
        tuple(random.randint(*span) for _ in range(3)) if "colours" in odd else (grey,) * 3
        for span, grey in (((0, 110), 0), ((170, 255), 255))
    )
    wall, floor = (floor, wall) if "light walls" in odd else (wall, floor)
    style = {
        "odd": odd,
        "kind": random.choice(["tiles", "lines"]),
        "pitch": random.randint(4, 9) if "small" in odd else random.randint(8, 30),
        "wall": wall,
        "floor": floor,
        "grid": None,
        "solution": "wall" if "solution" in odd else None,
        "marks": False,
        "margin": random.choice([0, 0, 5, 20]),
    }
    maze, image = (_tiles if style["kind"] == "tiles" else _lines)(random, style)
    if odd & {"dots", "grey cells"}:
        pitch, pen = style["pitch"], ImageDraw.Draw(image)
        half = style.get("width", 0) / 2
        for row, col in random.sample(maze.open_cells(), 2):
            x, y = half + (col + 0.5) * pitch - 0.5, half + (row + 0.5) * pitch - 0.5
            size = pitch * random.uniform(0.15, 0.35) if "dots" in odd else pitch / 2 - half - 0.5
            draw, fill = (pen.ellipse, wall) if "dots" in odd else (pen.rectangle, (110,) * 3)
            draw((x - size, y - size, x + size, y + size), fill)
    image = ImageOps.expand(image, style["margin"], floor)
    if "oblong" in odd:
        style["stretch"] = stretch = random.choice([(2, 1), (1, 2), (3, 1), (3, 2), (1, 1.4)])
        size = [round(side * by) for side, by in zip(image.size, stretch, strict=True)]
        image = image.resize(size, Image.NEAREST)
    if "shrunk" in odd:
        style["zoom"] = zoom = random.uniform(0.3, 0.9)
        style["how"] = how = random.choice([Image.BOX, Image.BILINEAR, Image.LANCZOS])
        image = image.resize([round(side * zoom) for side in image.size], how)
    image.save(out := BytesIO(), "jpeg" if "jpeg" in odd else "png", quality=60)
    return Drawing(maze, out.getvalue(), {}, style)


def _carved(random):
    shape = random.randint(2, 9), random.randint(2, 9)
    return generate(*shape, seed=random.randrange(999), braid=random.choice([0, 0, 0.5]))


def _tiles(random, style):
    maze, pitch = _carved(random).to_tiles(), style["pitch"]
    # Without an outer wall, nothing shows that the walls are the light parts.
    if min(maze.shape) > 6 and random.random() < 0.3 and "light walls" not in style.get("odd", ()):
        maze = Maze([row[1:-1] for row in maze.to_rows()[1:-1]], wall=1)
        style["margin"] *= style["grid"] not in (None, "white")  # Else its box would not show.
    edge = bool(style["grid"])
    image = Image.new("RGB", [side * pitch + edge for side in maze.shape[::-1]])
    for row, col in product(*map(range, maze.shape)):
        box = col * pitch, row * pitch, (col + 1) * pitch, (row + 1) * pitch
        fill = style["floor" if maze.is_open((row, col)) else "wall"]
        if style["marks"] and pitch % 2:  # The marks fill their tiles.
            fill = {maze.start: START, min(maze.goals): GOAL}.get((row, col), fill)
        ImageDraw.Draw(image).rectangle(box, fill, style["grid"])
    _add_solution(image, maze, 0, random, style)
    return maze, image


def _lines(random, style):
    maze, pitch = _carved(random), style["pitch"]
    style["width"] = width = random.randint(1, max(pitch // 5, 2))
    (rows, cols), has_doors = maze.shape, random.random() < 0.5
    image = Image.new("RGB", (cols * pitch + width, rows * pitch + width), style["floor"])
    for (row, col), bit, layer in sorted(
        product(product(range(rows), range(cols)), SIDES, [0, 1]), key=lambda each: each[2]
    ):
        x0, y0, x1, y1 = ((a + b) * pitch for a, b in zip([col, row] * 2, SIDES[bit], strict=True))
        is_door = has_doors and (row, col, bit) in ((0, 0, 1), (rows - 1, cols - 1, 4))
        if layer and not maze.to_exits()[row][col] & bit and not is_door:
            image.paste(style["wall"], (x0, y0, x1 + width, y1 + width))
        elif not layer and style["grid"] not in (None, "black", "gray"):
            ImageDraw.Draw(image).line([at + width // 2 for at in (x0, y0, x1, y1)], style["grid"])
    _add_solution(image, maze, width / 2, random, style)
    return maze, image


def _add_solution(image, maze, offset, random, style):
    pen, pitch = ImageDraw.Draw(image), style["pitch"]
    points = [
        (offset + (col + 0.5) * pitch - 0.5, offset + (row + 0.5) * pitch - 0.5)
        for row, col in shortest_path(maze)
    ]
    if style["marks"] and style["solution"] in ("red", "#ee00bb", "orange"):
        style["solution"] = "#3060ff"
    if style["solution"]:
        colour = style.get(style["solution"], style["solution"])
        pen.line(points, colour, random.randint(1, pitch // 4))
    for (x, y), colour in ((points[0], START), (points[-1], GOAL)) if style["marks"] else ():
        pen.ellipse((x - pitch * 0.3, y - pitch * 0.3, x + pitch * 0.3, y + pitch * 0.3), colour)


def walls_of(maze):
    """The tiles without the outer ring, which may have doors, and the posts, which may not show."""
    rows = maze.to_tiles().to_rows()
    return [row[1:-1] if at % 2 else row[1:-1:2] for at, row in enumerate(rows[1:-1], 1)]
