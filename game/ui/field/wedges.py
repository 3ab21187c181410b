"""The floor that locked beams can still reach. A side's wedges are one hatched shape, so safe floor is plain to see."""

from collections.abc import Sequence

import numpy as np
import pygame

from game.ui.gfx.color import fade, mix
from game.ui.gfx.hatching import Hatching, Pixels
from game.ui.gfx.paths import as_points
from game.ui.gfx.pen import Pen
from game.ui.gfx.style import Style
from game.view.views import WarningView

SPACING, PLAIN_SPACING = 7, 20
_CUTS = np.linspace(0, 1, 13)  # An edge is drawn or left out in pieces, which end at these shares of it.
_FEW = 3  # Up to this many outlines are no tangle, and are drawn whole.


def draw_wedges(pen: Pen, warnings: Sequence[WarningView], style: Style) -> None:
    spacing, thickness = PLAIN_SPACING if style.plain else SPACING, int(1.1 * pen.scale + 0.5) or 1
    line = pygame.draw.line if style.plain else pygame.draw.aaline
    for team in ("blue", "red"):
        if not (outlines := [wedge for warning in warnings if warning.team == team for wedge in warning.wedges]):
            continue
        color, hatching = style.palette.laser(team), Hatching(pen, outlines, spacing)
        hatching.draw(fade(color, 0.4))
        edge = mix(style.palette.floor, color, 0.75)
        tails, heads = (
            _shore(hatching, spacing * pen.scale) if len(outlines) > _FEW else (hatching.tails, hatching.heads)
        )
        for tail, head in zip(as_points(tails), as_points(heads), strict=True):
            line(pen.surface, edge, tail, head, thickness)


def _shore(hatching: Hatching, gap: float) -> tuple[Pixels, Pixels]:
    """The pieces of edges that have safe floor within `gap` pixels. Those deep inside other wedges tell nothing."""
    tails, heads = hatching.tails[::2], hatching.heads[::2]  # Every other edge of an outline lies along a wall.
    spans = heads - tails
    cuts = tails[:, None] + spans[:, None] * _CUTS
    beside = (spans * (1j * gap / (abs(spans) + 1e-9)))[:, None]
    ashore = ~(hatching.covers(cuts + beside) & hatching.covers(cuts - beside))
    shown = np.zeros((len(cuts), len(_CUTS) + 1), dtype=bool)
    shown[:, 1:-1] = ashore[:, :-1] & ashore[:, 1:]
    # Pieces that follow one another are joined into one line.
    return cuts[shown[:, 1:] & ~shown[:, :-1]], cuts[shown[:, :-1] & ~shown[:, 1:]]
