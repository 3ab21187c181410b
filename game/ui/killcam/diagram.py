"""Draws the geometry of a blow over the kill-cam's held frame: the hit box, the path, their angle and the shooter.

Every point here is in view units, so that lines and words keep their size at any zoom.
"""

import math
from typing import NamedTuple

from msgspec.structs import replace

from game.collision.shapes import SIDES, Point
from game.sim.events import BOUNDARY, RAM, Struck
from game.sim.vectors import ahead, bearing, between, wrap
from game.ui.field.units.unit import draw_unit, unit_color
from game.ui.gfx.canvas import VIEW_HEIGHT, VIEW_WIDTH
from game.ui.gfx.color import WHITE, Color, Palette, fade
from game.ui.gfx.paths import box_corners, place, spaced
from game.ui.gfx.pen import Pen
from game.ui.gfx.style import Style
from game.ui.killcam.captions import angle_report, glancing_angle, name_of
from game.ui.killcam.footage import BOTTOM, TOP, Footage, Framing, beams_of, kept_in_view, last_seen
from game.view.views import NO_POWER_UPS, Snapshot, UnitView

LABEL_SIZE = 19
HALF_HEIGHT = 10
PADDING = 16  # The free space that a label wants around it.
DISTANCES = (45, 85, 130, 190, 260)  # From what it names, tried in this order.
DIRECTIONS = 12

PORTRAIT_RADIUS = 62
PORTRAIT_MARGIN = 120  # From its centre to the bars and the sides of the view.
CLEAR_OF_BLOW = 300  # The least distance from a portrait's centre to the point of contact.
ARROW_LENGTH = 32
NAME_ROOM = 50  # The height that a name needs between the ring and a bar.

ARC_RADIUS = 100
PATH_LENGTH = 400  # Of the dashed line that shows where the blow came from.
BEAM_LABEL_DISTANCE = 230  # From the point of contact.
LABEL_RANGE = 700  # No label strays this far from the point of contact.


class Disc(NamedTuple):
    center: Point
    radius: float


class Callout(NamedTuple):
    words: str
    color: Color
    anchor: Point  # What it names.
    center: Point


def half_width_of(words: str) -> float:
    return Pen.text_width(words, LABEL_SIZE) / 2


class Callouts:
    """Places the diagram's labels where they cover nothing. Obstacles are discs, whose distance is easy to find."""

    def __init__(self) -> None:
        self._obstacles: list[Disc] = []
        self._labels: list[Callout] = []

    def avoid(self, center: Point, radius: float) -> None:
        self._obstacles.append(Disc(center, radius))

    def avoid_words(self, words: str, center: Point) -> None:
        (x, y), half_width, step = center, half_width_of(words), 20
        for spot in spaced(((x - half_width, y), (x + half_width + step, y)), step):
            self.avoid(spot, 12)

    def add(self, words: str, color: Color, anchor: Point) -> None:
        """Takes the spot nearest to `anchor` that has room all round, or else the one with the most room."""
        half_width = half_width_of(words)
        angles = [turn * math.tau / DIRECTIONS for turn in range(DIRECTIONS)]
        spots = [ahead(anchor, angle, distance) for distance in DISTANCES for angle in angles]
        roomy = (spot for spot in spots if self._room_at(spot, half_width) >= PADDING)
        center = next(roomy, None) or max(spots, key=lambda spot: self._room_at(spot, half_width))
        self.avoid_words(words, center)
        self._labels.append(Callout(words, color, anchor, center))

    def draw(self, pen: Pen, reveal: float) -> None:
        """As `reveal` goes from 0 to 1, each label fades in and a line grows toward it from what it names."""
        for words, color, anchor, (x, y) in self._labels:
            reach_x, reach_y = half_width_of(words) + 8, HALF_HEIGHT + 8
            nearest = min(max(anchor[0], x - reach_x), x + reach_x), min(max(anchor[1], y - reach_y), y + reach_y)
            pen.line(anchor, between(anchor, nearest, reveal), fade(color, 0.8), 1.5)
            pen.caption(words, (x, y), LABEL_SIZE, color, reveal)

    def _room_at(self, center: Point, half_width: float) -> float:
        """The gap between a label here and the nearest obstacle, bar or side of the view."""
        x, y = center
        gaps = [x - half_width, VIEW_WIDTH - x - half_width, y - TOP - HALF_HEIGHT, BOTTOM - y - HALF_HEIGHT]
        for (disc_x, disc_y), radius in self._obstacles:
            beyond_end = max(abs(x - disc_x) - half_width, 0)
            gaps.append(math.hypot(beyond_end, y - disc_y) - HALF_HEIGHT - radius)
        return min(gaps)


class ShooterMark(NamedTuple):
    """The mark that shows who fired: brackets around a shooter in view, or else its portrait at the edge."""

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
        """Where the name goes: on the side of the ring that is away from the middle, if the bars leave room."""
        x, y = self.center
        prefers_above = y < VIEW_HEIGHT / 2 and y - self.radius > TOP + NAME_ROOM
        fits_below = y + self.radius < BOTTOM - NAME_ROOM
        y += (self.radius + 24) * (1 if fits_below and not prefers_above else -1)
        margin = half_width_of(name_of(self.shooter)) + PADDING
        return min(max(x, margin), VIEW_WIDTH - margin), kept_in_view((x, y), 20)[1]


