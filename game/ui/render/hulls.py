"""A hull and its plates as one glowing sprite, baked again whenever its wear visibly changes."""

import math
from typing import NamedTuple

import pygame
from pygame import Surface

from game.collision.shapes import Point
from game.sim.specs import Team
from game.sim.vectors import between
from game.ui.render.color import WHITE, Color, fade, mix
from game.ui.render.looks import Look
from game.ui.render.paths import box_corners, place
from game.ui.render.pen import Pen
from game.ui.render.plates import Plate, paint_plate
from game.ui.render.sprites import baked, blurred, turned

GLOW_REACH = 10.0
STILL_GLOW_REACH = 5.0  # Smaller sprites, for a crowd.
STRIPE_SPACING = 4.4


class Livery(NamedTuple):
    look: Look
    team: Team
    color: Color
    phase: int
    still: bool  # Its guns and core are baked in, and do not move.

    @property
    def glow_reach(self) -> float:
        return STILL_GLOW_REACH if self.still else GLOW_REACH


def draw_guns(pen: Pen, look: Look, center: Point, angle: float, color: Color) -> None:
    for gun in look.guns:
        breech, muzzle = place(gun, center, angle)
        pen.line(breech, muzzle, mix(color, WHITE, 0.6), look.weight * 1.4)


def hull_sprite(livery: Livery, plates: tuple[Plate, ...], scale: float, angle: float) -> Surface:
    """Longer hulls get more angles, so that no tip is ever more than about a pixel out."""
    steps = 360 if livery.look.half_size[0] * scale >= 40 else 72 if livery.still else 144
    return _turned_hull(livery, plates, scale, round(angle / math.tau * steps) % steps / steps)


@baked(20)
def _turned_hull(livery: Livery, plates: tuple[Plate, ...], scale: float, turns: float) -> Surface:
    return turned(_master(livery, plates, scale), turns * math.tau)


@baked(8)
def _master(livery: Livery, plates: tuple[Plate, ...], scale: float) -> Surface:
    look, team, color, _, _ = livery
    art = _bare_hull(livery, scale).copy()
    for plate in plates:
        paint_plate(_centred_pen(art, scale), plate, look.half_size)
    art = art.premul_alpha()
    glow = blurred(art, livery.glow_reach * scale * 1.5)
    glow.fill((*fade(color, 0.7 if team == "blue" else 1), 0), special_flags=pygame.BLEND_RGBA_MULT)
    glow.fill((0, 0, 0, 1), special_flags=pygame.BLEND_RGBA_ADD)
    glow.blit(art, (0, 0), special_flags=pygame.BLEND_PREMULTIPLIED)
    return glow


def _centred_pen(art: Surface, scale: float) -> Pen:
    return Pen(art, 2 * scale, (art.width / 2 - 0.5, art.height / 2 - 0.5))


@baked(8)
def _bare_hull(livery: Livery, scale: float) -> Surface:
    """Blue hulls are solid and light, red ones dark and striped, so that the teams differ without colour."""
    look, team, color, phase, still = livery
    art = Surface([4 * math.ceil((half + livery.glow_reach) * scale) for half in look.half_size], pygame.SRCALPHA)
    pen, weight = _centred_pen(art, scale), look.weight
    corners = box_corners((0, 0), *look.half_size, 0)
    pygame.draw.polygon(art, (*fade(color, 0.1), 110), pen.pixels(corners))
    for i, corner in enumerate(corners):
        tick = [between(corner, corners[i - 1], 0.09), corner, between(corner, corners[(i + 1) % 4], 0.09)]
        pen.lines(tick, fade(color, 0.6), 1)
    for hub, radius in look.rotors:
        pen.circle(hub, radius, fade(color, 0.14), 0)
        pen.circle(hub, radius, fade(color, 0.7), weight * 0.7)
    for pod in look.pods + tuple(piece for shed in look.sheds[phase:] for piece in shed):
        pen.polygon(pod, fade(color, 0.26))
        pen.lines(pod, fade(color, 0.85), weight * 0.7, closed=True)
    for x, y in (corner for shed in look.sheds[:phase] for piece in shed for corner in piece):
        pen.line((x * 0.7, y * 0.5), (x * 0.92, y * 0.85), fade(color, 0.45), weight * 0.7)  # Bare struts.
    if team == "blue":
        pen.polygon(look.body, fade(color, 0.9 if weight < 2 else 0.6))
    else:
        pen.polygon(look.body, fade(color, 0.22))
        _stripe(pen, look, fade(color, 0.66))
    pen.lines(look.body, mix(color, WHITE, 0.85 if team == "blue" else 0.3), weight * 1.15, closed=True)
    for line in look.lines:
        pen.lines(line, color, weight * 0.7)
    for light in look.lights:
        pen.lines(light, mix(color, WHITE, 0.8), weight)
    pen.circle((look.core_x, 0), look.core_radius * 1.2, fade(color, 0.08), 0)
    if still:
        draw_guns(pen, look, (0, 0), 0, color)
        pen.circle((look.core_x, 0), look.core_radius * 0.85, WHITE, 0)
    return art


def _stripe(pen: Pen, look: Look, color: Color) -> None:
    """Chevrons, cut to the body's outline."""
    stripes, stencil = Surface(pen.surface.size, pygame.SRCALPHA), Surface(pen.surface.size, pygame.SRCALPHA)
    half_length, half_width = look.half_size
    spacing = STRIPE_SPACING * look.weight
    for i in range(int((2 * half_length + half_width) / spacing)):
        x = i * spacing - half_length
        chevron = [(x - half_width, -half_width), (x, 0), (x - half_width, half_width)]
        pygame.draw.lines(stripes, color, False, pen.pixels(chevron), round(spacing * 0.45 * pen.scale))
    pygame.draw.polygon(stencil, WHITE, pen.pixels(look.body))
    stripes.blit(stencil, (0, 0), special_flags=pygame.BLEND_RGBA_MIN)
    pen.surface.blit(stripes, (0, 0))
