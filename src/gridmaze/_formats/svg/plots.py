"""Notice that the axes of a matplotlib plot have the colour of the walls."""

from ..._errors import FormatError
from .document import Element
from .line_positions import Bounds, outline
from .visible_elements import Shape

_ADVICE = 'call axis("off") before you save the plot'


def check_axes(elements: list[Element], walls: list[Shape]) -> None:
    """Matplotlib clips the plotted lines to the frame. It does not clip the frame or its ticks."""
    if not any(each.attributes.get("id") == "matplotlib.axis_1" for each in elements):
        return
    plotted, axes = (
        [wall for wall in walls if wall.clips],
        [wall for wall in walls if not wall.clips],
    )
    if any(wall.doubt == "a <use>" for wall in axes):  # Each tick is a <use>.
        raise FormatError(f"the axes of this matplotlib plot would be read as walls; {_ADVICE}")
    if plotted and axes and not _fill_the_frame(plotted):
        raise FormatError(f"the frame of this matplotlib plot would be taken for walls; {_ADVICE}")


def _fill_the_frame(plotted: list[Shape]) -> bool:
    """If so, the frame lies on the outer wall, and adds no cells."""
    edges = (edge for wall in plotted for edge in outline(wall.element, wall.transform))
    ends, frame = [end for edge in edges for end in edge], plotted[0].clips[-1]
    corners = complex(frame.left, frame.top), complex(frame.right, frame.bottom)
    return bool(ends) and all(Bounds.around(ends).holds(corner, 1) for corner in corners)
