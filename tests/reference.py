"""Write docs/api.md from the docstrings. Run it after changing one: python tests/reference.py"""

import ast
import inspect
import re
import textwrap
from enum import Enum
from functools import cached_property
from pathlib import Path

import attrs

import gridmaze

PAGE = Path(__file__).resolve().parents[1] / "docs" / "api.md"
# The page has these topics and names, in this order.
TOPICS = {
    "Maze, Walker and Run": "Maze Walker Run",
    "Cells, headings and moves": "Cell Heading Move Action Outcome",
    "Watching code": "trace Trace record watch Watched compare Comparison Notes",
    "Solvers that feel their way": "wall_follow pledge depth_first tremaux flood_fill random_mouse",
    "Solvers that know the map": "breadth_first bidirectional dijkstra a_star greedy dead_end_fill",
    "Solvers by name": "SOLVERS",
    "Steering and playing": "walk steer play KEYS_WASD KEYS_PINYIN",
    "Robots": "Explorer Body explore",
    "Routes and fields": "shortest_path Route Router distances Distances load_scenarios Scenario",
    "Making mazes": "generate carve Carving Change CARVERS",
    "Pictures": "Picture Style",
    "Errors and warnings": "MazeError FormatError MazeWarning",
    "Type aliases": "CellLike CellsLike HeadingLike Diagonal Algorithm Heuristic Plan",
}
MADE_FOR_YOU = {
    "Route",
    "Trace",
    "Carving",
    "Comparison",
    "Notes",
    "Picture",
    "Distances",
}  # Their constructors are not public.
ALIASES = {
    "CellLike": "For annotations: any pair of integers, as (row, col).",
    "CellsLike": "For annotations: one cell, or a collection of cells.",
    "HeadingLike": 'For annotations: a `Heading`, its name, or "up", "right", "down" or "left".',
    "Algorithm": "For annotations: a generator function from a `Walker` to its moves.",
    "Diagonal": 'For annotations: `False`, `True`, "cut" or "squeeze", as `diagonal=` takes them.',
    "Heuristic": "For annotations: a function from a cell and a goal to an estimate of the cost.",
    "Plan": "For annotations: a function from a `Maze` to the cells of a route, or to `None`.",
}
# Names that only the source uses, and what the page says in their place.
SPELLED_OUT = {
    "Costs": "Iterable[Iterable[float]]",
    "Links": "Mapping[tuple[CellLike, HeadingLike], CellLike | None]",
    "NumbersByCell": "Mapping[Cell, float]",
    "Heat": "Mapping[Cell, float] | Iterable[Iterable[float | None]]",
    "Labels": "Mapping[Cell, object]",
    "Colors": "Mapping[Cell, str]",
    r"ByCell\[": "Mapping[Cell, ",
    "SolverLike": "str | Callable[[Maze], Run] | Algorithm",
    "Seed": "int | str | None",
    "SupportsArray": "Maze",
    r"(files\.)?PathLike": "str | os.PathLike",
}
CONSTANTS = {
    "CARVERS": "The names that `generate` and `carve` take as `algorithm`.",
    "SOLVERS": "By name, the solvers that look for a goal: all but `explore`, `steer` and `walk`.",
    "KEYS_WASD": "The default key map: w, a, s, d for up, left, down, right.",
    "KEYS_PINYIN": "s, x, z, y (shàng, xià, zuǒ, yòu) for up, down, left, right.",
}
INTRODUCTION = """\
# API reference

Made from the docstrings by `tests/reference.py`. Every name is imported from `gridmaze`.
"""


def signature(function):
    """As the source has it, which is the same on every Python."""
    node = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    arguments = re.sub(r"^(self|cls)(, |$)", "", ast.unparse(node.args))
    arguments = re.sub(r"(?<! )=", " = ", arguments)
    return f"({arguments})", ast.unparse(node.returns).strip("'")


