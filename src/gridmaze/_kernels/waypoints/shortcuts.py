"""Many routes among rooms and obstacles: A* on a smaller version of the graph of corners.

A corner with few edges is removed, and its neighbours are joined by shortcuts through it, so the
distances between the other corners do not change. A removed corner keeps its own edges, which all
lead to corners that are removed later or never. So a shortest route climbs such edges from the
start, crosses the graph that remains, and comes down such edges to the goal.
"""

from heapq import heappop, heappush
from math import inf

from .corners import Corners
from .direct_lines import is_clear

_MOST_EDGES = 5  # Removing a corner with more edges than this adds too many shortcuts.
_NONE = -1


class Shortcuts:
    """The smaller graph. Threads may share it, as a query changes nothing."""

    def __init__(self, corners: Corners) -> None:
        self.corners = corners
        self.rows = [float(cell // corners.grid.stride) for cell in corners.cells]
        self.cols = [float(cell % corners.grid.stride) for cell in corners.cells]
        self.is_removed = bytearray(len(corners.cells))
        self.through: dict[tuple[int, int], int] = {}
        graph = corners.graph()
        # No two neighbours are removed in the same round, which keeps the climbs short.
        changed = set(range(len(graph)))
        while changed:
            candidates, changed = sorted(changed), set()
            for corner in candidates:
                if corner not in changed and len(graph[corner]) <= _MOST_EDGES:
                    self._remove(corner, graph)
                    changed.update(graph[corner])
        self.edges = [tuple(edges.items()) for edges in graph]

    def _remove(self, corner: int, graph: list[dict[int, float]]) -> None:
        self.is_removed[corner] = True
        edges = graph[corner].items()
        for one, first in edges:
            del graph[one][corner]
            for other, second in edges:
                if one != other and first + second < graph[one].get(other, inf):
                    graph[one][other] = first + second
                    self.through[one, other] = corner

    def route(self, start: int, goal: int) -> list[int] | None:
        """The cells between which the route is a direct line."""
        if is_clear(self.corners.grid, start, goal):
            return [start, goal]
        to_goal, leads_to = self._climb(goal)
        meeting, came_from = self._search(start, goal, to_goal)
        if meeting == _NONE:
            return None
        ahead = [meeting]  # The corners still to pass. The next one is at the end.
        while ahead[-1] in leads_to:
            ahead.append(leads_to[ahead[-1]])
        ahead.reverse()
        while came_from[ahead[-1]] != _NONE:
            ahead.append(came_from[ahead[-1]])
        passed = [ahead.pop()]
        while ahead:
            if (skipped := self.through.get((passed[-1], ahead[-1]))) is None:
                passed.append(ahead.pop())
            else:
                ahead.append(skipped)
        return [start, *(self.corners.cells[corner] for corner in passed), goal]

    def _entrances(self, cell: int) -> dict[int, float]:
        numbers = self.corners.numbers
        return {numbers[cell]: 0.0} if cell in numbers else self.corners.edges(cell)

    def _climb(self, goal: int) -> tuple[dict[int, float], dict[int, int]]:
        """For each corner from which a route can come down: the length, and the next corner."""
        best, leads_to = self._entrances(goal), {}
        frontier = sorted((length, corner) for corner, length in best.items())
        while frontier:
            so_far, here = heappop(frontier)
            if self.is_removed[here] and so_far == best[here]:
                for there, length in self.edges[here]:
                    if (length := length + so_far) < best.get(there, inf):
                        best[there], leads_to[there] = length, here
                        heappush(frontier, (length, there))
        return best, leads_to

    def _search(
        self, start: int, goal: int, to_goal: dict[int, float]
    ) -> tuple[int, dict[int, int]]:
        """The corner of `to_goal` at which a shortest route comes down, and the way to it."""
        rows, cols, extra = self.rows, self.cols, self.corners.diagonal_length - 1
        goal_row, goal_col = map(float, divmod(goal, self.corners.grid.stride))
        best, came_from = [inf] * len(rows), {}  # A finished corner has a negative best.
        levels: dict[float, list[int]] = {}  # The frontier, by the estimate of the whole route.
        estimates: list[float] = []
        level: list[int] = []
        here, so_far, edges = _NONE, 0.0, tuple(self._entrances(start).items())
        meeting, shortest, least = _NONE, inf, -1.0
        while True:
            for there, length in edges:
                if (length := length + so_far) < best[there]:
                    best[there], came_from[there] = length, here
                    down, across = abs(rows[there] - goal_row), abs(cols[there] - goal_col)
                    left = down + across * extra if down > across else across + down * extra
                    if (estimate := length + left) == least:
                        level.append(there)
                    elif later := levels.get(estimate):
                        later.append(there)
                    else:
                        levels[estimate] = [there]
                        heappush(estimates, estimate)
            while True:
                if not level:
                    if not estimates or estimates[0] >= shortest:
                        return meeting, came_from
                    level = levels.pop(least := heappop(estimates))
                if (so_far := best[here := level.pop()]) >= 0.0:
                    break
            best[here], edges = -1.0, self.edges[here]
            if here in to_goal and so_far + to_goal[here] < shortest:
                meeting, shortest = here, so_far + to_goal[here]
                if shortest <= least:
                    return meeting, came_from
