"""Beams, and the lines that foretell a hit: warnings and a player's aim."""

import math
from itertools import pairwise

import pygame
from pygame import Surface

from game.collision.shapes import Point
from game.sim.vectors import ahead, bearing, between
from game.sim.views import AimView, BeamView, WarningView
from game.ui.render.color import WHITE, Color, fade, mix
from game.ui.render.paths import place, regular_polygon, spaced, strip
from game.ui.render.pen import Pen
from game.ui.render.sprites import baked, neon, tinted
from game.ui.render.style import Style

BURST_RADIUS = 70
AIM_SPACING = 15
CHEVRON_ANGLES = 64


def draw_beam(pen: Pen, beam: BeamView, style: Style) -> None:
    """The coloured band is exactly as wide as the strip that hits; only its white heart throbs."""
    color, width = style.palette.laser(beam.team), beam.half_width * 2
    halo = beam.half_width * 2 + (14 if style.plain else 34)
    heart = (0.72 + 0.16 * style.pulse(9)) * min(1.0, (1.1 - beam.progress) * 6)
    layers = 1 if style.plain else min(5, 2 + int(width * pen.scale / 10))
    for a, b in pairwise(beam.path):
        if style.plain:
            pen.band(a, b, color, width)
        else:
            _glow_along(pen, a, b, halo, fade(color, 0.58))
            pen.line(a, b, color, width)
        for layer in range(1, layers + 1):
            whiteness = (layer / layers) ** 1.5 * (0.6 if style.calm else 1)
            pen.band(a, b, mix(color, WHITE, whiteness), width * heart * (1 - 0.6 * layer / layers))
        if not style.plain:
            _draw_filaments(pen, a, b, beam.half_width, mix(color, WHITE, 0.7), style.seconds)
    pen.glows(beam.path, halo * 1.7, fade(color, 0.8))
    pen.glows(beam.path, width * 1.5 + 16, WHITE)
    pen.glows(beam.path, width + 10 + 8 * style.pulse(7), WHITE)


def _draw_filaments(pen: Pen, a: Point, b: Point, half_width: float, color: Color, seconds: float) -> None:
    """Streaks that race along a beam's edges, away from its emitter."""
    length, angle = math.dist(a, b), bearing(a, b)
    for i in range(int(length / 70)):
        start = (i * 113 + seconds * 1300) % length
        y = half_width * (0.8 if i % 2 else -0.8)
        tail, head = place(((start, y), (min(start + 20 + i % 3 * 16, length), y)), a, angle)
        pen.line(tail, head, color, 1.5)


def draw_wedges(pen: Pen, warning: WarningView, style: Style) -> None:
    color = style.palette.laser(warning.team)
    for wedge in warning.wedges:
        pen.hatch(wedge, fade(color, 0.3), 24 if style.plain else 7)
        edge = mix(style.palette.floor, color, 0.75)
        if style.plain:
            pygame.draw.lines(pen.surface, edge, False, pen.pixels(wedge), round(pen.scale) or 1)
        else:
            pen.lines(wedge, edge, 1.1)


def draw_warning(pen: Pen, warning: WarningView, style: Style) -> None:
    palette, start = style.palette, warning.path[0]
    color = mix(palette.danger, WHITE, 0.4) if warning.team == "red" else palette.blue  # Pure red is dark in grey.
    if warning.kind == "burst":
        pen.glow(start, BURST_RADIUS, fade(color, 0.3 + 0.5 * warning.progress))
        pen.circle(start, 16 + (BURST_RADIUS - 16) * (1 - warning.progress), color, 2.5)
        for tip in regular_polygon(start, BURST_RADIUS, 8):
            pen.line(between(start, tip, 0.75), tip, color, 2.5)
    elif warning.kind == "ram":
        _draw_charge_lane(pen, warning, color, style)
    elif warning.kind == "shot":
        _draw_sight(pen, warning, color, style)
        pen.circle(warning.path[-1], 5 + 16 * (1 - warning.progress), color, 2)
    elif warning.progress < 1:
        color = palette.laser(warning.team)
        _draw_sight(pen, warning, color, style)
        _draw_gathering(pen, start, warning.progress, color)


