"""Draw the pictures in the README and the manual, into the folder named on the command line."""

import sys
from pathlib import Path

from gridmaze import Style, compare, depth_first, generate

folder = Path(sys.argv[1] if len(sys.argv) > 1 else ".")
run = depth_first(generate(6, 22, seed=5, algorithm="growing_tree")).finish()
(folder / "depth_first.gif").write_bytes(run.to_gif(style=Style(cell_size=28)))
table = compare(generate(10, 12, seed=3, braid=0.3), ["wall_follow", "flood_fill", "a_star"])
(folder / "comparison.svg").write_text(table.to_svg(), encoding="utf-8")
print("Wrote depth_first.gif and comparison.svg")
