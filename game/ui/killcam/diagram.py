"""The geometry of a blow, drawn over the kill-cam's held frame: the hit box, the path and the angle between them."""

import math

from game.collision.shapes import SIDES, Point
from game.sim.events import BOUNDARY, RAM, Struck
from game.sim.vectors import ahead, bearing, between, wrap
from game.ui.gfx.color import WHITE, Palette, fade
from game.ui.gfx.paths import box_corners, spaced
from game.ui.gfx.pen import Pen
from game.ui.killcam.captions import angle_report, glancing_angle, name_of
from game.ui.killcam.framing import Framing
from game.ui.killcam.labels import Disc, Labels
from game.ui.killcam.reel import Reel, beams_of, last_seen
from game.ui.killcam.shooter import ShooterMark, mark_shooter
from game.view.views import Snapshot

ARC_RADIUS = 100
PATH_LENGTH = 400  # Of the dashed line that shows where the blow came from.
BEAM_LABEL_DISTANCE = 230  # From the point of contact.
LABEL_RANGE = 700  # No label strays this far from the point of contact.


class HitDiagram:
    """Every point here is in view units, so that lines and words keep their size at any zoom."""

    def __init__(self, blow: Struck, reel: Reel, framing: Framing, palette: Palette) -> None:
        self._blow, self._reel, self._framing, self._palette = blow, reel, framing, palette
        self._has_path = blow.weapon != BOUNDARY
        self._contact = framing.to_view(blow.point)
        self._segment = framing.to_view(blow.origin), framing.to_view(ahead(blow.origin, blow.angle, blow.length))

        # The arc starts on the path that the blow came along, and turns away from the normal until it meets the edge.
        self._backward = blow.angle + math.pi
        from_normal = wrap(self._backward - bearing((0, 0), blow.normal))
        self._arc_sweep = math.copysign(math.radians(glancing_angle(blow)), from_normal)

        self._corners: list[Point] = []
        self._target = Disc(self._contact, 0.0)
        if unit := reel.target:
            corners = box_corners((unit.x, unit.y), unit.half_length, unit.half_width, unit.angle)
            self._corners = [framing.to_view(corner) for corner in corners]
            first, opposite = self._corners[0], self._corners[2]
            self._target = Disc(between(first, opposite, 0.5), math.dist(first, opposite) / 2)
        self._labels = self._place_labels()

    def shooter_mark(self, snapshot: Snapshot) -> ShooterMark | None:
        living = last_seen([snapshot], self._blow.unit)
        shooter = living or self._reel.shooter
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
        pen.lines(self._corners, palette.good, 2.5, closed=True)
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

    def _place_labels(self) -> Labels:
        labels = Labels()
        labels.avoid(*self._target)
        if mark := self.shooter_mark(self._reel.contact):
            labels.avoid(mark.center, mark.outer_radius)
            labels.avoid_words(name_of(mark.shooter), mark.name_center)
        if self._has_path:
            self._avoid_path(labels)
            self._label_path(labels)
        if self._corners:
            far_corner = max(self._corners, key=lambda corner: math.dist(corner, self._contact))
            labels.add("HIT BOX", self._palette.good, far_corner)
        return labels

    def _avoid_path(self, labels: Labels) -> None:
        (start, end), half_width = self._segment, 0.0
        if not self._blow.beam:
            start = ahead(self._contact, self._backward, PATH_LENGTH)
        elif beams := beams_of(self._reel.contact, self._blow.unit):
            half_width = beams[0].half_width * self._framing.zoom
        for spot in spaced((start, end), 30):
            if math.dist(spot, self._contact) < LABEL_RANGE:
                labels.avoid(spot, half_width + 8)
        for share in (0, 0.25, 0.5, 0.75, 1):
            labels.avoid(self._on_arc(share), 6)

    def _label_path(self, labels: Labels) -> None:
        blow, palette, start = self._blow, self._palette, self._segment[0]
        labels.add(angle_report(blow), palette.accent, self._on_arc(0.5))
        if blow.beam:
            along = max(0.0, math.dist(start, self._contact) - BEAM_LABEL_DISTANCE)
            labels.add("BEAM STRIP", palette.text, ahead(start, blow.angle, along))
        else:
            labels.add("RAM" if blow.weapon == RAM else "SHOT'S SEGMENT", palette.text, start)

    def _on_arc(self, share: float) -> Point:
        return ahead(self._contact, self._backward + self._arc_sweep * share, ARC_RADIUS)
