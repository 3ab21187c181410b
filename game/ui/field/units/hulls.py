"""A hull and its plates as one glowing sprite, baked again whenever its wear visibly changes."""

import math
from functools import lru_cache

import numpy as np
import pygame
from msgspec import Struct
from pygame import Surface

from game.collision.shapes import Point
from game.content.specs import Team
from game.ui.field.units.looks import Look
from game.ui.field.units.plates import Plate, draw_plain_plates, paint_plate
from game.ui.gfx.color import WHITE, Color, brightness, fade, mix, scaled
from game.ui.gfx.paths import Stroke, box_corners, place
from game.ui.gfx.pen import Pen
from game.ui.gfx.sprites import baked, blurred, cut_out, from_light, padded, turned

GLOW_REACH = 8.0
STILL_GLOW_REACH = 4.0  # Smaller sprites, for a crowd.
FLAME_ANGLES, CUT_OUT_ANGLES = 48, 72
LARGEST_BAKED = 600  # Half size in pixels. Cards can grow a hull until its sprites would take gigabytes.
MARKING = 150  # How bright a marking is in every hue. Any brighter, it would run into the plates.
LARGE, TINY = 36, 16.5  # Half lengths beyond which a hull is painted differently.


class Skin(Struct, frozen=True, eq=False):
    """A skin is all that decides how a hull's sprite looks. Get one from `skin_of`, as caches compare by identity."""

    look: Look
    team: Team
    color: Color
    still: bool  # Its guns and core are part of the sprite, and do not move.
    plates: tuple[Plate, ...]
    is_symmetric: bool  # Its right side mirrors its left, in its drawing and in its plates.

    @property
    def glow_reach(self) -> float:
        return STILL_GLOW_REACH if self.still else GLOW_REACH


@lru_cache(2048)
def skin_of(look: Look, team: Team, color: Color, still: bool, plates: tuple[Plate, ...]) -> Skin:
    right, left = ([plate._replace(side=0) for plate in plates if plate.side == side] for side in (1, 3))
    return Skin(look, team, color, still, plates, look.is_symmetric and right == left)


def draw_guns(pen: Pen, look: Look, center: Point, angle: float, color: Color) -> None:
    for gun in look.guns:
        breech, muzzle = place(gun, center, angle)
        pen.line(breech, muzzle, color, look.weight * 1.7)


def can_bake(look: Look, scale: float) -> bool:
    return max(look.half_size) * scale <= LARGEST_BAKED


def draw_skin(pen: Pen, skin: Skin, center: Point, angle: float) -> None:
    """Draws a hull from its sprite. One that is too large for a sprite is drawn afresh, with no glow."""
    look = skin.look
    if can_bake(look, pen.scale):
        pen.stamp(hull_sprite(skin, pen.scale, angle), center)
        return
    for outline in (*look.pods, look.body):
        _paint_part(pen, tuple(place(outline, center, angle)), skin, 0.2)
    draw_plain_plates(pen, center, angle, look.half_size, skin.plates)


def hull_sprite(skin: Skin, scale: float, angle: float) -> Surface:
    """Returns a hull's sprite at the nearest baked angle. Longer hulls get more angles, to stay within a pixel."""
    tip = skin.look.half_size[0] * scale
    steps = (144 if tip < 40 else 216 if tip < 60 else 360) // (2 if skin.still else 1)
    return _turned_hull(skin, scale, round(angle / math.tau * steps) % steps, steps)


