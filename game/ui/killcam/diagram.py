"""What the kill-cam draws over the field: who fired, and the geometry of the blow."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.collision.shapes import SIDES, Point
from game.sim.events import Struck
from game.sim.vectors import ahead, bearing, between
from game.ui.field.craft.units import draw_unit, unit_color
from game.ui.gfx.canvas import VIEW_HEIGHT, VIEW_WIDTH, Canvas
from game.ui.gfx.color import WHITE, fade
from game.ui.gfx.paths import box_corners, place, spaced
from game.ui.gfx.pen import Pen
from game.ui.gfx.style import Style
from game.view.views import UnitView

TOP_BAR, BOTTOM_BAR = 76, 124
PORTRAIT_RADIUS = 62
PORTRAIT_MARGIN = 120
ARROW = 32  # How far it stands out from a portrait.
LABEL_SIZE = 19
ROOM = 16  # Around a label.

Disc = tuple[Point, float]


class Mark(NamedTuple):
    """The ring that stands for the shooter. Where `center` is not the shooter's own place, it holds a portrait."""

    center: Point
    radius: float
    shooter: Point
    name_at: Point


def glancing_angle(blow: Struck) -> float:
    """Between the blow's path and the struck edge, in degrees: 90 is square on."""
    into = abs(math.cos(blow.angle) * blow.normal[0] + math.sin(blow.angle) * blow.normal[1])
    return math.degrees(math.asin(min(into, 1.0)))


def name_of(unit: UnitView) -> str:
    return f"P{unit.player}" if unit.player else unit.title.upper()


