"""Routes in small tile mazes, where preparing or estimating takes longer than it saves."""

from .directions import Directions
from .two_stacks import ROOT, TO_EAST, TO_NORTH, TO_SOUTH, TO_WEST, way_back


def search(cells: bytes, stride: int, start: int, goal: int) -> Directions | None:
    """Search breadth-first from the goal, so that the way back is already in walking order."""
    state, queue = list(cells), [goal]
    state[goal] = ROOT
    for cell in queue:
        if cell == start:
            break
        if state[other := cell + 1] == 1:
            state[other] = TO_WEST
            queue.append(other)
        if state[other := cell - 1] == 1:
            state[other] = TO_EAST
            queue.append(other)
        if state[other := cell + stride] == 1:
            state[other] = TO_NORTH
            queue.append(other)
        if state[other := cell - stride] == 1:
            state[other] = TO_SOUTH
            queue.append(other)
    return way_back(state, stride, start)
