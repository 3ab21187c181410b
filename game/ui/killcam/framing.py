"""The kill-cam's camera, and the part of the view that its two caption bars leave free."""

from typing import NamedTuple

from game.collision.shapes import Point
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.sim.events import Struck
from game.sim.vectors import between
from game.ui.gfx.canvas import VIEW_HEIGHT, VIEW_WIDTH
from game.view.views import UnitView

TOP, BOTTOM = 76, VIEW_HEIGHT - 142  # Where the bars end, in view units.
ZOOM, LARGE_HULL_ZOOM = 3.2, 2.0
LARGE_HULL = 40  # Half length.
MOST_OUTSIDE = 110  # Field units shown beyond the border: just enough to keep a blow there clear of the bars.


class Framing(NamedTuple):
    corner: Point  # Where the field's top left corner lies in the view.
    zoom: float

    def to_view(self, point: Point) -> Point:
        return self.corner[0] + point[0] * self.zoom, self.corner[1] + point[1] * self.zoom


def frame_blow(blow: Struck, target: UnitView | None) -> Framing:
    """Put the blow midway between the bars, unless that would show too much beyond the field's border."""
    zoom = LARGE_HULL_ZOOM if target and target.half_length >= LARGE_HULL else ZOOM
    x, y = between(blow.point, (target.x, target.y), 0.3) if target else blow.point
    margin_x = VIEW_WIDTH / 2 / zoom - MOST_OUTSIDE
    margin_y = VIEW_HEIGHT / 2 / zoom - MOST_OUTSIDE
    x = min(max(x, margin_x), FIELD_WIDTH - margin_x)
    y = min(max(y, margin_y), FIELD_HEIGHT - margin_y)
    return Framing((VIEW_WIDTH / 2 - x * zoom, (TOP + BOTTOM) / 2 - y * zoom), zoom)


def kept_in_view(point: Point, margin: float) -> Point:
    """The nearest point that is at least `margin` from the bars and from the sides of the view."""
    x, y = point
    return min(max(x, margin), VIEW_WIDTH - margin), min(max(y, TOP + margin), BOTTOM - margin)
