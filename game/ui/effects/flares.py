"""The flash of a card's effect: a blast's ring, a ray, lightning. Each shows exactly how far the effect reached."""

import math
from collections import deque
from itertools import pairwise

from game.collision.shapes import Point
from game.sim.events import Flared, FlareShape, NewWorld
from game.sim.vectors import ahead, bearing, between
from game.ui.field.devices import family_color
from game.ui.gfx.color import WHITE, Color, fade, mix
from game.ui.gfx.paths import regular_polygon, strip
from game.ui.gfx.pen import Pen
from game.ui.gfx.rough_pen import RoughPen
from game.ui.gfx.style import Style
from game.view.views import Snapshot, UnitView

MOST_FLARES = 40  # The oldest go first, so that a late build never hides the fight.
TICKS: dict[FlareShape, int] = {"blast": 16, "ray": 16, "bolt": 10, "slash": 10, "spark": 9, "gift": 16}
_LONGEST = max(TICKS.values())
_FAINT_FROM = 0.7  # Of its life. Smoothing is slow, and from here on a jagged edge does not show.
_KINK_EVERY, _KINK = 30.0, 10.0


class Flares:
    """The recent flashes of cards' effects, and the stars around stunned enemies."""

    def __init__(self) -> None:
        self._flares: deque[tuple[int, Flared]] = deque(maxlen=MOST_FLARES)
        self._tick = 0
        self._stunned: list[UnitView] = []

    def feed(self, snapshot: Snapshot) -> None:
        self._tick += 1
        while self._flares and self._tick - self._flares[0][0] >= _LONGEST:
            self._flares.popleft()
        self._stunned = [unit for unit in snapshot.units if unit.stunned]
        for event in snapshot.events:
            if isinstance(event, NewWorld):
                self._flares.clear()
            elif isinstance(event, Flared):
                self._flares.append((self._tick, event))

    def draw(self, pen: Pen, alpha: float, style: Style) -> None:
        for unit in self._stunned:
            _draw_daze(pen, unit, style)
        for born, flare in self._flares:
            if (age := (self._tick - born + alpha) / TICKS[flare.shape]) < 1:
                color = family_color(flare.color, style.palette)
                hot = color if style.calm else mix(WHITE, color, 0.7 + age * 2)
                _draw(pen, flare, age, fade(hot, (1 - age**2) * (0.7 if style.calm else 1.0)), born, style)


def _draw_daze(pen: Pen, unit: UnitView, style: Style) -> None:
    """Stars go round a stunned enemy."""
    radius = math.hypot(unit.half_length, unit.half_width) + 8
    stars = regular_polygon((unit.x, unit.y), radius, 4, style.seconds * 6)
    pen.dots(stars, 3, style.palette.text)
    pen.glows(stars, 12, style.palette.blue)


def _draw(pen: Pen, flare: Flared, age: float, light: Color, seed: int, style: Style) -> None:
    start, end = flare.points[0], flare.points[-1]
    color = _on_floor(light, style)
    if age > _FAINT_FROM:
        pen = RoughPen(pen)
    match flare.shape:
        case "blast":
            pen.circle(start, flare.size * (1 - 0.6 * (1 - age) ** 4), color, 1 + 3 * (1 - age))
            if not style.plain:
                RoughPen(pen).circle(start, flare.size * age * 0.8, _on_floor(fade(light, 0.4), style), 1.5)
                pen.glow(start, min(flare.size * 0.6, 70), fade(light, 0.45))
        case "ray":
            # A chain of kills fires dozens at once, so only a thread is solid.
            outline = strip(start, end, flare.size * (1 - age) ** 2)
            pen.outline(outline, _on_floor(fade(light, 0.5), style))
            pen.line(start, end, color, 1 + flare.size * (1 - age) / 4)
            pen.glows((start, end), 12 + flare.size, fade(light, 0.4))
        case "bolt":
            pen.lines(_jagged(flare.points, seed), color, 2)
            pen.glow(end, 20, light)
        case "slash":
            angle = bearing(start, end)
            for turn in (-0.6, 0, 0.6):
                pen.line(ahead(end, angle + turn, 22 * age), ahead(end, angle + turn, 12 + 22 * age), color, 2)
        case "spark":
            pen.circle(start, 5 + 12 * age, color, 1.5)
        case "gift":
            pen.line(between(start, end, age**2), between(start, end, age), color, 2)
            pen.circle(end, 52 - 22 * age, _on_floor(fade(light, age), style), 1.5)


def _on_floor(light: Color, style: Style) -> Color:
    """Adds the floor's colour to a light. A line covers what is under it, so fading to black would leave a mark."""
    red, green, blue = style.palette.floor
    return min(255, light[0] + red), min(255, light[1] + green), min(255, light[2] + blue)


def _jagged(path: tuple[Point, ...], seed: int) -> list[Point]:
    points = [path[0]]
    for start, end in pairwise(path):
        steps, across = int(math.dist(start, end) / _KINK_EVERY) + 2, bearing(start, end) + math.pi / 2
        for step in range(1, steps):
            points.append(ahead(between(start, end, step / steps), across, _KINK * math.sin(seed + step * step * 2.4)))
        points.append(end)
    return points
