"""An A4 worksheet of three mazes, and its answer key, as worksheet.pdf. Needs Pillow."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from gridmaze import Style, generate, shortest_path

DPI, A4 = 300, (2480, 3508)
LETTER = [
    "...",
    ".##",
    "..#",
    ".##",
    "...",
]  # An E. Maze.load("letter.png", format="pixels", wall="white") works too.
# Each with its cell size, and where it goes on the page, in pixels.
PUZZLES = {
    "Easy": (generate(10, 7, algorithm="prim", seed=4), 126, (200, 400)),
    "Medium": (generate(20, 14, mask=LETTER, seed=2), 63, (1370, 400)),
    "Hard": (generate(28, 43, algorithm="growing_tree", seed=1), 48, (200, 1920)),
}


def page(title, with_answers):
    sheet = Image.new("RGB", A4, "white")
    pen = ImageDraw.Draw(sheet)
    pen.text((210, 140), title, "black", ImageFont.load_default(90))
    for name, (maze, size, (x, y)) in PUZZLES.items():
        maze = maze.with_far_ends(border=True)
        style = Style(cell_size=size, wall="black", solid="white", path="darkgray", doors=True)
        shown = shortest_path(maze) if with_answers else maze
        sheet.paste(Image.open(BytesIO(shown.draw(style=style, caption="").to_png())), (x, y))
        pen.text((x + 10, y - 90), name, "black", ImageFont.load_default(56))
    return sheet.convert("L")


puzzles, key = page("Find the way through", False), page("Answers", True)
puzzles.save("worksheet.pdf", save_all=True, append_images=[key], resolution=DPI, quality=95)
print("Wrote worksheet.pdf")
