"""What is painted on top of a wall: the venue's material if it is solid, and otherwise a sign of what it does.

A material is dull and differs between venues. The signs are bright and the same everywhere, so they are learned once.
"""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from game.collision.shapes import Point
from game.content.specs import WallKind
from game.content.specs.art import Material
from game.sim.vectors import bearing
from game.sim.walls import PANEL_HUB
from game.ui.gfx.color import WHITE, Color, Palette, fade, mix
from game.ui.gfx.paths import arc, chamfered, place, regular_polygon
from game.ui.gfx.pen import Pen
from game.view.views import WallView

PAINTS: tuple[Color, ...] = ((168, 104, 68), (104, 128, 148), (176, 156, 116))  # Of scrap: rust, slate and bone.
GLASS: Color = (40, 66, 100)
SWING_ARROW = 26.0  # How far the arrows at the tips of a panel reach to each side.


class WallTop:
    """Draws on the top of a wall, with x along its longer side and (0, 0) at its middle."""

    def __init__(self, pen: Pen, wall: WallView) -> None:
        self.wall, self._pen = wall, pen
        self._angle = wall.angle + (wall.half_width > wall.half_length) * math.pi / 2
        self.half_width, self.half_length = sorted((wall.half_width, wall.half_length))

    @property
    def is_block(self) -> bool:
        """Whether it is large and nearly square."""
        return self.half_width > max(14, 0.6 * self.half_length)

    def shape(self, points: Sequence[Point], color: Color, alpha: float = 1) -> None:
        self._pen.polygon(self._placed(points), color, alpha)

    def lines(self, points: Sequence[Point], color: Color, width: float = 1, closed: bool = False) -> None:
        self._pen.lines(self._placed(points), color, width, closed)

    def disc(self, x: float, radius: float, color: Color) -> None:
        self._pen.circle(self._placed([(x, 0)])[0], radius, color, 0)

    def patch(self, half_length: float, half_width: float, color: Color, cut: float = 0) -> None:
        if half_length > 0 and half_width > 0:
            self.shape(chamfered((-half_length, -half_width, 2 * half_length, 2 * half_width), cut), color)

    def steps(self, spacing: float) -> list[float]:
        """Returns the places that divide the wall's length evenly, about `spacing` apart."""
        count = round(2 * self.half_length / spacing)
        return [(2 * step / count - 1) * self.half_length for step in range(1, count)]

    def ribs(self, spacing: float, half_width: float, color: Color, width: float = 1) -> None:
        ends = self._placed([(x, y) for x in self.steps(spacing) for y in (-half_width, half_width)])
        for a, b in zip(ends[::2], ends[1::2], strict=True) if half_width > 0 else ():
            self._pen.line(a, b, color, width)

    def _placed(self, points: Sequence[Point]) -> list[Point]:
        return place(points, (self.wall.x, self.wall.y), self._angle)


def _scrap(top: WallTop, color: Color, palette: Palette) -> None:
    """A freight container of corrugated steel, or a crate with a cross brace."""
    paint = mix(color, PAINTS[round(top.wall.x / 7 + top.wall.y / 11) % len(PAINTS)], 0.75)
    x, y = top.half_length - 4, top.half_width - 4
    top.patch(x, y, fade(paint, 0.55))
    top.ribs(20 if top.wall.turning else 9, y, fade(paint, 0.3), 2.4)
    if top.is_block:
        for shade, width in ((0.2, 10), (0.66, 6)):
            top.lines([(4 - x, 4 - y), (x - 4, y - 4)], fade(paint, shade), width)
            top.lines([(4 - x, y - 4), (x - 4, 4 - y)], fade(paint, shade), width)


def _concrete(top: WallTop, color: Color, palette: Palette) -> None:
    """Concrete, with a pipe in a channel along the top, or a hatch with a wheel."""
    top.patch(top.half_length - 3, top.half_width - 3, fade(color, 0.52), 4)
    if top.is_block:
        radius = min(top.half_width - 7, 60)
        for share, shade in ((1, 0.14), (0.88, 0.66), (0.62, 0.26)):
            top.disc(0, radius * share, fade(color, shade))
        for x, y in regular_polygon((0, 0), radius * 0.64, 6)[:3]:
            top.lines([(x, y), (-x, -y)], fade(color, 0.7), 2.4)
        top.disc(0, radius * 0.18, fade(color, 0.8))
        return
    pipe = min(top.half_width - 4, 10)
    for share, shade in ((1, 0.12), (0.62, 0.5), (0.2, 0.78)):
        top.patch(top.half_length - 8, pipe * share, fade(color, shade), pipe * share / 2)
    top.ribs(46, pipe, fade(color, 0.75), 2.4)


