"""Lines and labels that a bot draws on the F3 overlay. They last for one tick."""

from typing import NamedTuple

from game.collision.arithmetic import checked_point
from game.collision.shapes import Point

MAX_MARKS = 200  # In a tick. Any more are left out, so that drawing them cannot stall the window.
MAX_LABEL = 60  # Characters.


class Mark(NamedTuple):
    """A line from `start` to `end` or, with no end, a label."""

    start: Point
    end: Point | None = None
    text: str = ""


_marks: list[Mark] = []


def draw_line(start: Point, end: Point) -> None:
    """Show a line on the F3 overlay in this tick."""
    _add(Mark(checked_point("start", start), checked_point("end", end)))


def draw_label(point: Point, text: object) -> None:
    """Show a few words, or any value, on the F3 overlay in this tick."""
    _add(Mark(checked_point("point", point), text=str(text)[:MAX_LABEL]))


def take_marks() -> list[Mark]:
    marks = _marks.copy()
    _marks.clear()
    return marks


def _add(mark: Mark) -> None:
    if len(_marks) < MAX_MARKS:
        _marks.append(mark)
