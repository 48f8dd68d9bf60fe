"""A run that is shown beside others."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from ..._replay.run_record import Record
from ..wording import printable
from .timeline import RunTimeline


class RaceTimeline(RunTimeline):
    """`place` counts from 1 among the runs that reached a goal. For any other run it is None."""

    def __init__(
        self, record: Record, name: str, summary: str, fault: str, place: int | None
    ) -> None:
        super().__init__(record, name, printable(summary), fault)
        self.place = place

    def progress(self, counts: Iterable[int]) -> dict[str, Any]:
        """For the player: how many more steps and examined cells each frame has than the last."""
        totals = [self.record.totals(min(count, self.moves)) for count in counts]
        return {
            "summary": self.summary,
            "place": self.place,
            "steps": [now.steps - then.steps for then, now in pairwise(totals)],
            "examined": [now.examined - then.examined for then, now in pairwise(totals)],
        }
