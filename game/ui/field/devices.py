"""Escorts, sentries, mines and burning lines. They are thin outlines in their family's colour, so threats stand out."""

import colorsys
import math
from functools import lru_cache

import pygame
from pygame import Surface

from game.collision.shapes import Point
from game.content.specs.cards import DeviceShape
from game.content.specs.rivals import HOSTILE
from game.files.strokes import parse_strokes
from game.sim.vectors import ahead, between, turn_between
from game.ui.gfx.color import WHITE, Color, Palette, fade, mix, parse_color
from game.ui.gfx.paths import place, strip
from game.ui.gfx.pen import Pen
from game.ui.gfx.rough_pen import RoughPen
from game.ui.gfx.sprites import baked, neon, tinted
from game.ui.gfx.style import Style
from game.view.views import BurnView, DeviceView, Snapshot

ANGLES = 48
# On the field a family keeps only a shade of blue. These are the hues that it may have, in degrees, and the least
# saturation, since a white shot would outshine every mark.
BLUES, LEAST_SATURATION = (194, 222), 0.56
FADES_IN = 0.5  # Seconds before its end at which a device starts to dim.
_RING_STEPS = 20
_SAME_LINE = 40.0  # A line that starts this near where one started a tick ago is that line, moved.

# In a circle of radius 10, facing +x.
_OUTLINES: dict[DeviceShape, str] = {
    "drone": "11,0 -8,8 -4,0 -8,-8 11,0",
    "shield": "-1,-10 2,-5 3,0 2,5 -1,10 -4,9 -1.5,0 -4,-9 -1,-10",
    "blade": "10,0 2.5,2.5 0,10 -2.5,2.5 -10,0 -2.5,-2.5 0,-10 2.5,-2.5 10,0; o 0,0 1.5",
    "mine": "o 0,0 6; 6,0 10,0; -3,5.2 -5,8.7; -3,-5.2 -5,-8.7; 0,-0.3 0,0.3",
    "missile": "10,0 -2,5 -2,-5 10,0; -5,0 -11,0",
    "sentry": "0,-9 6,-5 6,5 0,9 -8,5 -8,-5 0,-9; 0,0 12,0",
    "tug": "11,7 6,9 1,5 -8,5 -8,-5 1,-5 6,-9 11,-7; 9,3 5,3 3,0 5,-3 9,-3",
    "ball": "o 0,0 7; o 0,0 2; 7,2 10,0 7,-2; -7,2 -10,0 -7,-2; 2,7 0,10 -2,7; 2,-7 0,-10 -2,-7",
}
_SPIN: dict[DeviceShape, float] = {"blade": 14.0, "mine": 1.0, "ball": 4.0}  # Radians a second.


@lru_cache(64)
def family_color(code: str, palette: Palette) -> Color:
    """Returns the colour of a card family on the field: the nearest blue, since blue means "yours" there."""
    if code == HOSTILE:
        return mix(palette.danger, WHITE, 0.2)
    if not code:
        return palette.blue
    hue, saturation, _ = colorsys.rgb_to_hsv(*parse_color(code))
    hue = min(max(hue * 360, BLUES[0]), BLUES[1]) / 360
    red, green, blue = colorsys.hsv_to_rgb(hue, max(saturation, LEAST_SATURATION), 255)
    return round(red), round(green), round(blue)


def draw_builds(pen: Pen, before: Snapshot, now: Snapshot, alpha: float, style: Style) -> None:
    """Draws the devices and burning lines of all builds, `alpha` of the way from one snapshot to the next."""
    for index, burn in enumerate(now.burns):
        was = before.burns[index] if len(before.burns) == len(now.burns) else burn
        was = was if math.dist(was.start, burn.start) < _SAME_LINE else burn
        _draw_burn(pen, burn, between(was.start, burn.start, alpha), between(was.end, burn.end, alpha), style)
    earlier = {device.id: device for device in before.devices}
    for device in now.devices:
        last = earlier.get(device.id, device)
        angle = turn_between(last.angle, device.angle, alpha)
        draw_device(pen, device, between(last.point, device.point, alpha), angle, style)


def _draw_burn(pen: Pen, burn: BurnView, start: Point, end: Point, style: Style) -> None:
    """Draws a burning line, exactly as wide as the area that it damages."""
    color, strength = family_color(burn.color, style.palette), min(0.35 + 2 * burn.left, 1.0)
    if burn.half_width > 4:
        outline = strip(start, end, burn.half_width)
        pen.lines(outline, fade(color, 0.55 * strength), 1.5, closed=True)
        pen.dashed(start, end, fade(color, 0.6 * strength), burn.half_width * 0.7, 26, style.seconds * 260)
    pen.line(start, end, fade(color, 0.85 * strength), 2)
    pen.glow(end, 14 + burn.half_width, fade(color, 0.7 * strength))


def draw_device(pen: Pen, device: DeviceView, point: Point, angle: float, style: Style) -> None:
    color = family_color(device.color, style.palette)
    if device.dark:  # It is a dim ghost, inside a ring that closes as it recovers.
        steps = range(round(_RING_STEPS * (1 - device.dark)) + 2)
        ring = [ahead(point, math.tau * (step / _RING_STEPS - 0.25), device.radius * 0.6) for step in steps]
        pen.lines(ring, fade(color, 0.5), 1.5)
        color = fade(color, 0.25)
    elif device.seconds_left is not None and device.seconds_left < FADES_IN:
        color = fade(color, 0.5)
    if device.shape == "mine" and not style.plain:
        RoughPen(pen).circle(point, device.fuse, fade(color, 0.2), 1)  # It is too faint for its steps to show.
    turn = round((angle + _SPIN.get(device.shape, 0.0) * style.seconds) / math.tau * ANGLES) % ANGLES
    pen.stamp(_sprite(device.shape, max(round(device.radius * pen.scale), 2), turn, color), point)


@baked(5)
def _sprite(shape: DeviceShape, radius: int, turn: int, color: Color) -> Surface:
    quarters, rest = divmod(turn, ANGLES // 4)
    return tinted(pygame.transform.rotate(_white_sprite(shape, radius, rest), -90 * quarters), color)


@baked(4)
def _white_sprite(shape: DeviceShape, radius: int, turn: int) -> Surface:
    """This is the slow part of a sprite, so it is shared by all colours and by all four quarters of a turn."""
    halo = radius // 4 + 4
    middle = 4 * math.ceil((radius * 1.2 + halo) / 4)  # Rows of a multiple of eight pixels blend fastest.
    outline = parse_strokes(_OUTLINES[shape])
    strokes = [tuple(place(stroke, (middle, middle), turn * math.tau / ANGLES, radius / 10)) for stroke in outline]
    return neon(strokes, (middle * 2, middle * 2), 1.2 + radius * 0.04, halo)
