"""The materials that solid walls are made of. Each has a bright edge, which is exactly what a shot or a hull meets."""

import math
from collections.abc import Callable

from game.content.specs.art import Material
from game.ui.gfx.color import WHITE, Color, Palette, fade, mix
from game.ui.gfx.paths import box_corners, chamfered, place
from game.ui.gfx.pen import Pen
from game.view.views import WallView


class _Top:
    """Draws on the top of a wall, with x along its longer side and (0, 0) at its middle."""

    def __init__(self, pen: Pen, wall: WallView) -> None:
        self._pen, self._center = pen, (wall.x, wall.y)
        self._angle = wall.angle + (wall.half_width > wall.half_length) * math.pi / 2
        self.half_width, self.half_length = sorted((wall.half_width, wall.half_length))

    def patch(self, left: float, right: float, half_width: float, color: Color, cut: float = 0) -> None:
        if right > left and half_width > 0:
            area = (left, -half_width, right - left, 2 * half_width)
            self._pen.polygon(place(chamfered(area, cut), self._center, self._angle), color)

    def inset(self, margin: float, color: Color, cut: float = 0) -> None:
        self.patch(margin - self.half_length, self.half_length - margin, self.half_width - margin, color, cut)

    def ribs(self, spacing: float, half_width: float, color: Color, thickness: float = 1) -> None:
        """Draws lines across the wall at even steps."""
        count = round(2 * self.half_length / spacing)
        xs = [(2 * step / count - 1) * self.half_length for step in range(1, count)] if half_width > 0 else []
        ends = place([(x, y) for x in xs for y in (-half_width, half_width)], self._center, self._angle)
        for a, b in zip(ends[::2], ends[1::2], strict=True):
            self._pen.line(a, b, color, thickness)


def paint_solid(pen: Pen, wall: WallView, palette: Palette, material: Material) -> None:
    corners = box_corners((wall.x, wall.y), wall.half_length, wall.half_width, wall.angle)
    pen.fill(corners, fade(palette.wall, 0.42))  # The bright edge covers this fill's rough one.
    _MATERIALS[material](_Top(pen, wall), palette, wall.turning)
    pen.lines(corners, palette.wall, 2.4, closed=True)


def _scrap(top: _Top, palette: Palette, turning: bool) -> None:
    """A freight container of corrugated steel."""
    top.inset(4, mix(palette.background, palette.wall, 0.52))
    top.ribs(20 if turning else 9, top.half_width - 4, fade(palette.wall, 0.26), 2.4)


def _concrete(top: _Top, palette: Palette, turning: bool) -> None:
    """Blocks of concrete, with a pipe in a channel along the top."""
    top.ribs(46, top.half_width, fade(palette.wall, 0.24))
    pipe = min(top.half_width - 4, 9)
    for half_width, shade in ((pipe, 0.14), (pipe * 0.6, 0.5), (pipe * 0.2, 0.78)):
        top.patch(8 - top.half_length, top.half_length - 8, half_width, fade(palette.wall, shade), half_width / 2)
    top.ribs(46, pipe, fade(palette.wall, 0.75), 2.4)


def _alloy(top: _Top, palette: Palette, turning: bool) -> None:
    """A bevelled casing with a strip of lamps."""
    top.inset(5, mix(palette.background, palette.wall, 0.12), 6)
    lamps = min(top.half_width - 7, 2.5)
    top.patch(14 - top.half_length, top.half_length - 14, lamps, fade(mix(palette.wall, WHITE, 0.4), 0.75))
    top.ribs(32, top.half_width - 1, mix(palette.background, palette.wall, 0.12), 2.4)


_MATERIALS: dict[Material, Callable[[_Top, Palette, bool], None]] = {
    "scrap": _scrap,
    "concrete": _concrete,
    "alloy": _alloy,
}
