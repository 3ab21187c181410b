"""Lines and labels that a bot draws on the F3 overlay. They last for one tick."""

from typing import NamedTuple

from game.collision import Box, point_in_box, segment_hits_box
from game.collision.shapes import Point
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.files.errors import escaped

MAX_JOTTINGS = 200  # In a tick. Any more are left out, so that drawing them cannot stall the window.
MAX_LABEL = 60  # Characters.

_FIELD = Box.from_rect((0, 0, FIELD_WIDTH, FIELD_HEIGHT))  # What lies outside is cut off.


class Jotting(NamedTuple):
    """A line from `start` to `end` or, with no end, a label."""

    start: Point
    end: Point | None = None
    text: str = ""


_jottings: list[Jotting] = []


def draw_line(start: Point, end: Point) -> None:
    """Show a line on the F3 overlay in this tick."""
    if (first := segment_hits_box(start, end, _FIELD)) and (last := segment_hits_box(end, start, _FIELD)):
        _add(Jotting(first.point, last.point))


def draw_label(point: Point, text: object) -> None:
    """Show a few words, or any value, on the F3 overlay in this tick."""
    if point_in_box(point, _FIELD):
        _add(Jotting((float(point[0]), float(point[1])), text=escaped(str(text)[:MAX_LABEL])))


def take_jottings() -> list[Jotting]:
    jottings = _jottings.copy()
    _jottings.clear()
    return jottings


def _add(jotting: Jotting) -> None:
    if len(_jottings) < MAX_JOTTINGS:
        _jottings.append(jotting)
