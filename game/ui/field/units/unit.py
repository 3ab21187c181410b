"""One unit: its baked hull, the parts that move, and the marks around it."""

import math
from collections.abc import Hashable
from functools import lru_cache

from game.collision.shapes import Point
from game.content.specs import Team
from game.sim.vectors import ahead
from game.ui.field.units.attachments import draw_attachments
from game.ui.field.units.hulls import Skin, can_bake, draw_guns, draw_skin, flame_sprite, skin_of
from game.ui.field.units.looks import Look, fitted_look
from game.ui.field.units.plates import (
    WEAR_STEPS,
    Plate,
    draw_plain_plates,
    draw_stripped_edges,
    plates_of,
    wear_of,
)
from game.ui.field.units.tells import draw_muzzle, draw_tells
from game.ui.gfx.color import WHITE, Color, Palette, fade, mix
from game.ui.gfx.paths import place, regular_polygon
from game.ui.gfx.pen import Pen
from game.ui.gfx.style import Style
from game.view.views import UnitView

RECOIL_TICKS = 9
HIT_FLASH_TICKS = 6
KEPT_SKINS = 4000
INTACT = (WEAR_STEPS,) * 4
WINGMAN: Color = (70, 130, 255)


def look_of(unit: UnitView) -> Look:
    return fitted_look(unit.look, unit.half_length, unit.half_width)


def unit_color(unit: UnitView, palette: Palette) -> Color:
    return _hull_color(look_of(unit), unit.team, unit.player, palette)


@lru_cache(128)
def _hull_color(look: Look, team: Team, player: int, palette: Palette) -> Color:
    """Each enemy kind has a hue of its own, and wingmen a deeper blue than players."""
    if player:
        return palette.team(team, player)
    hue: Color = getattr(palette, look.tint)
    return mix(palette.blue, WINGMAN, 0.45) if team == "blue" else hue


def draw_unit(pen: Pen, unit: UnitView, style: Style) -> None:
    """Draws a unit that stands alone, with all its marks."""
    draw_hull(pen, unit, style, ornate=True)
    if unit.tells and not unit.is_fodder:
        draw_tells(pen, unit, unit.tells, style)


def draw_hull(pen: Pen, unit: UnitView, style: Style, ornate: bool) -> None:
    """Draws a unit without its tells. An `ornate` one also gets flames and moving parts."""
    palette, center = style.palette, (unit.x, unit.y)
    if unit.is_fodder:
        skin = _fodder_skin(unit.look, unit.half_length, unit.half_width, unit.team, palette)
        draw_skin(pen, skin, center, unit.angle)
        return
    wear = wear_of(unit)
    skin, loose_plates = _skin_and_loose_plates(unit, wear, palette, ornate)
    look, color = skin.look, skin.color
    if ornate and can_bake(look, pen.scale):
        _draw_flames(pen, unit, look, color, style)
    if unit.gear.attachments:
        draw_attachments(pen, unit, palette)
    draw_skin(pen, skin, center, unit.angle)
    if ornate:
        _draw_moving_parts(pen, unit, look, color, style)
    elif loose_plates:
        draw_plain_plates(pen, center, unit.angle, look.half_size, loose_plates)
    if 0 in wear:
        draw_stripped_edges(pen, unit, wear, style, over_plates=False)
    if unit.core_is_low:
        pen.glow(ahead(center, unit.angle, look.core_x), look.core_radius * 5, palette.danger)
    draw_signs(pen, unit, style)


def draw_signs(pen: Pen, unit: UnitView, style: Style) -> None:
    """Draws the signs of a gun about to fire, a laser, a shield and a repair. Even a crowd gets these."""
    for muzzle in unit.muzzles:
        draw_muzzle(pen, muzzle, style)
    if unit.power_ups.charges:
        _draw_charges(pen, unit, style)
    if unit.power_ups.shield and not unit.boss:
        _draw_shield(pen, unit, style)
    if unit.mending:
        _draw_tether(pen, (unit.x, unit.y), unit.mending, style)


def outward_form(unit: UnitView) -> Hashable:
    """Returns a cache key that is equal for units that look alike, apart from their wear."""
    return (
        unit.look,
        unit.half_length,
        unit.half_width,
        unit.full_plates,
        unit.gear.mirror,
        unit.gear.ram,
        unit.tells and (unit.tells.fodder, unit.tells.mirrors),
        unit.team,
        unit.player,
    )


def whole_skin(unit: UnitView, palette: Palette) -> Skin:
    """Returns a unit's skin with no wear and no moving parts, which all units of its kind can share."""
    if unit.is_fodder:
        return _fodder_skin(unit.look, unit.half_length, unit.half_width, unit.team, palette)
    return _skin_and_loose_plates(unit, INTACT, palette, ornate=False)[0]


@lru_cache(64)
def _fodder_skin(name: str, half_length: float, half_width: float, team: Team, palette: Palette) -> Skin:
    """Fodder is one small sprite and nothing more, since there may be forty of it."""
    look = fitted_look(name, half_length, half_width)
    return skin_of(look, team, _hull_color(look, team, 0, palette), True, ())


_skins: dict[Hashable, tuple[Skin, tuple[Plate, ...]]] = {}


def _skin_and_loose_plates(
    unit: UnitView, wear: tuple[int, ...], palette: Palette, ornate: bool
) -> tuple[Skin, tuple[Plate, ...]]:
    """Worn plates are baked only into an ornate unit's sprite. Other units share a bare one, and get lines on top."""
    key = (outward_form(unit), wear, palette, ornate)
    if known := _skins.get(key):
        return known
    if len(_skins) > KEPT_SKINS:
        _skins.clear()
    plates = plates_of(unit, wear, look_of(unit).plating, palette)
    baked_in, loose = (plates, ()) if ornate or min(wear) == WEAR_STEPS else ((), plates)
    skin = skin_of(look_of(unit), unit.team, unit_color(unit, palette), not ornate, baked_in)
    return _skins.setdefault(key, (skin, loose))


