"""Things that have a scene for each of their moves."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from ..._grid import Grid
from ..._replay.loops import Loop
from ..._replay.playback import Playback
from ..._replay.program import Program
from ..._replay.run_record import Record
from ..._replay.sensed_walls import UNKNOWN_SIDES
from .scene import DrawnPath, Scene, SceneNotes

_LONGEST_SUMMARY = 400


class Timeline:
    """This class is for a still, which has one scene and no moves. Subclasses add moves."""

    length, unit = 0, "move"
    is_program = False  # Whether the user's code made the moves.
    source: Program | None = None  # That code, if it is shown.
    answers: Mapping[int, str] = {}  # By move, what to write beside its line.
    has_ending = False  # Whether its last scene is no move, but a program's stop or error.
    is_xy = False  # Whether the program's pairs have the column first.
    loop: Loop | None = None
    key_moves: Sequence[int] = ()  # Moves that a thinned picture should still show.
    quiet_moves: Container[int] = ()  # Those of a sweep, which a jump to a cell passes over.
    speed: int | None = None  # The scenes a second that Play begins with, if it must not be faster.

    def __init__(self, scene: Scene) -> None:
        self.grid: Grid = scene.grid
        self._scene = scene

    def scenes(self, counts: Iterable[int]) -> Iterator[Scene]:
        """The scene after each count of moves, in rising order. Use each before taking the next."""
        return (self._scene for _ in counts)

    def last_scene(self) -> Scene:
        return next(self.scenes([self.length]))

    def effort(self, shows_numbers: bool) -> float:
        """How long a scene takes to make and to compare, where 1 is a move in a small maze."""
        return 1 + len(self.grid.cells) / 10_000

    @property
    def moves(self) -> int:
        return self.length - self.has_ending

    def caption(self, count: int, at_end: str) -> str:
        return at_end if count >= self.length else f"{self.unit} {count:,} of {self.moves:,}"


class RunTimeline(Timeline):
    def __init__(self, record: Record, name: str, summary: str, fault: str = "") -> None:
        self.record, self.name = record.copy(), name
        if record.source:
            self.source, self.is_program = record.source.program, True
        self.has_ending = bool(self.source and self.source.has_ending)
        self.grid, self.length = record.grid, len(record) + self.has_ending
        self.loop, self.fault = record.loop, fault
        is_long = len(summary) > _LONGEST_SUMMARY
        self.summary = summary[:_LONGEST_SUMMARY] + "…" if is_long else summary

    def effort(self, shows_numbers: bool) -> float:
        record, cells = self.record, len(self.grid.cells)
        if shows_numbers and record.has_estimator():
            return 1 + cells / 50
        # A change of the maze takes at least three differences, and makes a new grid.
        changes_a_move = min(1, len(record.changes) / 3 / (self.length + 1))
        new_grid = cells / (300 if self.grid.costs else 3000) + len(self.grid.links)
        return 1 + cells / (2000 if record.sides else 10_000) + changes_a_move * new_grid

    def scenes(self, counts: Iterable[int]) -> Iterator[Scene]:
        playback = Playback(self.record)
        is_ever_thin = self.grid.thin or self.record.changes.ever_thin()
        for count in counts:
            playback.seek(min(count, self.moves))
            if count >= self.length:
                playback.settle()
            scene = self._scene_of(playback, count, is_ever_thin)
            if count >= self.length and (route := self.record.final_route):
                name = "path (at the end, the proved route)"
                scene = DrawnPath(scene.grid, route).on(scene, path=name)
            yield scene

    def _scene_of(self, playback: Playback, count: int, is_ever_thin: bool) -> Scene:
        action, estimator, sensed = playback.action, playback.estimator, playback.sensed_walls
        event = "retrace" if playback.retracing else action.value if action else ""
        meaning, touched = estimator.name if estimator else "", playback.take_touched()
        notes = SceneNotes(playback.cost, playback.estimates, playback.came_from, touched, meaning)
        return Scene(
            playback.grid(),
            self.name,
            self.caption(count, self.summary),
            marks=playback.marks,
            far_steps=playback.far_steps,
            bumps=playback.bumps,
            walker=(playback.at, playback.facing),
            unknown=sensed.sides.translate(UNKNOWN_SIDES) if sensed else None,
            # An Explorer's grid has only the walls that it has sensed.
            sensed=estimator.walls.sides if estimator and not sensed else None,
            current=playback.current,
            notes=notes,
            event=event.replace("_", " "),
            is_ever_thin=is_ever_thin,
            key={},
            fault=self.fault if count >= self.length else "",
        )
