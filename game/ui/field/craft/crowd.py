"""The common units of a crowd, as cut-outs in one blit. A plate is whole or gone, and nothing glows or moves."""

import math
from collections.abc import Sequence

from game.ui.field.craft.fittings import draw_fittings
from game.ui.field.craft.hulls import CUT_OUT_ANGLES, LARGEST_BAKED, cut_out_hull, draw_livery
from game.ui.field.craft.plates import draw_stripped_edges, wear_of
from game.ui.field.craft.tells import draw_tells
from game.ui.field.craft.units import draw_signs, whole_livery
from game.ui.gfx.pen import Pen
from game.ui.gfx.style import Style
from game.view.views import UnitView


def draw_crowd(pen: Pen, crowd: Sequence[UnitView], style: Style) -> None:
    _draw_hulls(pen, crowd, style)
    for unit in crowd:
        if unit.fittings:
            draw_fittings(pen, unit, style.palette)
        if unit.plates.count(0.0) > unit.full_plates.count(0.0):
            draw_stripped_edges(pen, unit, wear_of(unit), style, over_plates=True)
        if unit.tells and unit.tells.elite:  # Arrows at every other unit's weak side would only be clutter.
            draw_tells(pen, unit, unit.tells, style)
        if unit.muzzles or unit.charges or unit.shield or unit.mending:
            draw_signs(pen, unit, style)


def _draw_hulls(pen: Pen, crowd: Sequence[UnitView], style: Style) -> None:
    scale, left, top = pen.scale, pen.origin[0] + 1, pen.origin[1] + 1
    largest, stamps = LARGEST_BAKED / scale, []
    for unit in crowd:
        livery = whole_livery(unit, style.palette)
        if unit.half_length > largest or unit.half_width > largest:
            draw_livery(pen, livery, (unit.x, unit.y), unit.angle)
            continue
        sprite = cut_out_hull(livery, scale, round(unit.angle / math.tau * CUT_OUT_ANGLES) % CUT_OUT_ANGLES)
        width, height = sprite.size
        stamps.append((sprite, (unit.x * scale + left - width / 2, unit.y * scale + top - height / 2)))
    pen.surface.fblits(stamps)
