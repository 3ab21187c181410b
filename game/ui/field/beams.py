"""Beams, and the warnings that foretell a hit."""

import math
from bisect import bisect_left
from itertools import pairwise

from pygame import Surface

from game.collision.shapes import Point
from game.content.specs import Team
from game.sim.vectors import ahead, bearing, between
from game.ui.field.devices import family_color
from game.ui.gfx.color import WHITE, Color, Palette, fade, mix
from game.ui.gfx.paths import place, regular_polygon
from game.ui.gfx.pen import Pen
from game.ui.gfx.sprites import baked, neon, tinted
from game.ui.gfx.style import Style
from game.view.views import BeamView, LaneView, WarningView

BURST_RADIUS = 70
CHEVRON_ANGLES = 64


def draw_beam(pen: Pen, beam: BeamView, style: Style, family: str = "") -> None:
    """Draws a beam. It is cut lengthwise into lanes that walls stop separately, and exactly those are coloured."""
    if family:
        _draw_clear_beam(pen, beam, family_color(family, style.palette), style)
        return
    color, whitest = style.palette.laser(beam.team), 0.6 if style.calm else 1.0
    heart = (0.72 + 0.16 * style.pulse(9)) * min(1.0, (1.1 - beam.progress) * 6)
    layers = 1 if style.plain else min(5, 2 + int(beam.half_width * pen.scale / 5))
    if not style.plain:
        for lane in beam.lanes:
            # Lanes side by side share the halo, and a sliver has next to none.
            share = (lane.high - lane.low) / (2 * beam.half_width)
            _glow_along(pen, *_middle(lane), lane.high - lane.low + 34, fade(color, 0.58 * share))
    for lane in beam.lanes:
        pen.fill(lane.outline, color)
    for lane in beam.lanes:  # Smoothing is slow, so the edges between lanes go without.
        for offset in (lane.low, lane.high):
            if math.isclose(abs(offset), beam.half_width, abs_tol=0.01):
                pen.line(*_ray(lane, offset), color, 1 / pen.scale)
    for layer in range(1, layers + 1):
        shade = mix(color, WHITE, (layer / layers) ** 1.5 * whitest)
        half_width = beam.half_width * heart * (1 - 0.6 * layer / layers)
        for lane in beam.lanes:
            if (low := max(lane.low, -half_width)) < (high := min(lane.high, half_width)):
                pen.fill([*_ray(lane, low), *_ray(lane, high)[::-1]], shade)
    if not style.plain:
        for lane in beam.lanes:
            _draw_filaments(pen, lane, beam.half_width, mix(color, WHITE, 0.7), style.seconds)
    _draw_flare(pen, beam.path[0], 2 * beam.half_width, 1.0, color, style)
    for lane in beam.lanes:
        width = lane.high - lane.low
        _draw_flare(pen, _middle(lane)[1], width, math.sqrt(width / (2 * beam.half_width)), color, style)


def _draw_clear_beam(pen: Pen, beam: BeamView, color: Color, style: Style) -> None:
    """Draws a beam of a player's build as an outline, because many wide, solid ones would hide the fight."""
    strength = min(1.0, (1.1 - beam.progress) * 6)
    for lane in beam.lanes:
        width, (start, end) = lane.high - lane.low, _middle(lane)
        if not style.plain:
            _glow_along(pen, start, end, width / 2 + 16, fade(color, 0.45 * width / (2 * beam.half_width)))
        pen.outline(lane.outline, fade(color, 0.75))
        if lane.low <= 0 < lane.high:
            pen.line(*_ray(lane, 0), mix(color, WHITE, 0.5), 1 + strength * (beam.half_width / 3 + style.pulse(9)))
        pen.glow(end, width + 14, fade(color, 0.6))


def _ray(lane: LaneView, offset: float) -> tuple[Point, Point]:
    """Returns the ends of the line along a lane that lies `offset` to the right of the beam's centre."""
    low_start, low_end, high_end, high_start = lane.outline
    share = (offset - lane.low) / (lane.high - lane.low or 1)  # Packing may round a sliver to no width at all.
    return between(low_start, high_start, share), between(low_end, high_end, share)


def _middle(lane: LaneView) -> tuple[Point, Point]:
    return _ray(lane, (lane.low + lane.high) / 2)


def _draw_flare(pen: Pen, at: Point, width: float, strength: float, color: Color, style: Style) -> None:
    pen.glow(at, width * 1.5 + 16, fade(WHITE, strength))
    if not style.crowded:
        pen.glow(at, (width + (14 if style.plain else 34)) * 1.7, fade(color, 0.8 * strength))
        pen.glow(at, width + 10 + 8 * style.pulse(7), fade(WHITE, strength))


def _draw_filaments(pen: Pen, lane: LaneView, half_width: float, color: Color, seconds: float) -> None:
    """Streaks that race along a beam's edges, away from its emitter."""
    for edge, offset in enumerate((-0.8 * half_width, 0.8 * half_width)):
        if lane.low <= offset < lane.high:
            a, b = _ray(lane, offset)
            length = math.dist(a, b)
            for i in range(edge, int(length / 70), 2):
                tail = (i * 113 + seconds * 1300) % length
                head = min(tail + 20 + i % 3 * 16, length)
                pen.line(between(a, b, tail / length), between(a, b, head / length), color, 1.5)