def draw_aura(pen: Pen, unit: UnitView, style: Style) -> None:
    """Draws the light that a unit throws on the floor. A player's is the widest, and a stalled enemy's is green."""
    color = style.palette.accent if unit.power_ups.overdrive else unit_color(unit, style.palette)
    if unit.player:
        pen.glow((unit.x, unit.y), unit.half_length + 120, fade(color, 0.4))
    elif unit.is_stalled:
        pen.glow((unit.x, unit.y), unit.half_length * 1.5 + 34, fade(style.palette.good, 0.16))
    else:
        pen.glow((unit.x, unit.y), unit.half_length * 1.5 + 34, fade(color, 0.2))


def _draw_charges(pen: Pen, unit: UnitView, style: Style) -> None:
    """Draws an arrowhead at each end of a laser's line, and a pip for each charge."""
    center, color = (unit.x, unit.y), style.palette.laser(unit.team)
    radius, pips = math.hypot(unit.half_length, unit.half_width) + 19, min(unit.power_ups.charges, 6)
    for facing in (unit.angle, unit.angle + math.pi):
        if not style.crowded:
            pen.glow(ahead(center, facing, radius + 4), 24, fade(color, 0.4 + 0.3 * style.pulse(2)))
        pen.polygon(place(((radius, -7), (radius + 13, 0), (radius, 7)), center, facing), mix(color, WHITE, 0.3))
    for pip in range(pips):
        pen.circle(ahead(center, unit.angle + math.pi / 2 + (pip - (pips - 1) / 2) * 0.22, radius - 2), 3, color, 0)


def _draw_flames(pen: Pen, unit: UnitView, look: Look, color: Color, style: Style) -> None:
    center = (unit.x, unit.y)
    power = 2.4 if unit.dashing else unit.thrust
    if power > 0.1:
        length = round(look.weight * power * (5 + 2 * style.pulse(11 + unit.id % 3))) * 2 + 6
        sprite = flame_sprite(color, length, look.weight, pen.scale, unit.angle)
        for middle in place([(x - 2 - length / 2, y) for x, y in look.engines], center, unit.angle):
            pen.stamp(sprite, middle)
    if abs(unit.slide) > 0.3 and unit.player:
        y = -math.copysign(unit.half_width + 3, unit.slide)
        for x in (-unit.half_length / 2, unit.half_length / 2):
            pen.glows(place(((x, y), (x, y - unit.slide * 4)), center, unit.angle), 6, fade(color, 0.6))


def _draw_rotors(pen: Pen, unit: UnitView, look: Look, color: Color, seconds: float) -> None:
    shade = fade(color, 0.7)
    for local, radius in look.rotors:
        (hub,) = place((local,), (unit.x, unit.y), unit.angle)
        spin = math.copysign(seconds * 110 / (radius + 1) + unit.id, local[1])
        if not local[1]:  # A ring that turns about the core.
            for third in range(3):
                pen.arc(hub, radius, spin / 3 + third * math.tau / 3, 1.1, color, look.weight * 0.8)
        elif radius < 7:
            pen.line(ahead(hub, spin, radius - 1), ahead(hub, spin, 1 - radius), shade, 1.6)
        else:
            for tip in regular_polygon(hub, radius - 1.5, 3, spin):
                pen.line(hub, tip, shade, look.weight)


def _draw_moving_parts(pen: Pen, unit: UnitView, look: Look, color: Color, style: Style) -> None:
    center = (unit.x, unit.y)
    recoil = max(0.0, 1 - unit.since_fired / RECOIL_TICKS) * 3.5 * look.weight
    draw_guns(pen, look, ahead(center, unit.angle, -recoil), unit.angle, color)
    _draw_rotors(pen, unit, look, color, 0.0 if unit.is_stalled else style.seconds)
    # The core shrinks and reddens as it is hurt.
    core = ahead(center, unit.angle, look.core_x)
    heat = mix(style.palette.danger, color, round(unit.core * 4) / 2 - 0.5)
    pen.circle(core, look.core_radius * (0.45 + 0.3 * unit.core), mix(heat, WHITE, 0.6 * unit.core), 0)
    # A common enemy is scratched all the time in a late round, so only the sparks of a hit show on it.
    if unit.since_hit < HIT_FLASH_TICKS and not (style.calm or unit.tells):
        pen.glow(center, min(unit.half_length * 1.7, 70), fade(WHITE, 0.5 * (1 - unit.since_hit / HIT_FLASH_TICKS)))


def _draw_shield(pen: Pen, unit: UnitView, style: Style) -> None:
    center, radius = (unit.x, unit.y), math.hypot(unit.half_length, unit.half_width) * 1.16 + 11
    strength = 1.0 if unit.power_ups.shield > 1 else 0.35 + 0.5 * style.pulse(3)
    pen.glow(center, radius * 1.7, fade(style.palette.text, 0.2 * strength))
    pen.lines(regular_polygon(center, radius, 6, style.seconds), fade(style.palette.text, strength), 2.5, closed=True)


def _draw_tether(pen: Pen, start: Point, end: Point, style: Style) -> None:
    pen.dashed(start, end, fade(style.palette.rose, 0.7), 2, 12, style.seconds * 70)
    pen.glow(end, 34, fade(style.palette.rose, 0.4))
