"""Lines and labels that a bot draws on the F3 overlay. They last for one tick."""

from typing import NamedTuple

from game.collision import Box, point_in_box, segment_hits_box
from game.collision.shapes import Point
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.files.errors import escaped

_FIELD = Box.from_rect((0, 0, FIELD_WIDTH, FIELD_HEIGHT))
MAX_DRAWINGS = 200  # In a tick. Any more are left out, so that drawing them cannot stall the window.
MAX_LABEL = 60  # Characters.


class DebugDrawing(NamedTuple):
    """A debug drawing is a line from `start` to `end` or, with no end, a label."""

    start: Point
    end: Point | None = None
    text: str = ""


_drawings: list[DebugDrawing] = []


def draw_line(start: Point, end: Point) -> None:
    """Shows a line on the F3 overlay in this tick."""
    if (first := segment_hits_box(start, end, _FIELD)) and (last := segment_hits_box(end, start, _FIELD)):
        _add(DebugDrawing(first.point, last.point))


def draw_label(point: Point, text: object) -> None:
    """Shows a few words, or any value, on the F3 overlay in this tick."""
    if point_in_box(point, _FIELD):
        _add(DebugDrawing((float(point[0]), float(point[1])), text=escaped(str(text)[:MAX_LABEL])))


def take_drawings() -> list[DebugDrawing]:
    drawings = _drawings.copy()
    _drawings.clear()
    return drawings


def _add(drawing: DebugDrawing) -> None:
    if len(_drawings) < MAX_DRAWINGS:
        _drawings.append(drawing)