def warning_color(team: Team, palette: Palette) -> Color:
    """The red is lightened, as it looks dark to a player who sees no colour."""
    return mix(palette.danger, WHITE, 0.4) if team == "red" else palette.blue


def draw_warning(pen: Pen, warning: WarningView, style: Style) -> None:
    """Draws the warning of an attack that is about to come: a burst, a ram, a launch, a shot or a beam."""
    palette, start = style.palette, warning.path[0]
    color = warning_color(warning.team, palette)
    if warning.kind == "burst":
        pen.glow(start, BURST_RADIUS, fade(color, 0.3 + 0.5 * warning.progress))
        pen.circle(start, 16 + (BURST_RADIUS - 16) * (1 - warning.progress), color, 2.5)
        for tip in regular_polygon(start, BURST_RADIUS, 8):
            pen.line(between(start, tip, 0.75), tip, color, 2.5)
    elif warning.kind == "ram":
        _draw_charge_lane(pen, warning, color, style)
    elif warning.kind == "launch":
        _draw_launch(pen, warning, color)
    elif warning.kind == "shot":
        _draw_sight(pen, warning, color, style)
        pen.circle(warning.path[-1], 5 + 16 * (1 - warning.progress), color, 2)
    elif warning.progress < 1:
        color = mix(palette.laser(warning.team), WHITE, 0.2)
        _draw_sight(pen, warning, color, style)
        _draw_gathering(pen, start, warning.progress, color)


def draw_armed(pen: Pen, warning: WarningView, style: Style) -> None:
    """Draws the line of a laser that someone else can fire at any moment."""
    color = mix(style.palette.laser(warning.team), WHITE, 0.1)
    for a, b in pairwise(warning.path):
        pen.dashed(a, b, color, 1.5, 30)


def draw_strip(pen: Pen, beam: BeamView, style: Style) -> None:
    """Draws a beam for the kill-cam's diagram: only the area that can hit, and clear enough to see through."""
    color = style.palette.laser(beam.team)
    for lane in beam.lanes:
        pen.polygon(lane.outline, color, 0.5)
        pen.lines(lane.outline, mix(color, WHITE, 0.3), 0.8, closed=True)


def _glow_along(pen: Pen, a: Point, b: Point, radius: float, color: Color) -> None:
    count = max(1, round(math.dist(a, b) / (radius * 0.55)))
    (x, y), dx, dy = between(a, b, 0.5 / count), (b[0] - a[0]) / count, (b[1] - a[1]) / count
    pen.glows([(x + dx * i, y + dy * i) for i in range(count)], radius, color)


def _draw_sight(pen: Pen, warning: WarningView, color: Color, style: Style) -> None:
    """Draws the line of an attack, dashed while it follows its target and solid once it has locked."""
    for a, b in pairwise(warning.path):
        if warning.locked:
            if not style.crowded:
                _glow_along(pen, a, b, 20, fade(color, 0.2))
            pen.line(a, b, mix(color, WHITE, 0.2 + 0.4 * style.pulse(3)), 2.5)
        else:
            pen.dashed(a, b, fade(color, 0.88 + 0.12 * warning.progress), 2, 26, style.seconds * 160)


def _draw_launch(pen: Pen, warning: WarningView, color: Color) -> None:
    """A bay lights up, and chevrons run out of it."""
    bay, end = warning.path
    step = round(bearing(bay, end) / math.tau * CHEVRON_ANGLES) % CHEVRON_ANGLES
    pen.glow(bay, 24 + 36 * warning.progress, color)
    spots = [between(bay, end, share) for share in (0.3, 0.65, 1.0)[: 1 + int(warning.progress * 3)]]
    pen.stamps(_chevron(color, 3, pen.scale, step), spots)


def _draw_gathering(pen: Pen, emitter: Point, progress: float, color: Color) -> None:
    """Lights falls into the emitter, and a ring closes on it at the moment of firing."""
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
    lit, unlit = mix(color, WHITE, 0.3 * warning.locked), mix(style.palette.floor, color, 0.85)
    step = round(angle / math.tau * CHEVRON_ANGLES) % CHEVRON_ANGLES
    distances = range(39, int(length) - 5, 36)
    spots = place([(distance, 0) for distance in distances], start, angle)
    lit_count = len(spots) if warning.locked else bisect_left(distances, length * warning.progress)
    for some, shade, width in ((spots[:lit_count], lit, 3), (spots[lit_count:], unlit, 1.5)):
        if some:
            pen.stamps(_chevron(shade, width, pen.scale, step), some)


@baked(1)
def _chevron(color: Color, width: float, scale: float, step: int) -> Surface:
    return tinted(_white_chevron(width, scale, step), color)


@baked(1.25)
def _white_chevron(width: float, scale: float, step: int) -> Surface:
    half = 4 * math.ceil(18 * scale / 4)
    stroke = place(((-5, -14), (5, 0), (-5, 14)), (half, half), step * math.tau / CHEVRON_ANGLES, scale)
    return neon([tuple(stroke)], (2 * half, 2 * half), width * scale, 2 * scale)
