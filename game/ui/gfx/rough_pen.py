"""The pen for what is too faint, or too crowded, for a jagged edge to show."""

from collections.abc import Sequence

from pygame import draw

from game.collision.shapes import Point
from game.ui.gfx.color import Color
from game.ui.gfx.paths import arc
from game.ui.gfx.pen import Pen


class RoughPen(Pen):
    """A rough pen draws the same shapes with jagged edges, in an eighth of the time. Crowded fights use it."""

    def __init__(self, smooth: Pen) -> None:
        super().__init__(smooth.surface, smooth.scale, smooth.origin)

    def line(self, a: Point, b: Point, color: Color, width: float = 2) -> None:
        self.lines((a, b), color, width)

    def _lines(self, pixels: list[Point], color: Color, width: float, closed: bool) -> None:
        if len(pixels) >= 2:
            draw.lines(self.surface, color, closed, [(x + 0.5, y + 0.5) for x, y in pixels], self._thickness(width))

    def outline(self, points: Sequence[Point], color: Color) -> None:
        self.lines(points, color, 1, closed=True)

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
        """Converts points to pixels. pygame drops the fractions, so adding a half makes it round."""
        scale, left, top = self.scale, self.origin[0] + 0.5, self.origin[1] + 0.5
        return [(x * scale + left, y * scale + top) for x, y in points]

    def _thickness(self, width: float) -> int:
        return int(width * self.scale + 0.5) or 1
