"""One unit: its baked hull, the parts that move, and the marks around it."""

import math
from collections.abc import Sequence

from game.collision.shapes import Point
from game.sim.views import UnitView
from game.ui.render.color import WHITE, Color, fade, mix
from game.ui.render.looks import Look, fitted_look, hull_sprite
from game.ui.render.paths import arc, between, place, regular_polygon, toward
from game.ui.render.pen import Pen
from game.ui.render.plates import draw_plain_plates, draw_plates
from game.ui.render.style import Style

RECOIL_TICKS = 9
HIT_FLASH_TICKS = 6
LOW_CORE = 0.35

Pose = tuple[float, float, float]  # x, y, angle


def look_of(unit: UnitView) -> Look:
    return fitted_look(unit.look, unit.half_length, unit.half_width)


def draw_unit(pen: Pen, unit: UnitView, style: Style, ornate: bool = True) -> None:
    palette, look, center = style.palette, look_of(unit), (unit.x, unit.y)
    color = palette.team(unit.team, unit.player)
    if ornate:
        _draw_flames(pen, unit, look, color, style)
    pen.stamp(hull_sprite(look, unit.team, color, unit.phase, pen.scale, unit.angle), center)
    core = toward(center, unit.angle, look.core_x)
    heat = mix(palette.danger, mix(color, WHITE, 0.85), unit.core * 1.6 - 0.4)
    if ornate:
        _draw_rotors(pen, unit, look, color, style.seconds)
        draw_plates(pen, unit, color, palette, style.pulse(2))
        _draw_core(pen, unit, core, look.core_radius, heat)
    else:
        draw_plain_plates(pen, unit, color, palette)
    pen.glow(core, look.core_radius * 3.6, fade(heat, 0.7 if ornate else 1))
    recoil = max(0.0, 1 - unit.since_fired / RECOIL_TICKS) * 3.5 * look.weight
    for gun in look.guns:
        breech, muzzle = place(gun, toward(center, unit.angle, -recoil), unit.angle)
        pen.line(breech, muzzle, mix(color, WHITE, 0.55), look.weight * 1.6)
    if unit.since_hit < HIT_FLASH_TICKS and ornate and not style.calm:
        pen.glow(center, min(unit.half_length * 1.7, 70), fade(WHITE, 0.5 * (1 - unit.since_hit / HIT_FLASH_TICKS)))
    if unit.shield:
        _draw_shield(pen, unit, style)
    if unit.mending:
        _draw_tether(pen, center, unit.mending, style)


def draw_aura(pen: Pen, unit: UnitView, style: Style) -> None:
    """The light that a unit throws on the floor. A player's is the widest."""
    color = style.palette.accent if unit.overdrive else style.palette.team(unit.team, unit.player)
    if unit.player:
        pen.glow((unit.x, unit.y), unit.half_length + 110, fade(color, 0.36))
    else:
        pen.glow((unit.x, unit.y), unit.half_length * 1.5 + 34, fade(color, 0.24))


def draw_trail(pen: Pen, unit: UnitView, poses: Sequence[Pose], style: Style) -> None:
    """Ribbons behind the engines, through the poses of the last half second, newest first."""
    if not poses or math.dist(poses[-1][:2], (unit.x, unit.y)) < 12:
        return
    palette, engines = style.palette, look_of(unit).engines[:2]
    color, strength = palette.team(unit.team, unit.player), 0.8 if unit.player else 0.5
    newer = place(engines, (unit.x, unit.y), unit.angle)
    for age, (x, y, angle) in enumerate(poses):
        left = 1 - age / len(poses)
        older, shade = place(engines, (x, y), angle), mix(palette.floor, color, strength * left * left + 0.06)
        for a, b in zip(newer, older, strict=True):
            pen.line(a, b, shade, 1 + 2 * left)
        newer = older


