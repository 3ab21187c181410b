"""Shows who fired: brackets around a shooter that is in view, or else its portrait at the edge. In view units."""

import math
from typing import NamedTuple

from msgspec.structs import replace

from game.collision.shapes import Point
from game.sim.vectors import ahead, bearing
from game.ui.field.units.unit import draw_unit, unit_color
from game.ui.gfx.canvas import VIEW_HEIGHT, VIEW_WIDTH
from game.ui.gfx.paths import place
from game.ui.gfx.pen import Pen
from game.ui.gfx.style import Style
from game.ui.killcam.captions import name_of
from game.ui.killcam.framing import BOTTOM, TOP, Framing, kept_in_view
from game.ui.killcam.labels import LABEL_SIZE, PADDING, Disc, half_width_of
from game.view.views import NO_POWER_UPS, UnitView

PORTRAIT_RADIUS = 62
PORTRAIT_MARGIN = 120  # From its centre to the bars and the sides of the view.
CLEAR_OF_BLOW = 300  # The least distance from a portrait's centre to the point of contact.
ARROW_LENGTH = 32
NAME_ROOM = 50  # The height that a name needs between the ring and a bar.


class ShooterMark(NamedTuple):
    shooter: UnitView
    center: Point
    radius: float
    portrait: bool
    arrow: float | None  # The direction of a shooter that is out of view.

    @property
    def outer_radius(self) -> float:
        return self.radius + (ARROW_LENGTH if self.portrait else 0)

    @property
    def name_center(self) -> Point:
        """Above a ring in the upper half of the view and below one in the lower half, where the bars leave room."""
        x, y = self.center
        prefers_above = y < VIEW_HEIGHT / 2 and y - self.radius > TOP + NAME_ROOM
        fits_below = y + self.radius < BOTTOM - NAME_ROOM
        y += (self.radius + 24) * (1 if fits_below and not prefers_above else -1)
        margin = half_width_of(name_of(self.shooter)) + PADDING
        return min(max(x, margin), VIEW_WIDTH - margin), kept_in_view((x, y), 20)[1]


def mark_shooter(shooter: UnitView, alive: bool, framing: Framing, contact: Point, target: Disc) -> ShooterMark:
    """A shooter that has died gets a portrait wherever it was."""
    position = framing.to_view((shooter.x, shooter.y))
    in_view = kept_in_view(position, 10) == position
    if alive and in_view:
        radius = math.hypot(shooter.half_length, shooter.half_width) * framing.zoom + 10
        return ShooterMark(shooter, position, radius, portrait=False, arrow=None)
    direction = bearing(contact, position)
    center = _portrait_center(contact, direction, target)
    return ShooterMark(shooter, center, PORTRAIT_RADIUS, portrait=True, arrow=None if in_view else direction)


def draw_shooter_mark(pen: Pen, mark: ShooterMark, style: Style) -> None:
    shooter, center, radius = mark.shooter, mark.center, mark.radius
    color = unit_color(shooter, style.palette)
    if mark.portrait:
        pen.circle(center, radius, style.palette.background, 0)
        pen.circle(center, radius, color, 3)
        if mark.arrow is not None:
            arrow = ((radius + 8, -15), (radius + ARROW_LENGTH, 0), (radius + 8, 15))
            pen.polygon(place(arrow, center, mark.arrow), color)
        zoom = min(2.0, (radius - 8) / math.hypot(shooter.half_length, shooter.half_width))
        draw_unit(pen.moved(center, zoom), _hull_alone(shooter), style)
    else:
        for quarter in range(4):
            pen.arc(center, radius, quarter * math.pi / 2 + 0.4, 0.77, color, 3)
    pen.caption(name_of(shooter), mark.name_center, LABEL_SIZE, style.palette.text)  # It may lie over a hull.


def _hull_alone(unit: UnitView) -> UnitView:
    """The unit at the origin, without the flames and marks that would stick out of a portrait."""
    return replace(unit, x=0, y=0, thrust=0, dashing=False, power_ups=NO_POWER_UPS, mending=None, boss=None)


def _portrait_center(contact: Point, direction: float, target: Disc) -> Point:
    """Walk from the blow toward the shooter, then along the edge of the view, until the portrait covers nothing."""
    clear_of_target = target.radius + PORTRAIT_RADIUS + ARROW_LENGTH
    for walked in range(10, VIEW_WIDTH, 10):
        spot = kept_in_view(ahead(contact, direction, walked), PORTRAIT_MARGIN)
        distance = math.dist(spot, contact)
        at_edge = distance < walked - 1
        if at_edge and distance > CLEAR_OF_BLOW and math.dist(spot, target.center) > clear_of_target:
            return spot
    # The target is in the way all along that edge, so stand beside it, on the side with more room.
    target_x = target.center[0]
    aside = math.copysign(max(CLEAR_OF_BLOW + 20, clear_of_target), VIEW_WIDTH / 2 - target_x)
    return kept_in_view((target_x + aside, spot[1]), PORTRAIT_MARGIN)