def fields(kind):
    nodes = ast.parse(inspect.getsource(kind)).body[0].body
    listed = [
        f"{n.target.id}: {ast.unparse(n.annotation)}" for n in nodes if isinstance(n, ast.AnnAssign)
    ]
    if not attrs.has(kind):
        return listed
    for place, field in enumerate(attrs.fields(kind)):
        listed[place] += "" if field.default is attrs.NOTHING else f" = {field.default!r}"
    return ["*"] * attrs.fields(kind)[0].kw_only + listed


def class_entries(name, kind):
    if attrs.has(kind) or issubclass(kind, tuple):
        yield f"{name}({', '.join(fields(kind))})", kind
    elif issubclass(kind, Enum):
        yield f"{name}: {', '.join(kind.__members__)}", kind
    elif "__init__" in vars(kind) and name not in {*MADE_FOR_YOU, "Body"}:
        yield name + signature(kind.__init__)[0], kind
    else:
        yield name, kind
    members = {}
    for owner in kind.__mro__:
        is_listed_apart = owner is not kind and owner.__name__ in ("ByCell", "Walker")
        if owner.__module__.startswith("gridmaze") and not is_listed_apart:
            members |= {key: value for key, value in vars(owner).items() if key not in members}
    for key, member in sorted(members.items()):
        if key.startswith("_") or (issubclass(kind, list) and hasattr(list, key)):
            continue
        if isinstance(member, property | cached_property):
            getter = getattr(member, "fget", None) or member.func
            assignable = ", assignable" if getattr(member, "fset", None) else ""
            yield f"{name}.{key}: {signature(getter)[1]}{assignable}", getter
        elif inspect.isfunction(function := getattr(member, "__func__", member)):
            yield "{}.{}{} -> {}".format(name, key, *signature(function)), function


def entries(names=gridmaze.__all__):
    """Each public name's signature, and the thing that holds its docstring."""
    for name in names:
        thing = getattr(gridmaze, name)
        if name in CONSTANTS:
            yield f"{name}: {', '.join(thing)}", None
        elif name in ALIASES:
            yield name, None
        elif inspect.isclass(thing):
            yield from class_entries(name, thing)
        else:
            yield "{}{} -> {}".format(name, *signature(thing)), thing


def name_in(line):
    return re.match(r"[\w.]+", line)[0]


def link(text, heading):
    anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    return f"[{text}](#{anchor})"


def entry(line, thing):
    name = name_in(line)
    for alias, meaning in SPELLED_OUT.items():
        line = re.sub(rf"(?<=[ \[]){alias}\b", meaning, line)
    text = inspect.getdoc(thing) if thing else (CONSTANTS | ALIASES)[name]
    prose, prompt, example = text.partition(">>>")
    parts = [f"{'####' if '.' in name else '###'} {name}\n", f"`{line}`\n" * (line != name)]
    parts += f"{prose.strip()}\n", prompt and f"```pycon\n>>>{example}\n```\n"
    return "\n".join(filter(None, parts))


def section(name, first_name_of):
    """A name and its members. A method that an earlier class shares gets a link, and no entry."""
    head, *members = entries([name])
    links, own = [], []
    for line, thing in members:
        member = name_in(line)
        if thing in first_name_of:
            links.append(link(f"`{member}`", first_name_of[thing]))
        else:
            first_name_of[thing] = member
            own.append(entry(line, thing))
    shared = [f"Methods that it shares with other classes: {', '.join(links)}.\n"] if links else []
    return [entry(*head), *shared, *own]


def page():
    contents, parts, first_name_of = "| Topic | Names |\n|---|---|\n", [], {}
    for topic, names in TOPICS.items():
        contents += f"| {link(topic, topic)} | `{'`, `'.join(names.split())}` |\n"
        parts.append(f"## {topic}\n")
        for name in names.split():
            parts += section(name, first_name_of)
    return "\n".join([INTRODUCTION, contents, *parts])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
