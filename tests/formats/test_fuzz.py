"""Mutated files raise MazeError or load; nothing else may happen."""

from contextlib import suppress
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from formats.samples import TEXTS
from gridmaze import Maze, MazeError, generate, load_scenarios
from gridmaze._formats.text.micromouse import write_binary
from support import DATA


def picture(kind):
    Image.open(DATA / "version1.png").convert("RGB").resize((12, 12), 0).save(
        out := BytesIO(), kind
    )
    return out.getvalue()


SEEDS = {name: text.encode() for name, (text, _) in TEXTS.items()} | {
    "json": (DATA / "version1.json").read_bytes(),
    "json with links": (DATA / "version2.json").read_bytes(),
    "saved png": (DATA / "version1.png").read_bytes(),
    "costs": b"Heights\n2 3\n1, 2.5, inf\nS, 9, G\n",
    "styled svg": b"<svg><style>@media screen{g>.a,#b{stroke:rgba(0,0,0,1);--w:2}}</style>"
    b'<clipPath id="c"><rect width="9" height="9"/></clipPath>'
    b'<g clip-path="url(#c)" fill="none">'
    b'<path class="a" d="M0 0H8V8H0zM4 0v4" style="stroke-width:var(--w)"/><use href="#c"/>'
    b'<rect x="5" y="5" width="2" height="2" fill="red" '
    b'opacity="95%" transform="rotate(90 6 6)"/></g></svg>',
    "binary": write_binary(generate(16, 16, seed=1)._grid),
    "scenarios": b"version 1\n0\ta.map\t9\t5\t8\t1\t2\t4\t7.24\n",
    **{kind: picture(kind) for kind in ("png", "gif", "bmp", "jpeg")},
}
PIECES = [
    *(char.encode() for char in "\n\r\t \0,;\"'[]{}()#+-|_.01Sog\\=é█│─²\u3000\x0c"),
    *(b"\xff", b"\n\n", b"99999999999", b"-1", b"1e999", b"null", b"NaN", b"Title\n", b"9" * 5000),
]
FORMATS = "json text csv tiles lines micromouse pyamaze hex movingai png pixels svg costs".split()  # noqa: SIM905
OPTIONS = [
    {"wall": "#"},
    {"wall": 0},
    {"wall": " "},
    {"wall": "black", "goal_mark": "white"},
    {"start_mark": "S"},
    {"start": (0, 0)},
    {"shape": (3, 3)},
]


def mutated(data, random):
    for _ in range(random.choice([1, 1, 2, 3, 8])):
        at, lines = random.randrange(len(data) + 1), data.split(b"\n")
        line = random.randrange(len(lines))
        data = random.choice(
            [
                data[:at] + random.choice(PIECES) + data[at + random.randrange(2) :],
                data[:at] + random.randbytes(1) + data[at + 1 :],
                data[:at] + data[at + random.randint(1, 9) :],
                data.replace(data[at : at + 1] or b"?", random.choice(PIECES[:-1])),
                random.choice([data[:at], data[at:]]),
                b"\n".join(
                    lines[:line] + random.choices(lines, k=random.randrange(3)) + lines[line + 1 :]
                ),
            ]
        )
    return data


@pytest.mark.parametrize("name", SEEDS)
def test_mutations(name, tmp_path, exhaustive):
    random, path, refused = Random(name), tmp_path / "file", 0
    for _ in range(5000 if exhaustive else 150):
        path.write_bytes(mutated(SEEDS[name], random))
        options = random.choice(
            [{}, {}, random.choice(OPTIONS), {"format": random.choice(FORMATS)}]
        )
        if name == "costs":
            options = options | {"format": "costs"}
        try:
            maze = Maze.load(path, **options)
        except MazeError as error:
            refused += 1
            assert len(str(error)) < 1000
        else:
            assert all(map(maze.is_open, maze.goals)) and str(maze)
        if name == "scenarios":
            with suppress(MazeError):
                assert all(each.length >= 0 for each in load_scenarios(path))
    assert refused
