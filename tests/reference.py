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
MADE_FOR_YOU = {
    "Route",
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
}
# Names that only the source uses, and what the page says in their place.
SPELLED_OUT = {
    "Costs": "Iterable[Iterable[float]]",
    "Links": "Mapping[tuple[CellLike, HeadingLike], CellLike | None]",
    "Plan": "Callable[[Maze], Iterable[CellLike] | None]",
    "NumbersByCell": "Mapping[Cell, float]",
    "Heat": "Mapping[Cell, float] | Iterable[Iterable[float | None]]",
    "Labels": "Mapping[Cell, object]",
    "Colors": "Mapping[Cell, str]",
    r"ByCell\[": "Mapping[Cell, ",
    "SolverLike": "str | Callable[[Maze], Run] | Algorithm",
    "Heuristic": "Callable[[Cell, Cell], float]",
    "Diagonal": "bool | Literal['cut', 'squeeze']",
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


def entries():
    """Each public name's signature, and the thing that holds its docstring."""
    for name in sorted(gridmaze.__all__, key=lambda name: (name.isupper(), name)):
        thing = getattr(gridmaze, name)
        if name in CONSTANTS:
            yield f"{name}: {', '.join(thing)}", None
        elif name in ALIASES:
            yield name, None
        elif inspect.isclass(thing):
            yield from class_entries(name, thing)
        else:
            yield "{}{} -> {}".format(name, *signature(thing)), thing


def page():
    parts, first_name_of = [INTRODUCTION], {}
    for line, thing in entries():
        name = re.match(r"[\w.]+", line)[0]
        for alias, meaning in SPELLED_OUT.items():
            line = re.sub(rf"(?<=[ \[]){alias}\b", meaning, line)
        prose, prompt, example = (
            inspect.getdoc(thing) if thing else (CONSTANTS | ALIASES)[name]
        ).partition(">>>")
        parts += f"{'###' if '.' in name else '##'} {name}\n", f"`{line}`\n" * (line != name)
        if thing and (first := first_name_of.setdefault(thing, name)) != name:
            prose, prompt = f"The same as `{first}`.", ""  # The two classes share this method.
        parts += f"{prose.strip()}\n", prompt and f"```pycon\n>>>{example}\n```\n"
    return "\n".join(filter(None, parts))


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