def draw_player_ring(pen: Pen, unit: UnitView, style: Style, labelled: bool) -> None:
    """Only players wear a ring: one arc for the first and two for the second. It refills with the dash."""
    palette, center = style.palette, (unit.x, unit.y)
    color = palette.team(unit.team, unit.player)
    radius = math.hypot(unit.half_length, unit.half_width) + 9
    shade = mix(color, WHITE, 0.3) if unit.dash_ready >= 1 else fade(color, 0.55)
    if unit.core < LOW_CORE:
        shade = mix(palette.danger, WHITE, 0.4 * style.pulse(2))
    sweep, behind = 2.6 * max(unit.dash_ready, 0.12), unit.angle + math.pi
    spans = [(-sweep, 2 * sweep)] if unit.player == 1 else [(-2.6, sweep * 0.75), (2.6, -sweep * 0.75)]
    for start, span in spans:
        pen.lines(arc(center, radius, behind + start, span), shade, 1.5)
    pen.polygon(place(((radius + 8, 0), (radius - 2, 6), (radius + 1, 0), (radius - 2, -6)), center, unit.angle), WHITE)
    for charge in range(min(unit.charges, 6)):
        pen.circle(
            toward(center, behind + (charge - (min(unit.charges, 6) - 1) / 2) * 0.24, radius + 6),
            2.6,
            palette.accent,
            0,
        )
    if labelled:
        above = unit.y > radius + 30
        pen.text(f"P{unit.player}", (unit.x, unit.y + (radius + 18) * (-1 if above else 1)), 14, color, "center")


def _draw_flames(pen: Pen, unit: UnitView, look: Look, color: Color, style: Style) -> None:
    center = (unit.x, unit.y)
    power = 2.4 if unit.dashing else unit.thrust
    if power > 0.1:
        length = look.weight * power * (11 + 4 * style.pulse(11 + unit.id % 3))
        half = look.weight * 1.7
        for x, y in look.engines:
            flame = place(((x - 3, y - half), (x - 6 - length, y), (x - 3, y + half)), center, unit.angle)
            pen.polygon(flame, mix(color, WHITE, 0.3))
            pen.glow(between(flame[0], flame[1], 0.4), look.weight * 11, fade(color, 0.6))
    if abs(unit.slide) > 0.3:
        y = -math.copysign(unit.half_width + 3, unit.slide)
        for x in (-unit.half_length / 2, unit.half_length / 2):
            a, b = place(((x, y), (x, y - unit.slide * 7)), center, unit.angle)
            pen.line(a, b, fade(color, 0.6), 2)


def _draw_rotors(pen: Pen, unit: UnitView, look: Look, color: Color, seconds: float) -> None:
    shade = mix(color, WHITE, 0.45)
    for local, radius in look.rotors:
        (hub,) = place((local,), (unit.x, unit.y), unit.angle)
        spin = math.copysign(seconds * 110 / (radius + 1) + unit.id, local[1])
        if not local[1]:  # A ring that turns about the core.
            for third in range(3):
                pen.lines(arc(hub, radius, spin / 3 + third * math.tau / 3, 1.1), shade, look.weight)
        elif radius < 7:
            pen.line(toward(hub, spin, radius - 1), toward(hub, spin, 1 - radius), shade, 1.6)
        else:
            for tip in regular_polygon(hub, radius - 1.5, 3, spin):
                pen.line(hub, tip, shade, look.weight)


def _draw_core(pen: Pen, unit: UnitView, center: Point, radius: float, heat: Color) -> None:
    """It shrinks and reddens as it is hurt."""
    radius *= 0.55 + 0.45 * unit.core
    if unit.team == "blue":
        pen.circle(center, radius, heat, 0)
    else:
        pen.polygon(regular_polygon(center, radius * 1.1, 4, unit.angle), heat)


def _draw_shield(pen: Pen, unit: UnitView, style: Style) -> None:
    center, radius = (unit.x, unit.y), math.hypot(unit.half_length, unit.half_width) + 7
    strength = 1.0 if unit.shield > 1 else 0.35 + 0.5 * style.pulse(3)
    pen.glow(center, radius * 1.7, fade(style.palette.good, 0.25 * strength))
    pen.lines(regular_polygon(center, radius, 6, style.seconds), fade(style.palette.good, strength), 2.5, closed=True)


def _draw_tether(pen: Pen, start: Point, end: Point, style: Style) -> None:
    pen.dashed(start, end, fade(style.palette.good, 0.7), 2, 12, style.seconds * 70)
    pen.glow(end, 34, fade(style.palette.good, 0.4))