class Inquest:
    """It works in view units. `corner` is where the field's own lies, and `zoom` is how much the field is enlarged."""

    def __init__(self, blow: Struck, target: UnitView | None, corner: Point, zoom: float) -> None:
        self._blow, self._corner, self._zoom = blow, corner, zoom
        self._box: list[Point] = []
        self._taken: list[Disc] = []
        self._labels: list[tuple[str, str, Point, Point]] = []  # Words, their colour's name, what they name, where.
        self._point, self._start, self._end = self._seen(
            (blow.point, blow.origin, ahead(blow.origin, blow.angle, blow.length))
        )
        self._back = blow.angle + math.pi
        lean = math.remainder(self._back - bearing((0, 0), blow.normal), math.tau)
        self._sweep = math.copysign(math.radians(glancing_angle(blow)), lean)
        self._hull: Disc = (self._point, 0.0)
        if target:
            self._box = self._seen(
                box_corners((target.x, target.y), target.half_length, target.half_width, target.angle)
            )
            self._hull = (between(self._box[0], self._box[2], 0.5), math.dist(self._box[0], self._box[2]) / 2)

    def place_labels(self, beam_half_width: float, shooter: UnitView | None, present: bool) -> None:
        """For the held frame, so `shooter` and `present` are as of the blow."""
        self._taken = [self._hull]
        if shooter:
            mark = self._mark(shooter, present)
            self._taken.append((mark.center, mark.radius + (0 if mark.center == mark.shooter else ARROW)))
            self._take_words(name_of(shooter), mark.name_at)
        if self._blow.weapon != "boundary":
            self._label_blow(beam_half_width * self._zoom)
        if self._box:
            self._label("HIT BOX", "good", max(self._box, key=lambda corner: math.dist(corner, self._point)))

    def draw_geometry(self, canvas: Canvas, shown: float) -> None:
        blow, palette = self._blow, canvas.palette
        if self._box:
            side = SIDES.index(blow.side)
            a, b = self._box[side], self._box[(side + 1) % 4]
            canvas.lines(self._box, palette.good, 2.5, closed=True)
            canvas.dashed(between(a, b, -0.9), between(a, b, 1.9), fade(palette.accent, 0.7), 2)
            canvas.line(a, b, palette.accent, 7)
        if blow.weapon != "boundary":
            canvas.dashed(ahead(self._point, self._back, 400), self._point, palette.dim_text, 2)
            if not blow.beam:
                canvas.line(self._start, self._end, palette.background, 12)
                canvas.line(self._start, self._end, WHITE, 5)
                for tip in (self._start, self._end):
                    canvas.circle(tip, 6, WHITE, 0)
            canvas.arc(self._point, 100, self._back, self._sweep * shown, palette.accent, 2.5)
            canvas.glow(self._point, 46, fade(palette.danger, 0.7))
            canvas.circle(self._point, 10, palette.danger, 3)
        for words, color_name, anchor, (x, y) in self._labels:
            color, half = getattr(palette, color_name), canvas.text_width(words, LABEL_SIZE) / 2 + 8
            nearest = min(max(anchor[0], x - half), x + half), min(max(anchor[1], y - 18), y + 18)
            canvas.line(anchor, between(anchor, nearest, shown), fade(color, 0.8), 1.5)
            canvas.caption(words, (x, y), LABEL_SIZE, color, shown)

    def draw_shooter(self, canvas: Canvas, shooter: UnitView, style: Style, present: bool) -> None:
        """Brackets around it if it is in view. If not, its picture at the edge, with an arrow toward it."""
        color = unit_color(shooter, style.palette)
        center, radius, at, name_at = self._mark(shooter, present)
        if center == at:
            for quarter in range(4):
                canvas.arc(center, radius, quarter * math.pi / 2 + 0.4, 0.77, color, 3)
        else:
            canvas.circle(center, radius, style.palette.background, 0)
            canvas.circle(center, radius, color, 3)
            if _inside(at, 10) != at:
                arrow = ((radius + 8, -15), (radius + ARROW, 0), (radius + 8, 15))
                canvas.polygon(place(arrow, center, bearing(self._point, at)), color)
            model = replace(shooter, x=0, y=0, thrust=0, dashing=False, charges=0, shield=0, mending=None, boss=False)
            size = math.hypot(shooter.half_length, shooter.half_width)
            draw_unit(canvas.moved(center, min(2.0, (radius - 8) / size)), model, style)
        canvas.caption(name_of(shooter), name_at, LABEL_SIZE, color)

    def _mark(self, shooter: UnitView, present: bool) -> Mark:
        (at,) = self._seen(((shooter.x, shooter.y),))
        if present and _inside(at, 10) == at:
            center, radius = at, math.hypot(shooter.half_length, shooter.half_width) * self._zoom + 10
        else:
            center, radius = _edge_toward(self._point, bearing(self._point, at), self._hull), PORTRAIT_RADIUS
        above = center[1] < VIEW_HEIGHT / 2 and center[1] - radius > TOP_BAR + 50
        below = not above and center[1] + radius < VIEW_HEIGHT - BOTTOM_BAR - 50
        x, y = center[0], center[1] + (radius + 24) * (1 if below else -1)
        half = Pen.text_width(name_of(shooter), LABEL_SIZE) / 2 + ROOM
        return Mark(center, radius, at, (min(max(x, half), VIEW_WIDTH - half), _inside((x, y), 20)[1]))

    def _label_blow(self, half_width: float) -> None:
        blow, point, back = self._blow, self._point, self._back
        path = (self._start, self._end) if blow.beam else (ahead(point, back, 400), self._end)
        self._taken += [(spot, half_width + 8) for spot in spaced(path, 30) if math.dist(spot, point) < 700]
        self._taken += [(ahead(point, back + self._sweep * part / 4, 100), 6) for part in range(5)]
        self._label(f"{glancing_angle(blow):.0f}\N{DEGREE SIGN}", "accent", ahead(point, back + self._sweep / 2, 100))
        name = "BEAM STRIP" if blow.beam else "RAM" if blow.weapon == "ram" else "SHOT'S SEGMENT"
        on_axis = ahead(self._start, blow.angle, max(0.0, math.dist(self._start, point) - 230))
        self._label(name, "text", on_axis if blow.beam else self._start)

    def _label(self, words: str, color_name: str, anchor: Point) -> None:
        """At the nearest spot that is in view and clear of the hull, the blow and the other labels."""
        half = Pen.text_width(words, LABEL_SIZE) / 2

        def clearance(spot: Point) -> float:
            x, y = spot
            gaps = [math.hypot(max(abs(x - cx) - half, 0), y - cy) - 10 - r for (cx, cy), r in self._taken]
            return min(
                ROOM, *gaps, x - half, VIEW_WIDTH - x - half, y - TOP_BAR - 10, VIEW_HEIGHT - BOTTOM_BAR - y - 10
            )

        spots = [ahead(anchor, turn * math.tau / 12, reach) for reach in (45, 85, 130, 190, 260) for turn in range(12)]
        x, y = next((spot for spot in spots if clearance(spot) >= ROOM), None) or max(spots, key=clearance)
        self._take_words(words, (x, y))
        self._labels.append((words, color_name, anchor, (x, y)))

    def _take_words(self, words: str, center: Point) -> None:
        (x, y), half = center, Pen.text_width(words, LABEL_SIZE) / 2
        self._taken += [(spot, 12) for spot in spaced(((x - half, y), (x + half + 20, y)), 20)]

    def _seen(self, points: Sequence[Point]) -> list[Point]:
        return place(points, self._corner, 0, self._zoom)


def _inside(point: Point, margin: float) -> Point:
    """The nearest point that is at least `margin` inside the part of the view between the bars."""
    top, bottom = TOP_BAR + margin, VIEW_HEIGHT - BOTTOM_BAR - margin
    return min(max(point[0], margin), VIEW_WIDTH - margin), min(max(point[1], top), bottom)


def _edge_toward(start: Point, angle: float, hull: Disc) -> Point:
    """Where a ray leaves the room that a portrait has. It slides along the edge rather than cover the hull."""
    spots = [_inside(ahead(start, angle, reach), PORTRAIT_MARGIN) for reach in range(10, VIEW_WIDTH, 10)]
    leaving = (spot for i, spot in enumerate(spots, 1) if math.dist(spot, start) < i * 10 - 1)
    center, room = hull[0], hull[1] + PORTRAIT_RADIUS + ARROW
    clear = (spot for spot in leaving if math.dist(spot, start) > 300 and math.dist(spot, center) > room)
    step = math.copysign(max(320, room), VIEW_WIDTH / 2 - center[0])
    aside = _inside((center[0] + step, spots[-1][1]), PORTRAIT_MARGIN)
    return next(clear, aside)
