"""A pen for when time is short. pygame draws a rough line in an eighth of the time of a smooth one."""

from collections.abc import Sequence

from pygame import draw

from game.collision.shapes import Point
from game.ui.gfx.color import Color
from game.ui.gfx.paths import arc, dashes
from game.ui.gfx.pen import Pen


class RoughPen(Pen):
    """It draws the same shapes in the same places. Sprites and text stay smooth."""

    def __init__(self, smooth: Pen) -> None:
        super().__init__(smooth.surface, smooth.scale, smooth.origin)

    def line(self, a: Point, b: Point, color: Color, width: float = 2) -> None:
        self.lines((a, b), color, width)

    def lines(self, points: Sequence[Point], color: Color, width: float = 2, closed: bool = False) -> None:
        if len(points) >= 2:
            draw.lines(self.surface, color, closed, self._nearest_pixels(points), self._thickness(width))

    def dashed(self, a: Point, b: Point, color: Color, width: float = 2, period: float = 14, shift: float = 0) -> None:
        scale, surface, thickness = self.scale, self.surface, self._thickness(width)
        first, last = self._nearest_pixels((a, b))
        for start, end in dashes(first, last, period * scale, shift * scale):
            draw.line(surface, color, start, end, thickness)

    def polygon(self, points: Sequence[Point], color: Color, alpha: float = 1) -> None:
        if alpha >= 1 and len(points) >= 3:
            self.fill(points, color)
        else:
            super().polygon(points, color, alpha)

    def circle(self, center: Point, radius: float, color: Color, width: float = 2) -> None:
        thickness = self._thickness(width) if width else 0
        outer = max(1.0, radius * self.scale + thickness / 2)
        draw.circle(self.surface, color, self._nearest_pixels((center,))[0], outer, thickness)

    def arc(self, center: Point, radius: float, start: float, sweep: float, color: Color, width: float = 2) -> None:
        if radius > 0:
            self.lines(arc(center, radius, start, sweep), color, width)

    def _nearest_pixels(self, points: Sequence[Point]) -> list[Point]:
        """pygame drops the fractions, so a half is added first."""
        scale, left, top = self.scale, self.origin[0] + 0.5, self.origin[1] + 0.5
        return [(x * scale + left, y * scale + top) for x, y in points]

    def _thickness(self, width: float) -> int:
        return int(width * self.scale + 0.5) or 1
