"""A run's record, played back into scenes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .._geometry import EAST, SOUTH, WEST
from .._moves import Action
from .._record.record import Record
from .scene import LIVE, SEEN, WALKED, WALKED_EAST, WALKED_SOUTH, Scene, counted, shades_of


class Story(NamedTuple):
    record: Record
    name: str
    outcome: str

    @property
    def length(self) -> int:
        return len(self.record)

    def spread(self, frames: int) -> list[int]:
        """At most `frames` evenly spread move counts, from none to all."""
        gaps = min(frames - 1, self.length)
        return [self.length * frame // (gaps or 1) for frame in range(gaps + 1)]

    def last_scene(self) -> Scene:
        return next(self.scenes([self.length]))

    def scenes(self, counts: Iterable[int]) -> Iterator[Scene]:
        """The scene after each rising count of moves. Each is spoiled by taking the next."""
        record, grid = self.record, self.record.grid
        shades, facing = shades_of(Scene(grid)), record.facing
        at, path, done = record.origin, [record.origin], 0
        marks = bytearray(len(grid.cells))
        marks[at] = WALKED | LIVE
        for count in counts:
            for action, after, way, examined, _ in record.replay(done, count):
                before, at, facing = at, after, way
                if action is Action.FORWARD:
                    owner = before if way in (EAST, SOUTH) else at
                    marks[owner] |= WALKED_EAST if way in (EAST, WEST) else WALKED_SOUTH
                    if marks[at] & LIVE:
                        while path[-1] != at:
                            marks[path.pop()] ^= LIVE
                    else:
                        marks[at] |= WALKED | LIVE
                        path.append(at)
                elif examined is not None:
                    marks[examined] |= SEEN
            done = count
            if count == self.length:
                caption = f"{counted(count, 'move')}, {self.outcome}"
            else:
                caption = f"move {count:,} of {self.length:,}"
            yield Scene(grid, self.name, caption, shades, marks, path, (at, facing))