def mark_shooter(shooter: UnitView, alive: bool, framing: Framing, contact: Point, target: Disc) -> ShooterMark:
    """Chooses and places the shooter's mark. A shooter that has died always gets a portrait."""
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
    """Walks from the blow toward the shooter, then along the edge of the view, until the portrait covers nothing."""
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


class HitDiagram:
    """The diagram of one blow, laid out once and then drawn in each frame of the hold."""

    def __init__(self, blow: Struck, footage: Footage, framing: Framing, palette: Palette) -> None:
        self._blow, self._footage, self._framing, self._palette = blow, footage, framing, palette
        self._has_path = blow.weapon != BOUNDARY
        self._contact = framing.to_view(blow.point)
        self._segment = framing.to_view(blow.origin), framing.to_view(ahead(blow.origin, blow.angle, blow.length))

        # The arc starts on the path that the blow came along, and turns away from the normal until it meets the edge.
        self._backward = blow.angle + math.pi
        from_normal = wrap(self._backward - bearing((0, 0), blow.normal))
        self._arc_sweep = math.copysign(math.radians(glancing_angle(blow)), from_normal)

        self._corners: list[Point] = []
        self._target = Disc(self._contact, 0.0)
        if unit := footage.target:
            corners = box_corners((unit.x, unit.y), unit.half_length, unit.half_width, unit.angle)
            self._corners = [framing.to_view(corner) for corner in corners]
            first, opposite = self._corners[0], self._corners[2]
            self._target = Disc(between(first, opposite, 0.5), math.dist(first, opposite) / 2)
        self._labels = self._place_labels()

    def shooter_mark(self, snapshot: Snapshot) -> ShooterMark | None:
        living = last_seen([snapshot], self._blow.unit)
        shooter = living or self._footage.shooter
        if shooter is None:
            return None
        return mark_shooter(shooter, living is not None, self._framing, self._contact, self._target)

    def draw(self, pen: Pen, reveal: float) -> None:
        """The arc and the labels appear as `reveal` goes from 0 to 1."""
        if self._corners:
            self._draw_hit_box(pen)
        if self._has_path:
            self._draw_path(pen, reveal)
        self._labels.draw(pen, reveal)

    def _draw_hit_box(self, pen: Pen) -> None:
        palette, side = self._palette, SIDES.index(self._blow.side)
        a, b = self._corners[side], self._corners[(side + 1) % 4]
        pen.lines(self._corners, palette.text, 2.5, closed=True)
        pen.dashed(between(a, b, -0.9), between(a, b, 1.9), fade(palette.accent, 0.7), 2)
        pen.line(a, b, palette.accent, 7)

    def _draw_path(self, pen: Pen, reveal: float) -> None:
        palette, contact = self._palette, self._contact
        pen.dashed(ahead(contact, self._backward, PATH_LENGTH), contact, palette.dim_text, 2)
        if not self._blow.beam:
            pen.line(*self._segment, palette.background, 12)
            pen.line(*self._segment, WHITE, 5)
            for end in self._segment:
                pen.circle(end, 6, WHITE, 0)
        pen.arc(contact, ARC_RADIUS, self._backward, self._arc_sweep * reveal, palette.accent, 2.5)
        pen.glow(contact, 46, fade(palette.danger, 0.7))
        pen.circle(contact, 10, palette.danger, 3)

    def _place_labels(self) -> Callouts:
        labels = Callouts()
        labels.avoid(*self._target)
        if mark := self.shooter_mark(self._footage.contact):
            labels.avoid(mark.center, mark.outer_radius)
            labels.avoid_words(name_of(mark.shooter), mark.name_center)
        if self._has_path:
            self._avoid_path(labels)
            self._label_path(labels)
        if target := self._footage.target:
            far_corner = max(self._corners, key=lambda corner: math.dist(corner, self._contact))
            labels.add(f"P{target.player}'S HULL" if target.player else "ITS HULL", self._palette.text, far_corner)
        return labels

    def _avoid_path(self, labels: Callouts) -> None:
        (start, end), half_width = self._segment, 0.0
        if not self._blow.beam:
            start = ahead(self._contact, self._backward, PATH_LENGTH)
        elif beams := beams_of(self._footage.contact, self._blow.unit):
            half_width = beams[0].half_width * self._framing.zoom
        for spot in spaced((start, end), 30):
            if math.dist(spot, self._contact) < LABEL_RANGE:
                labels.avoid(spot, half_width + 8)
        for share in (0, 0.25, 0.5, 0.75, 1):
            labels.avoid(self._on_arc(share), 6)

    def _label_path(self, labels: Callouts) -> None:
        blow, palette, start = self._blow, self._palette, self._segment[0]
        labels.add(angle_report(blow), palette.accent, self._on_arc(0.5))
        if blow.beam:
            along = max(0.0, math.dist(start, self._contact) - BEAM_LABEL_DISTANCE)
            labels.add("THE LASER", palette.text, ahead(start, blow.angle, along))
        else:
            labels.add("THE CRASH" if blow.weapon == RAM else "THE SHOT", palette.text, start)

    def _on_arc(self, share: float) -> Point:
        return ahead(self._contact, self._backward + self._arc_sweep * share, ARC_RADIUS)
