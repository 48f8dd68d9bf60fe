"""Ways to read a picture: its pixels by cell, its text, and its player's data."""

import json
import re
import zlib
from base64 import b64decode
from io import BytesIO
from xml.etree import ElementTree

from PIL import Image, ImageColor

from gridmaze import Style

STYLE = Style(cell_size=24)
CORNER = 12  # The margin, and the outer wall at this size.
LIMIT = 2_000_000
TEXT = "{http://www.w3.org/2000/svg}text"


def ink(name):
    return ImageColor.getrgb(getattr(STYLE, name))


def image(data):
    return Image.open(BytesIO(data)).convert("RGB")


def drawn(thing, size=24, **options):
    return image(thing.draw(style=Style(cell_size=size), **options).to_png())


def at(picture, row, col, down=0.5, across=0.5, size=24):
    corner = 10 + round(size / 12)
    x, y = (corner + int(size * n) for n in (col + across, row + down))
    return picture.getpixel((x, y))


def colours_in(picture, row, col, size=24):
    x, y = (10 + round(size / 12) + size * n for n in (col, row))
    return {colour for _, colour in picture.crop((x, y, x + size, y + size)).getcolors(9999)}


def words(svg):
    return " ".join(ElementTree.fromstring(svg).itertext())


def texts(svg):
    return [each.text for each in ElementTree.fromstring(svg).iter(TEXT)]


def texts_by_cell(thing, size=44, **options):
    """What is written in each cell, from top to bottom."""
    svg = thing.draw(style=Style(cell_size=size), caption="", **options).to_svg()
    found, wall = {}, round(size / 12)
    for text in sorted(ElementTree.fromstring(svg).iter(TEXT), key=lambda t: float(t.get("y"))):
        cell = tuple(int((float(text.get(axis)) - wall) // size) for axis in "yx")
        found.setdefault(cell, []).append(text.text)
    return found


def key_of(picture):
    """The names in the key, whose entries are the only groups that hold a line of text."""
    root = ElementTree.fromstring(picture.to_svg())
    entries = root.findall("{*}g/{*}g[@transform]")
    return [entry.find(TEXT).text for entry in entries]


def data_of(thing):
    """What the player of a picture is sent."""
    return data_in(thing._repr_html_())


def data_in(html):
    packed = re.search('data-run="([^"]*)"', html)[1]
    return json.loads(zlib.decompress(b64decode(packed)).partition(b"\n")[0])
