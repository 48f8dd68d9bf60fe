"""Ways to read the replay of a program: what the player is sent, and what its scenes hold."""

import runpy
from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from gridmaze._render.style import SOLID
from render.stills import data_of


def load(tmp_path, text, name="program.py", **names):
    (path := tmp_path / name).write_text(text, encoding="utf-8")
    return runpy.run_path(str(path), names)


class Frame(NamedTuple):
    line: int | None
    text: str
    calls: list  # Outermost first. Each is its text and its line.
    variables: dict
    answers: list  # Each is a line and a text.


class Panel:
    """The code panel. `panel[n]` is frame n, and `panel[-1]` is the last."""

    def __init__(self, thing):
        self.data = data = data_of(thing)["code"][0]
        self.lines = {number: text for number, text, _ in data["lines"] if number}
        self.code = "\n".join(text for _, text, _ in data["lines"])
        self._callers = list(accumulate(data["callerOf"]))
        self._histories = [(name, [*accumulate(at)], of) for name, at, of in data["variables"]]
        self._answers = {}
        for frame, answer in zip(accumulate(data["answerFrames"]), data["answerOf"], strict=True):
            row, text = data["answers"][answer]
            self._answers.setdefault(frame, []).append((data["lines"][row][0], text))

    def __len__(self):
        return len(self._callers)

    def _value(self, variable, frame):
        name, frames, values = self._histories[variable]
        changes = bisect_right(frames, frame)
        return name, *self.data["texts"][values[changes - 1] if changes else 0]

    def __getitem__(self, frame):
        data, frame = self.data, range(len(self))[frame]
        row, name, arguments, variables, *_ = data["places"][data["placeOf"][frame]]
        line, text, _ = data["lines"][row] if row >= 0 else (None, "", "")
        shown = [self._value(each, frame) for each in arguments]
        listed = ", ".join(value for _, value, is_simple in shown if is_simple)
        calls = [(name if " " in name else f"{name}({listed})", line)] * bool(name)
        caller = self._callers[frame]
        while caller >= 0:
            call, place, back = data["calls"][caller]
            calls += [(call, data["lines"][data["places"][place][0]][0])] if call else []
            caller -= back
        values = {n: value for n, value, _ in (self._value(v, frame) for v in variables) if value}
        return Frame(line, text.strip(), calls[::-1], values, self._answers.get(frame, []))


def scene_of(thing, count=None):
    (timeline,) = thing._timelines()
    return timeline.last_scene() if count is None else next(timeline.scenes([count]))


def solid_cells(thing, count=None):
    scene = scene_of(thing, count)
    fills = b"".join(layer.fills for layer in scene.layers if layer.look == "grid")
    return {scene.grid.cell(index) for index, ink in enumerate(fills) if ink == SOLID}


def looks_of(thing):
    return {layer.name: layer.look for layer in scene_of(thing).layers if layer.name}


def events_of(thing):
    panel = data_of(thing)["panels"][0]
    return [panel["events"][event] for event in panel["frames"]["event"][1:]]
