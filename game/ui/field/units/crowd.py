"""Draws the common units of a crowded fight in one blit. Their plates are whole or gone, and nothing glows or moves."""

import math
from collections.abc import Hashable, Sequence
from functools import partial

import numpy as np

from game.ui.field.units.attachments import draw_attachments
from game.ui.field.units.hulls import CUT_OUT_ANGLES, Skin, can_bake, cut_out_hull, draw_skin
from game.ui.field.units.plates import draw_stripped_edges, wear_of
from game.ui.field.units.unit import draw_signs, outward_form, whole_skin
from game.ui.gfx.batch import SpriteBatch, Stamp
from game.ui.gfx.pen import Pen
from game.ui.gfx.style import Style
from game.view.views import UnitView

MOST_KINDS = 256  # Hulls of any further kind are drawn one by one.
MEGABYTES = 16  # They take under half of that, since only their solid pixels are kept.


class Crowd:
    """A crowd keeps the plain sprites of every kind of unit that it has drawn, for one palette and one scale."""

    def __init__(self) -> None:
        self._kinds: dict[Hashable, int] = {}  # By outward form: a place in `_skins`.
        self._skins: list[Skin] = []
        self._batch = SpriteBatch(partial(_stamp, self._skins), MOST_KINDS * CUT_OUT_ANGLES, MEGABYTES, 0)

    def draw(self, pen: Pen, crowd: Sequence[UnitView], style: Style) -> None:
        self._draw_hulls(pen, crowd, style)
        for unit in crowd:
            if unit.gear.attachments:
                draw_attachments(pen, unit, style.palette)
            if unit.plates.count(0.0) > unit.full_plates.count(0.0):
                draw_stripped_edges(pen, unit, wear_of(unit), style, over_plates=True)
            if unit.muzzles or unit.power_ups.charges or unit.power_ups.shield or unit.mending:
                draw_signs(pen, unit, style)

    def _draw_hulls(self, pen: Pen, crowd: Sequence[UnitView], style: Style) -> None:
        rows: list[float] = []
        for unit in crowd:
            if (kind := self._kinds.get(outward_form(unit))) is None:
                skin = whole_skin(unit, style.palette)
                if len(self._skins) == MOST_KINDS or not can_bake(skin.look, pen.scale):
                    draw_skin(pen, skin, (unit.x, unit.y), unit.angle)
                    continue
                kind = self._kinds[outward_form(unit)] = len(self._skins)
                self._skins.append(skin)
            rows += kind, unit.angle, unit.x, unit.y
        if rows:
            kinds, angles, xs, ys = np.array(rows).reshape(-1, 4).T
            steps = np.rint(angles * (CUT_OUT_ANGLES / math.tau)) % CUT_OUT_ANGLES
            self._batch.draw(pen, (kinds * CUT_OUT_ANGLES + steps).astype(np.intp), xs + 1j * ys)


def _stamp(skins: list[Skin], number: int, scale: float) -> Stamp:
    kind, step = divmod(number, CUT_OUT_ANGLES)
    sprite = cut_out_hull(skins[kind], scale, step)
    return sprite, 1 + 1j - complex(*sprite.size) / 2
