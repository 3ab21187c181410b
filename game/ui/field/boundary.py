"""Draws the burning boundary: the floor that lies inside the arena's outline, but outside the safe zone."""

import math
from itertools import pairwise

import pygame
from pygame import Rect, Surface

from game.collision.shapes import Point
from game.content.outlines import WHOLE_FIELD, Outline, is_within, sides_of
from game.sim.vectors import ahead, bearing, between
from game.ui.gfx.color import WHITE, Color, fade, mix
from game.ui.gfx.paths import place
from game.ui.gfx.pen import Pen
from game.ui.gfx.sprites import baked
from game.ui.gfx.style import Style

Zone = tuple[float, float, float, float]  # Its left, top, right and bottom.

WAY_IN_GAP = 130.0  # Between the chevrons.
CHEVRON = ((-7, -13), (5, 0), (-7, 13))


def draw_boundary(camera: Pen, pen: Pen, zone: Zone, outline: Outline, style: Style) -> None:
    """`pen` shakes, and `camera` does not. The fire's light is baked for the camera."""
    left, top, right, bottom = zone
    color, outline = style.palette.danger, outline or WHOLE_FIELD
    _draw_fire(camera, zone, outline, fade(color, 0.16))
    for start, end in sides_of(((left, top), (right, top), (right, bottom), (left, bottom))):
        _draw_way_in(pen, start, end, outline, style)
        for a, b in _stretches_within(outline, start, end):
            pen.line(a, b, mix(color, WHITE, 0.3 * style.pulse(1)), 3)


def _draw_fire(pen: Pen, zone: Zone, outline: Outline, color: Color) -> None:
    """Adds the light of a floor that burns all over, but only in the four strips round the safe zone."""
    fire = _burning_floor(outline, color, pen.surface.size, pen.scale, pen.origin)
    left, top, right, bottom = (round(part) for corner in pen.pixels((zone[:2], zone[2:])) for part in corner)
    for strip in (
        Rect(0, 0, fire.width, top),
        Rect(0, bottom, fire.width, fire.height - bottom),
        Rect(0, top, left, bottom - top),
        Rect(right, top, fire.width - right, bottom - top),
    ):
        if strip.width > 0 and strip.height > 0:
            area = strip.clip(fire.get_rect())
            pen.surface.blit(fire, area, area, pygame.BLEND_RGB_ADD)


@baked(0)
def _burning_floor(outline: Outline, color: Color, size: tuple[int, int], scale: float, origin: Point) -> Surface:
    pen = Pen(Surface(size, 0, 32), scale, origin)
    pen.fill(outline, color)
    return pen.surface


def _draw_way_in(pen: Pen, start: Point, end: Point, outline: Outline, style: Style) -> None:
    """Chevrons in the fire drift toward one side of the safe zone."""
    drift = style.seconds * 0.8 % 1
    color = mix(style.palette.floor, style.palette.danger, 0.2 + 0.6 * math.sin(drift * math.pi))
    inward, count = bearing(start, end) + math.pi / 2, int(math.dist(start, end) // WAY_IN_GAP)
    for number in range(count):
        point = ahead(between(start, end, (number + 0.5) / count), inward, -14 - 44 * (1 - drift))
        if is_within(outline, *point):
            pen.lines(place(CHEVRON, point, inward), color, 3)


def _stretches_within(outline: Outline, start: Point, end: Point) -> list[tuple[Point, Point]]:
    """Cuts a level or upright line where it crosses the outline, and returns the pieces that lie inside."""
    along = int(start[0] == end[0])  # The axis that it runs along.
    level, (low, high) = start[1 - along], sorted((start[along], end[along]))
    cuts = [low, high]
    for a, b in sides_of(outline):
        if (a[1 - along] > level) != (b[1 - along] > level):
            crossing = between(a, b, (level - a[1 - along]) / (b[1 - along] - a[1 - along]))[along]
            cuts.append(min(max(crossing, low), high))
    points = [(level, cut) if along else (cut, level) for cut in sorted(set(cuts))]
    return [(a, b) for a, b in pairwise(points) if is_within(outline, *between(a, b, 0.5))]
