"""How plated hulls come apart: a plate, or all of it."""

from functools import partial

from game.sim.events import PlateBroke
from game.sim.vectors import between
from game.ui.effects.decor import Decor
from game.ui.effects.particles import BOSS_DEATH_SECONDS, DyingBoss
from game.ui.field.units.hulls import skin_of
from game.ui.field.units.unit import look_of, unit_color
from game.ui.gfx.color import WHITE, mix
from game.ui.gfx.paths import box_corners, place
from game.view.views import UnitView


def break_plate(decor: Decor, event: PlateBroke, unit: UnitView | None) -> None:
    a, b = event.ends
    middle, color = between(a, b, 0.5), mix(decor.palette.team(event.team), WHITE, 0.4)
    for half in ((between(a, b, 0.12), middle), (middle, between(a, b, 0.88))):
        decor.throw(half, (unit.x, unit.y) if unit else middle, color, 3.5)
    decor.sparks.burst(middle, 12, 330, 0.5, WHITE)


def destroy(decor: Decor, unit: UnitView) -> None:
    center, color, look = (unit.x, unit.y), unit_color(unit, decor.palette), look_of(unit)
    corners = box_corners(center, unit.half_length * 0.8, unit.half_width * 0.8, unit.angle)
    for side, armor in enumerate(unit.plates):
        if armor:
            decor.throw((corners[side], corners[(side + 1) % 4]), center, color, 3)
    if not unit.boss:
        _shatter(decor, unit)
        return
    # A boss comes apart in stages: its plates, then blasts all over it, and last the hull itself.
    skin = skin_of(look, unit.team, color, True, ())
    decor.dying_bosses.append(DyingBoss(*center, BOSS_DEATH_SECONDS, skin=skin, angle=unit.angle))
    for step in range(7):
        point = between(center, decor.somewhere_on(unit), 1.4)
        decor.after(BOSS_DEATH_SECONDS * step / 8, partial(decor.blast, point, 13, color))
    decor.after(BOSS_DEATH_SECONDS, partial(_shatter, decor, unit))


def _shatter(decor: Decor, unit: UnitView) -> None:
    center, color, look = (unit.x, unit.y), unit_color(unit, decor.palette), look_of(unit)
    outline = place((*look.body, look.body[0]), center, unit.angle)
    pieces = [outline[start : start + 4] for start in range(0, len(look.body), 3)]
    if unit.boss:  # It splits into solid wedges.
        pieces = [[center, *piece, center] for piece in pieces]
    for piece in pieces + [place((*part, part[0]), center, unit.angle) for part in look.pods]:
        decor.throw(tuple(piece), center, mix(color, WHITE, 0.3), look.weight * 1.2, heavy=bool(unit.boss))
    decor.blast(center, unit.half_length * (2 if unit.player else 1.4 if unit.boss else 1), color)