def _alloy(top: WallTop, color: Color, palette: Palette) -> None:
    """A bevelled casing with a strip of lamps, or a ring of them."""
    inside, lamp = mix(palette.background, palette.grid, 0.5), fade(mix(color, WHITE, 0.3), 0.7)
    top.patch(top.half_length - 5, top.half_width - 5, inside, 8)
    if top.is_block:
        top.lines(regular_polygon((0, 0), top.half_width * 0.55, 8, math.pi / 8), lamp, 2.4, closed=True)
        top.shape(regular_polygon((0, 0), top.half_width * 0.2, 4), fade(lamp, 0.7))
    else:
        top.patch(top.half_length - 14, min(top.half_width - 7, 2.5), lamp)
        top.ribs(32, min(top.half_width - 5, 4), inside, 2.4)


def _mirror(top: WallTop, color: Color, palette: Palette) -> None:
    """Polished silver, with pairs of slanting glints."""
    x, y = top.half_length - 2, top.half_width - 2
    top.patch(x, y, mix(GLASS, color, 0.2))
    slant = min(y, x / 3)
    for middle in top.steps(56) or [0.0]:
        for start, end in ((-9, 1), (6, 9)) if y > 0 and abs(middle) + slant + 9 < x else ():
            left, right = middle + start, middle + end
            top.shape(
                [(left - slant, y), (left + slant, -y), (right + slant, -y), (right - slant, y)], fade(color, 0.7)
            )


def _bumper(top: WallTop, color: Color, palette: Palette) -> None:
    """A coiled spring between two posts, as on a pinball table, with lines that show its faces quivering."""
    x, y = top.half_length, top.half_width
    post = min(y - 3, 12)
    if top.is_block:
        for share, shade in ((0.82, 0.8), (0.68, 0.14), (0.52, 0.8), (0.38, 0.14), (0.22, 1)):
            top.disc(0, y * share, fade(color, shade))
    elif post > 0:
        reach = x - post - 4
        turns = max(2, round(reach / 5))
        top.lines([((2 * i / turns - 1) * reach, (y - 5) * (-1) ** i) for i in range(turns + 1)], fade(color, 0.85), 2)
        for end in (-reach, reach):
            top.disc(end, post, fade(color, 0.85))
            top.disc(end, post * 0.45, palette.background)
    for side in (-1, 1):
        for gap, share in ((6, 0.7), (12, 0.42)):
            ink = mix(palette.floor, color, share * 0.75)
            top.lines([(u * share * x, side * (y + gap + 3 * (1 - u * u))) for u in (-1, -0.5, 0, 0.5, 1)], ink, 2)
            if top.is_block:
                top.lines([(side * (x + gap + 3 * (1 - u * u)), u * share * y) for u in (-1, -0.5, 0, 0.5, 1)], ink, 2)


def _panel(top: WallTop, color: Color, palette: Palette) -> None:
    """A bar whose ends are pale paddles, since only a shot there turns it. Curved arrows show how it swings."""
    x, y, hub = top.half_length, top.half_width, top.half_length * PANEL_HUB
    top.shape([(-hub, -y), (hub, -y), (hub, y), (-hub, y)], mix(GLASS, color, 0.15))
    for end in (-1, 1):
        top.shape([(end * hub, -y), (end * x, -y), (end * x, y), (end * hub, y)], mix(GLASS, color, 0.62))
    radius, ink = top.half_length + 8, mix(palette.floor, color, 0.55)
    sweep = min(SWING_ARROW / radius, 0.7)
    for tip in (0, math.pi):
        top.lines(arc((0, 0), radius, tip - sweep, 2 * sweep), ink, 2)
        for way in (-1, 1):
            head = [(radius - 4.5, -way * 3), (radius, way * 6), (radius + 4.5, -way * 3)]
            top.shape(place(head, (0, 0), tip + way * sweep), ink)


def _prism(top: WallTop, color: Color, palette: Palette) -> None:
    """Clear, cut glass, with a small diagram of a ray that both passes through and comes back."""
    x, y = top.half_length, top.half_width
    cuts = [-x, *top.steps(max(2.4 * y, 16)), x]
    for number, (left, right) in enumerate(pairwise(cuts)):
        top.shape([(left, y), ((left + right) / 2, -y), (right, y)], color, 0.34 if number % 2 else 0.2)
    ink, reach = mix(palette.floor, color, 0.6), 17
    for middle in top.steps(110) or [0.0]:
        hit, through = (middle - y / 2, -y), (middle + y / 2 + reach / 2, y + reach)
        back = (hit[0] + reach / 2, -y - reach)
        top.lines([(hit[0] - reach / 2, -y - reach), hit, back], ink, 1.5)
        top.lines([hit, through], ink, 1.5)
        for tip in (back, through):
            top.shape(place(((4, 0), (-3, 3.5), (-3, -3.5)), tip, bearing(hit, tip)), ink)


Painter = Callable[[WallTop, Color, Palette], None]
MATERIALS: dict[Material, Painter] = {"scrap": _scrap, "concrete": _concrete, "alloy": _alloy}
KINDS: dict[WallKind, Painter] = {"mirror": _mirror, "bumper": _bumper, "panel": _panel, "prism": _prism}