def cut_out_hull(skin: Skin, scale: float, step: int) -> Surface:
    """Returns a hull's sprite with no glow, for a crowd, turned by `step` out of CUT_OUT_ANGLES."""
    quarters, rest = divmod(step, CUT_OUT_ANGLES // 4)
    slanted = _slanted_hull(skin, scale, rest * math.tau / CUT_OUT_ANGLES)
    return cut_out(pygame.transform.rotate(slanted, -90 * quarters))


def flame_sprite(color: Color, length: int, weight: float, scale: float, angle: float) -> Surface:
    return _turned_flame(color, length, weight, scale, round(angle / math.tau * FLAME_ANGLES) % FLAME_ANGLES)


@baked(2)
def _turned_flame(color: Color, length: int, weight: float, scale: float, step: int) -> Surface:
    return turned(_flame(color, length, weight, scale), step * math.tau / FLAME_ANGLES)


@baked(1)
def _flame(color: Color, length: int, weight: float, scale: float) -> Surface:
    """Paints a flame that tapers away from a nozzle at its +x end."""
    heat = np.linspace(0, 1, math.ceil(2 * length * scale))[:, None]
    across = np.linspace(-1, 1, math.ceil(12 * weight * scale))
    light = (heat**0.7 * np.minimum(1, (1 - heat) * 8) * np.exp(-((across / (0.15 + 0.45 * heat)) ** 2)))[..., None]
    return from_light(1.2 * light * np.array(color) + 110 * light**4, 0 * light[..., 0])


@baked(3)
def _turned_hull(skin: Skin, scale: float, step: int, steps: int) -> Surface:
    """A right angle is far cheaper than any other, so only the first quarter turn is baked from the master.

    Mirroring is cheap too, so half of that is enough for a hull whose sides are alike.
    """
    quarters, rest = divmod(step, steps // 4)
    if rest > steps // 8 and skin.is_symmetric:
        quarters, mirrored = quarters + 1, _slanted_hull(skin, scale, (steps // 4 - rest) * math.tau / steps)
        sprite = pygame.transform.flip(mirrored, False, True)
    else:
        sprite = _slanted_hull(skin, scale, rest * math.tau / steps)
    return padded(pygame.transform.rotate(sprite, -90 * quarters)) if quarters else sprite


@baked(14)
def _slanted_hull(skin: Skin, scale: float, angle: float) -> Surface:
    return turned(_master(skin, scale), angle)


@baked(4)
def _master(skin: Skin, scale: float) -> Surface:
    """Plates go on last and give no light, or those of a clump would melt into one blot."""
    sprite = _glowing_hull(skin_of(skin.look, skin.team, skin.color, skin.still, ()), scale).copy()
    plates = Surface(sprite.size, pygame.SRCALPHA)
    for plate in skin.plates:
        paint_plate(_centred_pen(plates, scale), plate, skin.look.half_size)
    sprite.blit(plates.premul_alpha(), (0, 0), special_flags=pygame.BLEND_PREMULTIPLIED)
    return sprite


@baked(3)
def _glowing_hull(skin: Skin, scale: float) -> Surface:
    """This is the slow part of a master, and all states of wear share it."""
    art = _bare_hull(skin, scale).premul_alpha()
    glow = blurred(art, skin.glow_reach * scale * 1.5)
    glow.fill((*skin.color, 0), special_flags=pygame.BLEND_RGBA_MULT)
    glow.fill((0, 0, 0, 1), special_flags=pygame.BLEND_RGBA_ADD)
    sprite = glow.copy()
    sprite.blit(art, (0, 0), special_flags=pygame.BLEND_PREMULTIPLIED)
    if skin.team == "red":  # Lit from its own lines. A blue hull is bright already, and would lose its shape.
        glow.fill((150, 150, 150, 0), special_flags=pygame.BLEND_RGBA_MULT)
        sprite.blit(glow, (0, 0), special_flags=pygame.BLEND_RGBA_ADD)
    return sprite


def _centred_pen(art: Surface, scale: float) -> Pen:
    return Pen(art, 2 * scale, (art.width / 2 - 0.5, art.height / 2 - 0.5))


def _bare_hull(skin: Skin, scale: float) -> Surface:
    """Blue hulls are solid light, and red ones are neon outlines round a dark eye, so they differ in grey too."""
    look, team, color = skin.look, skin.team, skin.color
    art = Surface([4 * math.ceil((half + skin.glow_reach) * scale) for half in look.half_size], pygame.SRCALPHA)
    pen, weight, large = _centred_pen(art, scale), look.weight, look.half_size[0] > LARGE
    corners, dark = box_corners((0, 0), *look.half_size, 0), fade(color, 0.08)
    if look.framed:
        pygame.draw.polygon(art, (*fade(color, 0.26 if team == "blue" else 0.05), 225), pen.pixels(corners))
        pen.lines(corners, fade(color, 0.45), 1, closed=True)
    elif max(look.half_size) >= TINY:  # Its corners alone show the hit box, and leave the outline to the silhouette.
        for x, y in corners:
            pen.lines(((x - math.copysign(4, x), y), (x, y), (x, y - math.copysign(4, y))), fade(color, 0.5), 1)
    for hub, radius in look.rotors:
        pen.circle(hub, radius, fade(color, 0.45), 1)
    for part in look.pods:
        _paint_part(pen, part, skin, 0.34)
    _paint_part(pen, look.body, skin, 0.2 if large or not look.framed else 0.36)
    for line in look.lines:
        pen.lines(line, dark if team == "blue" else color, weight * 0.7)
    for marking in look.markings:
        pen.polygon(marking, dark if team == "blue" else scaled(color, MARKING / brightness(color)))
    if team == "red":
        pen.circle((look.core_x, 0), look.core_radius * 1.3, dark, 0)
        if large:
            pen.circle((look.core_x, 0), look.core_radius * 1.3, mix(color, WHITE, 0.3), weight * 0.6)
    if skin.still:
        draw_guns(pen, look, (0, 0), 0, color)
        pen.circle((look.core_x, 0), look.core_radius * 0.75, mix(color, WHITE, 0.6), 0)
    return art


def _paint_part(pen: Pen, outline: Stroke, skin: Skin, glass: float) -> None:
    """Paints one outline of a hull. `glass` is how brightly a red one is filled."""
    color, weight, half_length = skin.color, skin.look.weight, skin.look.half_size[0]
    if skin.team == "blue":
        pen.polygon(outline, fade(color, 0.85) if half_length > LARGE else mix(color, WHITE, 0.16))
        pen.lines(outline, mix(color, WHITE, 0.7), weight * 0.8, closed=True)
        return
    # A tiny hull needs all its light, and a pale hue must not look solid.
    is_tiny = max(skin.look.half_size) < TINY
    pen.polygon(outline, fade(color, 0.8 if is_tiny else glass * min(1.0, 150 / brightness(color)) ** 2))
    pen.lines(outline, color, min(weight * 1.3, 3.2), closed=True)
    pen.lines(outline, mix(color, WHITE, 0.6), min(weight * 0.45, 1.1), closed=True)