def draw_armed(pen: Pen, warning: WarningView, own: bool, style: Style) -> None:
    """The line of a laser that can fire at any moment. It is no threat to the player who holds it."""
    color = mix(style.palette.floor, style.palette.laser(warning.team), 0.45 if own else 0.9)
    for a, b in pairwise(warning.path):
        pen.dashed(a, b, color, 1.5, 30)


def draw_aim(pen: Pen, aim: AimView, color: Color, style: Style) -> None:
    """Dots, which no grid line has, up to a crossbar, or a diamond if the shot would hit."""
    turn = aim.path.index(aim.bounce) if aim.bounce in aim.path else len(aim.path)
    strength, end = 1.0 if aim.on_target else 0.8, aim.path[-1]
    pen.dots(spaced(aim.path[: turn + 1], AIM_SPACING), 1.7, fade(color, strength))
    pen.dots(spaced(aim.path[turn:], AIM_SPACING), 1.7, fade(color, strength * 0.6))
    if aim.bounce:
        pen.circle(aim.bounce, 4, fade(color, 0.8), 1.5)
    if aim.on_target:
        pen.lines(regular_polygon(end, 10, 4), mix(color, WHITE, 0.6), 2.4, closed=True)
    else:
        pen.lines(place(((-3, -8), (-3, 8)), end, bearing(aim.path[-2:][0], end)), color, 2.4)


def draw_strip(pen: Pen, beam: BeamView, style: Style) -> None:
    """A beam as a diagram: only what can hit, and clear enough to see through."""
    color = style.palette.laser(beam.team)
    for a, b in pairwise(beam.path):
        corners = strip(a, b, beam.half_width)
        pen.polygon(corners, color, 0.5)
        pen.lines(corners, mix(color, WHITE, 0.3), 0.8, closed=True)


def _glow_along(pen: Pen, a: Point, b: Point, radius: float, color: Color) -> None:
    count = max(1, round(math.dist(a, b) / (radius * 0.55)))
    pen.glows([between(a, b, (i + 0.5) / count) for i in range(count)], radius, color)


def _draw_sight(pen: Pen, warning: WarningView, color: Color, style: Style) -> None:
    """Dashed while it tracks, and solid once it has locked."""
    for a, b in pairwise(warning.path):
        if warning.locked:
            _glow_along(pen, a, b, 20, fade(color, 0.2))
            pen.line(a, b, mix(color, WHITE, 0.2 + 0.4 * style.pulse(3)), 2.5)
        else:
            pen.dashed(a, b, fade(color, 0.7 + 0.3 * warning.progress), 2, 26, style.seconds * 160)


def _draw_gathering(pen: Pen, emitter: Point, progress: float, color: Color) -> None:
    """Light falls into the emitter, and a ring closes on it at the moment of firing."""
    pen.glow(emitter, 24 + 56 * progress, color)
    for ray in range(9):
        distance = 8 + 52 * (1 - (progress * 3 + ray * 0.37) % 1)
        angle = ray * 2.4
        pen.line(ahead(emitter, angle, distance), ahead(emitter, angle, distance * 0.72), mix(color, WHITE, 0.4), 2)
    for third in range(3):
        pen.arc(emitter, 8 + 40 * (1 - progress), progress * 5 + third * math.tau / 3, 1.4, color, 2)
    pen.circle(emitter, 2 + 6 * progress, WHITE, 0)


def _draw_charge_lane(pen: Pen, warning: WarningView, color: Color, style: Style) -> None:
    start, end = warning.path[0], warning.path[-1]
    length, angle = math.dist(start, end), bearing(start, end)
    lit, unlit = mix(color, WHITE, 0.3 * warning.locked), mix(style.palette.floor, color, 0.7)
    step = round(angle / math.tau * CHEVRON_ANGLES)
    bold, faint = _chevron(lit, 3, pen.scale, step), _chevron(unlit, 1.5, pen.scale, step)
    for distance in range(39, int(length) - 5, 36):
        is_lit = warning.locked or distance < length * warning.progress
        pen.stamp(bold if is_lit else faint, ahead(start, angle, distance))


@baked(2)
def _chevron(color: Color, width: float, scale: float, step: int) -> Surface:
    half = 4 * math.ceil(18 * scale / 4)
    stroke = place(((-5, -14), (5, 0), (-5, 14)), (half, half), step * math.tau / CHEVRON_ANGLES, scale)
    return tinted(neon([tuple(stroke)], (2 * half, 2 * half), width * scale, 2 * scale), color)
