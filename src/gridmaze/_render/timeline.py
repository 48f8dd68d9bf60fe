"""Things that have a scene for each of their moves."""

from collections.abc import Iterable, Iterator

from .._grid import Grid
from .._record.playback import Playback
from .._record.record import Record
from .._record.sensed_walls import UNKNOWN_SIDES
from .scene import Scene, SceneNotes


class Timeline:
    """As it stands, a still: one scene, and no moves."""

    length, unit = 0, "move"

    def __init__(self, scene: Scene) -> None:
        self.grid: Grid = scene.grid
        self._scene = scene

    def scenes(self, counts: Iterable[int]) -> Iterator[Scene]:
        """The scene after each rising count of moves. Each is spoiled by taking the next."""
        return (self._scene for _ in counts)

    def last_scene(self) -> Scene:
        return next(self.scenes([self.length]))

    def effort(self, shows_numbers: bool) -> float:
        """How long a scene takes to make and to compare, where 1 is a move in a small maze."""
        return 1 + len(self.grid.cells) / 10_000

    def caption(self, count: int, at_end: str) -> str:
        return at_end if count >= self.length else f"{self.unit} {count:,} of {self.length:,}"


class RunTimeline(Timeline):
    def __init__(self, record: Record, name: str, summary: str) -> None:
        self.record, self.name, self.summary = record.copy(), name, summary
        self.grid, self.length = record.grid, len(record)

    def effort(self, shows_numbers: bool) -> float:
        cells = (
            50
            if shows_numbers and self.record.has_estimator()
            else 2000
            if self.record.sides
            else 10_000
        )
        return 1 + len(self.grid.cells) / cells

    def scenes(self, counts: Iterable[int]) -> Iterator[Scene]:
        then = Playback(self.record)
        for count in counts:
            then.seek(min(count, self.length))
            if count >= self.length:
                then.settle()
            event = "retrace" if then.retracing else then.action.value if then.action else ""
            yield Scene(
                then.grid(),
                self.name,
                self.caption(count, self.summary),
                marks=then.marks,
                walker=(then.at, then.facing),
                unknown=then.sensed_walls.sides.translate(UNKNOWN_SIDES)
                if then.sensed_walls
                else None,
                current=then.current,
                notes=SceneNotes(
                    then.cost,
                    then.estimates,
                    then.came_from,
                    then.take_touched(),
                    then.estimator.name if then.estimator else "",
                ),
                event=event.replace("_", " "),
                key={},
            )


def spread(length: int, frames: int) -> list[int]:
    """At most `frames` evenly spread counts of moves, from none to all."""
    gaps = min(frames - 1, length)
    return [length * frame // (gaps or 1) for frame in range(gaps + 1)]
