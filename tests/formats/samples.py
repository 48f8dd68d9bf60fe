"""A small valid file of each kind, and the maze that it holds."""

from gridmaze import Maze

TILES = Maze(["#####", "#S..#", "###.#", "#G..#", "#####"])
THIN = (
    Maze(["...", "...", "..."])
    .with_wall((0, 0), "south")
    .with_wall((0, 1), "south")
    .with_wall((1, 1), "south")
    .with_wall((1, 2), "south")
)
CONTEST = THIN.with_ends(start=(2, 0), goal=(1, 1))
MASKS = [[13, 5, 3], [9, 5, 6], [12, 5, 7]]
DIGITS = ["11111", "1S001", "11101", "1G001", "11111"]
PLUS = "+--+--+--+\n|        |\n+--+--+  +\n|        |\n+  +--+--+\n|        |\n+--+--+--+\n"


def joined(separator, rows=DIGITS):
    return "".join(separator.join(row) + "\n" for row in rows)


def opens(mask, sides):
    return ",".join(str(1 - (mask >> "NESW".index(side) & 1)) for side in sides)


TEXTS = {
    "hashes": (f"{TILES}\n", TILES),
    "spaces for floor": (f"{TILES}\n".replace(".", " "), TILES),
    "blocks": (f"{TILES}\n".replace(".", " ").replace("#", "█").replace("G", "e"), TILES),
    "spread out": (joined(" ", str(TILES).replace(".", " ").split("\n")), TILES),
    "title": (f"Level 2: the well\n\n{TILES}\n", TILES),
    "packed": (joined(""), TILES),
    "commas": (joined(","), TILES),
    "semicolons": (joined(";"), TILES),
    "tabs": (joined("\t"), TILES),
    "spaces and size": ("5 5\n" + joined(" "), TILES),
    "two sizes": ("5\n5\n" + joined(""), TILES),
    "quoted": ("".join(",".join(f'"{c}"' for c in row) + ",\n" for row in DIGITS), TILES),
    "floats": (joined(" ").replace("1", "1.0e+00"), TILES),
    "booleans": (joined(",").replace("1", "TRUE").replace("0", "FALSE"), TILES),
    "empty cells": (joined(",").replace("1", "x").replace("0", ""), TILES),
    "python": ("maze = [  # mine\n" + "".join(f"  {list(r)},\n" for r in DIGITS) + "]\n", TILES),
    "strings": (f"{str(TILES).split()}\n", TILES),
    "numpy": ("[[0 1]\n [0 0]]\n", Maze([[0, 1], [0, 0]])),
    "array": ("np.array([[0, 1],\n  [0, 0]], dtype=int)\n", Maze([[0, 1], [0, 0]])),
    "c": ("// walls\nint m[2][2] = {{0,1},\n{0,0}};\n", Maze([[0, 1], [0, 0]])),
    "printed rows": ("[0, 1]\n[0, 0]\n", Maze([[0, 1], [0, 0]])),
    "plus": (PLUS, THIN),
    "box": ("┌─────┐\n│     │\n├───╴ │\n│     │\n│ ╶───┤\n│     │\n└─────┘\n", THIN),
    "underscores": (" _____\n|___  |\n|  ___|\n|_____|\n", THIN),
    "contest": (
        PLUS.replace("+", "o").replace("--", "---").replace("o  ", "o   ").replace("|  ", "|     "),
        CONTEST,
    ),
    "num": (
        "".join(
            f"{x} {y} {' '.join(str(MASKS[2 - y][x] >> side & 1) for side in range(4))}\n"
            for x in range(3)
            for y in range(3)
        ),
        CONTEST,
    ),
    "pyamaze": (
        "  cell  ,E,W,N,S\n"
        + "".join(
            f'"({r + 1}, {c + 1})",{opens(MASKS[r][c], "EWNS")}\n'
            for c in range(3)
            for r in range(3)
        ),
        THIN.with_ends(start=(2, 2), goal=(0, 0)),
    ),
    "hex": ("D53\n956\nc57\n\n0,2\n(1, 1)\nNE\n", CONTEST),
    "bare hex": ("D53\n956\nC57\n", THIN),
    "compact": ("┌─────┐\n├───╴ │\n│ ╶───┤\n└─────┘\n", THIN),
    "svg": (
        '<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg">'
        "<style>line {stroke: #000}</style>\n"
        '<g transform="translate(2, 2) scale(1.5)"><path stroke="black" d="M0 0h30V30L0 30z"/>\n'
        '<line x1="0" y1="10" x2="20" y2="10"/><line x1="10" y1="20" x2="30.4" y2="20"/></g>\n'
        '<polyline stroke="red" points="9,9 40,9"/></svg>\n',
        THIN,
    ),
    "count above": (f"1\n1 2 -5\n{TILES}\n", TILES),
    "numpy header": ("# 5 5\n" + joined(" "), TILES),
    "movingai": ("type octile\nheight 2\nwidth 4\nmap\n.T@G\nSWO.\n", Maze([".##.", ".##."])),
}
