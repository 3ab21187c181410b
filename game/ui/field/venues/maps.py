"""A small map of an arena, in the colours of its venue, for the menus.

It is not the whole scenery made small. That would be too slow for a page of twelve, and its walls too thin to see.
"""

import math

import pygame
from pygame import Surface

from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.outlines import WHOLE_FIELD, outline_of
from game.content.specs import ArenaSpec, WallSpec
from game.content.specs.art import Ground, VenueSpec
from game.ui.field.venues.grounds import lay_ground
from game.ui.field.venues.scenery import HOLE
from game.ui.field.venues.stands import RIM, ROW, fill_band, seats_around
from game.ui.field.walls import wall_color, wall_corners
from game.ui.gfx.color import Palette, fade, mix, parse_color
from game.ui.gfx.paths import as_points
from game.ui.gfx.pen import Pen
from game.ui.gfx.sprites import baked
from game.ui.steps import Steps
from game.view.views import WallView

GROUND_WIDTH = 456  # Pixels, at which a ground is painted before it is fitted to a map.
SEATS_SHOW_FROM = 0.15  # Pixels for each field unit.


@baked(3)
def arena_map(arena: ArenaSpec, venue: VenueSpec, palette: Palette, scale: float, line: float) -> Surface:
    """`scale` is pixels for each field unit, and `line` is the width of an edge in field units."""
    size = (max(1, round(FIELD_WIDTH * scale)), max(1, round(FIELD_HEIGHT * scale)))
    outline = outline_of(arena) or WHOLE_FIELD
    pen = Pen(pygame.transform.smoothscale(_ground(venue.ground, palette), size), scale)
    for spec in arena.walls:
        _draw_wall(pen, spec, palette, line)
    around = Pen(Surface(size, 0, 32), scale)
    around.surface.fill(palette.background)
    fill_band(around, outline, RIM + ROW * venue.rows, mix(parse_color(venue.terrace), palette.wall, 0.1))
    # An arena that is still being edited may have two corners in one place, and no seats can line such a side.
    if scale >= SEATS_SHOW_FROM and len(set(outline)) == len(outline):
        seats, _ = seats_around(outline, venue.rows)
        around.dots(list(as_points(seats)), 3, fade(parse_color(venue.shirts[0]), 0.45))
    around.fill(outline, HOLE)
    around.surface.set_colorkey(HOLE)
    pen.surface.blit(around.surface)
    # The edge is drawn just inside the map, or the part of it along the field's border would be cut off.
    inset = Pen(pen.surface, scale * (1 - 2 / size[0]), (0.5, 0.2))
    inset.lines([(x, min(y, FIELD_HEIGHT - line / 2)) for x, y in outline], palette.wall, line * 1.3, closed=True)
    return pen.surface


@baked(1.5)
def _ground(ground: Ground, palette: Palette) -> Surface:
    scale = GROUND_WIDTH / FIELD_WIDTH
    pen = Pen(Surface((GROUND_WIDTH, round(FIELD_HEIGHT * scale)), 0, 32), scale)
    Steps(lay_ground(pen, ground, palette)).finish()
    return pen.surface


def _draw_wall(pen: Pen, spec: WallSpec, palette: Palette, line: float) -> None:
    half_length, half_width = spec.size[0] / 2, spec.size[1] / 2
    wall = WallView(0, spec.kind, *spec.center, math.radians(spec.angle), half_length, half_width, False, 1)
    color = wall_color(wall, palette)
    if spec.can_turn:
        pen.circle(spec.center, max(half_length, half_width), fade(color, 0.4), line / 1.5)
    pen.polygon(
        wall_corners(wall), mix(palette.floor, color, {"cover": 0.1, "prism": 0.2, "bumper": 0.9}.get(spec.kind, 0.5))
    )
    pen.lines(wall_corners(wall), color, line, closed=True)
