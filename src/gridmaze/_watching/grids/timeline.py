"""The scenes of a watched or traced program."""

from collections.abc import Iterable, Iterator
from operator import itemgetter

from ..._errors import counted
from ..._render.scene.scene import Scene
from ..._render.scene.timeline import Timeline
from ..._replay.program import NO_ROW
from .layers import layers_of
from .replay import GridReplay

_LONGEST_FAULT = 400


class GridTimeline(Timeline):
    is_program = True

    def __init__(self, replay: GridReplay) -> None:
        self._replay, self.grid, self.unit = replay, replay.grid, replay.unit
        self.source, self.loop, self.key_moves = replay.program, replay.loop, replay.key_frames
        self.has_ending = bool(replay.program and replay.program.has_ending)
        self.length, self.answers = replay.length + self.has_ending, replay.answers
        self.is_xy, self.quiet_moves = replay.is_xy, replay.sweeps
        layers = layers_of(replay)
        self._layers = [layer for layer, _ in layers]
        self._changes = [
            (frame, number, at, ink, mark)
            for number, (_, changes) in enumerate(layers)
            for frame, at, ink, mark in changes
        ]
        self._changes.sort(key=itemgetter(0))

    def effort(self, shows_numbers: bool) -> float:
        return 1

    def _summary(self) -> str:
        replay = self._replay
        first = counted(replay.length, "step" if replay.unit == "line" else replay.unit)
        if replay.fault:
            program, where = replay.program, ""
            if program and program.stop_row != NO_ROW:
                where = f" in line {program.lines[program.stop_row].number}"
            first += f", stopped{where}: {replay.fault[:_LONGEST_FAULT]}"
        return "\n".join([first, *replay.facts])

    def scenes(self, counts: Iterable[int]) -> Iterator[Scene]:
        replay, summary = self._replay, self._summary()
        layers = [each._replace(fills=each.fills.copy(), marks={}) for each in self._layers]
        changes, done, current, events = self._changes, 0, replay.current, replay.events
        names = {"current": f"the cell of this {replay.unit}"}
        scene = Scene(self.grid, replay.title, layers=layers, key=names, key_remark=replay.remark)
        for count in counts:
            count, changed = min(count, self.length), []
            while done < len(changes) and changes[done][0] <= count:
                _, number, at, ink, mark = changes[done]
                layers[number].fills[at] = ink
                if mark is None:
                    layers[number].marks.pop(at, None)
                else:
                    layers[number].marks[at] = mark
                changed.append((number, at))
                done += 1
            yield scene._replace(
                caption=self.caption(count, summary),
                current=current.get(count),
                event=events.get(count, ""),
                fault=replay.fault if count == self.length else "",
                changed=changed,
            )
