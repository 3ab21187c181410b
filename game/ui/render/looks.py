"""The silhouettes of assets/looks.toml, and the sprites of their parts that do not move."""

import math
from functools import cache, lru_cache

import pygame
from msgspec import Struct
from pygame import Surface

from game.collision.shapes import Point
from game.sim.specs import Team
from game.storage.assets import ASSETS
from game.storage.reading import read_toml
from game.ui.render.color import WHITE, Color, fade, mix
from game.ui.render.paths import Stroke, box_corners, parse_strokes
from game.ui.render.pen import Pen
from game.ui.render.sprites import baked, blurred, turned

FALLBACK_LOOK = "scout"
GLOW_REACH = 9.0
STRIPE_SPACING = 5.5


class _Drawing(Struct, forbid_unknown_fields=True):
    size: tuple[float, float]
    body: str
    core: tuple[float, float]
    pods: str = ""
    sheds: tuple[str, ...] = ()
    lines: str = ""
    lights: str = ""
    guns: str = ""
    rotors: tuple[tuple[float, float, float], ...] = ()
    engines: tuple[tuple[float, float], ...] = ()


class Look(Struct, frozen=True, eq=False):
    """A drawing with both its halves, fitted to one hit box."""

    half_size: Point
    body: Stroke
    pods: tuple[Stroke, ...]
    sheds: tuple[tuple[Stroke, ...], ...]  # What a boss loses as it leaves each phase.
    lines: tuple[Stroke, ...]
    lights: tuple[Stroke, ...]
    guns: tuple[Stroke, ...]
    rotors: tuple[tuple[Point, float], ...]
    engines: tuple[Point, ...]
    core_x: float
    core_radius: float
    weight: float  # The width of its outline.


@cache
def load_drawings() -> dict[str, _Drawing]:
    return read_toml(ASSETS / "looks.toml", dict[str, _Drawing])


@lru_cache(128)
def fitted_look(name: str, half_length: float, half_width: float) -> Look:
    drawings = load_drawings()
    drawing = drawings.get(name, drawings[FALLBACK_LOOK])
    along, across = 2 * half_length / drawing.size[0], 2 * half_width / drawing.size[1]
    scale = min(along, across)

    def fit(stroke: Stroke, side: int) -> Stroke:
        return tuple((x * along, y * across * side) for x, y in stroke)

    def pair(stroke: Stroke) -> list[Stroke]:
        return [fit(stroke, 1), fit(stroke, -1)] if any(y for _, y in stroke) else [fit(stroke, 1)]

    def pairs(notation: str) -> tuple[Stroke, ...]:
        return tuple(half for stroke in parse_strokes(notation) for half in pair(stroke))

    (body,) = parse_strokes(drawing.body)
    return Look(
        half_size=(half_length, half_width),
        body=fit(body, 1) + fit(body, -1)[-2:0:-1],
        pods=pairs(drawing.pods),
        sheds=tuple(pairs(shed) for shed in drawing.sheds),
        lines=pairs(drawing.lines),
        lights=pairs(drawing.lights),
        guns=pairs(drawing.guns),
        rotors=tuple((hub, radius * scale) for x, y, radius in drawing.rotors for (hub,) in pair(((x, y),))),
        engines=tuple(nozzle for engine in drawing.engines for (nozzle,) in pair((engine,))),
        core_x=drawing.core[0] * along,
        core_radius=drawing.core[1] * scale,
        weight=1.2 + half_length / 60,
    )


def hull_sprite(look: Look, team: Team, color: Color, phase: int, scale: float, angle: float) -> Surface:
    """Longer hulls get more angles, so that no tip is ever more than about a pixel out."""
    steps = 120 if look.half_size[0] * scale < 40 else 360
    return _turned_hull(look, team, color, phase, scale, round(angle / math.tau * steps) % steps / steps)


@baked(48)
def _turned_hull(look: Look, team: Team, color: Color, phase: int, scale: float, turns: float) -> Surface:
    return turned(_master(look, team, color, phase, scale), turns * math.tau)


@baked(20)
def _master(look: Look, team: Team, color: Color, phase: int, scale: float) -> Surface:
    width, height = (4 * math.ceil((half + GLOW_REACH) * scale) for half in look.half_size)
    art = Surface((width, height), pygame.SRCALPHA)
    paint_hull(Pen(art, 2 * scale, (width / 2 - 0.5, height / 2 - 0.5)), look, team, color, phase)
    art = art.premul_alpha()
    glow = blurred(art, GLOW_REACH * scale * 1.7)
    glow.fill((*fade(color, 0.62), 0), special_flags=pygame.BLEND_RGBA_MULT)
    glow.fill((0, 0, 0, 1), special_flags=pygame.BLEND_RGBA_ADD)
    art.blit(glow, (0, 0), special_flags=pygame.BLEND_RGBA_ADD)
    return art


def paint_hull(pen: Pen, look: Look, team: Team, color: Color, phase: int) -> None:
    """Blue hulls are solid and light, red ones dark and striped, so that the teams differ without colour."""
    weight = look.weight
    corners = box_corners((0, 0), *look.half_size, 0)
    pen.polygon(corners, fade(color, 0.07))
    pen.lines(corners, fade(color, 0.36), 1, closed=True)
    for hub, radius in look.rotors:
        pen.circle(hub, radius, fade(color, 0.2), 0)
        pen.circle(hub, radius, fade(color, 0.85), weight * 0.8)
    for pod in look.pods + tuple(piece for shed in look.sheds[phase:] for piece in shed):
        pen.polygon(pod, fade(color, 0.3))
        pen.lines(pod, fade(color, 0.9), weight * 0.8, closed=True)
    for lost in (piece for shed in look.sheds[:phase] for piece in shed):
        for x, y in lost:
            pen.line((x * 0.7, y * 0.5), (x * 0.92, y * 0.85), fade(color, 0.45), weight * 0.7)
    if team == "blue":
        pen.polygon(look.body, fade(color, 0.6))
    else:
        pen.polygon(look.body, fade(color, 0.13))
        _stripe(pen, look, fade(color, 0.46))
    pen.lines(look.body, mix(color, WHITE, 0.7 if team == "blue" else 0.12), weight, closed=True)
    for line in look.lines:
        pen.lines(line, color, weight * 0.7)
    for light in look.lights:
        pen.lines(light, mix(color, WHITE, 0.75), weight)
    pen.circle((look.core_x, 0), look.core_radius * 1.35, fade(color, 0.08), 0)


def _stripe(pen: Pen, look: Look, color: Color) -> None:
    """Chevrons, cut to the body's outline."""
    stripes, stencil = Surface(pen.surface.size, pygame.SRCALPHA), Surface(pen.surface.size, pygame.SRCALPHA)
    half_length, half_width = look.half_size
    spacing = STRIPE_SPACING * look.weight / 1.5
    for i in range(int((2 * half_length + half_width) / spacing)):
        x = i * spacing - half_length
        chevron = [(x - half_width, -half_width), (x, 0), (x - half_width, half_width)]
        pygame.draw.lines(stripes, color, False, pen.pixels(chevron), round(spacing * 0.4 * pen.scale))
    pygame.draw.polygon(stencil, WHITE, pen.pixels(look.body))
    stripes.blit(stencil, (0, 0), special_flags=pygame.BLEND_RGBA_MIN)
    pen.surface.blit(stripes, (0, 0))
