"""Shades the floor that locked beams can still sweep, so that the safe floor is plain to see.

The area that one beam can reach is a wedge. All of a team's wedges are hatched as one shape.
"""

from typing import NamedTuple, get_args

import numpy as np
import pygame

from game.collision.shapes import Point
from game.content.specs import Team
from game.ui.gfx.color import fade, mix
from game.ui.gfx.hatching import Hatching, Pixels
from game.ui.gfx.paths import as_points
from game.ui.gfx.pen import Pen
from game.ui.gfx.style import Style
from game.view.views import Snapshot, WarningView
from game.view.wedge import Outline

SPACING, PLAIN_SPACING = 7, 20
CROWD_TICKS = 4  # For how long a shape is kept in a crowd.
_CUTS = np.linspace(0, 1, 13)  # An edge is drawn or left out in pieces, which end at these shares of it.
_FEW = 3  # Up to this many outlines are no tangle, and are drawn whole.


class _HatchedArea(NamedTuple):
    """A side's wedges, ready to draw."""

    cache_key: object  # All that it was made for, apart from the outlines.
    outlines: list[Outline]
    tick: int
    hatching: Hatching
    edges: list[tuple[Point, Point]]  # Those that are shown, in pixels.


class Wedges:
    """Draws the wedges. A locked wedge only shrinks, so in a crowd it is safe to reuse a slightly old shape."""

    def __init__(self) -> None:
        self._shapes: dict[Team, _HatchedArea] = {}

    def draw(self, camera: Pen, shaken: Pen, now: Snapshot, style: Style) -> None:
        line, thickness = pygame.draw.line if style.plain else pygame.draw.aaline, int(1.1 * camera.scale + 0.5) or 1
        dx, dy = shaken.origin[0] - camera.origin[0], shaken.origin[1] - camera.origin[1]
        for team in get_args(Team):
            if warnings := [warning for warning in now.warnings if warning.team == team and warning.wedges]:
                shape = self._shapes[team] = _shape(self._shapes.get(team), camera, warnings, now.tick, style)
                color = style.palette.laser(team)
                shape.hatching.draw(shaken, fade(color, 0.4))
                edge = mix(style.palette.floor, color, 0.75)
                for (x, y), (end_x, end_y) in shape.edges:
                    line(shaken.surface, edge, (x + dx, y + dy), (end_x + dx, end_y + dy), thickness)


def _shape(
    last: _HatchedArea | None, camera: Pen, warnings: list[WarningView], tick: int, style: Style
) -> _HatchedArea:
    spacing = PLAIN_SPACING if style.plain else SPACING
    cache_key = (camera.surface.size, camera.scale, camera.origin, spacing, [warning.unit for warning in warnings])
    outlines = [wedge for warning in warnings for wedge in warning.wedges]
    if last and last.cache_key == cache_key:
        is_recent = style.crowded and 0 <= tick - last.tick < CROWD_TICKS
        if is_recent or last.outlines == outlines:
            return last
    hatching = Hatching(camera, outlines, spacing)
    gap = spacing * camera.scale
    tails, heads = _outer_edges(hatching, gap) if len(outlines) > _FEW else (hatching.tails, hatching.heads)
    return _HatchedArea(cache_key, outlines, tick, hatching, list(zip(as_points(tails), as_points(heads), strict=True)))


def _outer_edges(hatching: Hatching, gap: float) -> tuple[Pixels, Pixels]:
    """Returns the parts of edges that have safe floor within `gap` pixels. Edges inside other wedges are clutter."""
    tails, heads = hatching.tails[::2], hatching.heads[::2]  # Every other edge of an outline lies along a wall.
    spans = heads - tails
    cuts = tails[:, None] + spans[:, None] * _CUTS
    beside = (spans * (1j * gap / (abs(spans) + 1e-9)))[:, None]
    beside_safety = ~(hatching.covers(cuts + beside) & hatching.covers(cuts - beside))
    shown = np.zeros((len(cuts), len(_CUTS) + 1), dtype=bool)
    shown[:, 1:-1] = beside_safety[:, :-1] & beside_safety[:, 1:]
    # Pieces that follow one another are joined into one line.
    return cuts[shown[:, 1:] & ~shown[:, :-1]], cuts[shown[:, :-1] & ~shown[:, 1:]]
