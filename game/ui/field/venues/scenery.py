"""Paints all of a venue that never moves, from the bottom up: ground, light, fixed walls, backdrop and stands.

That takes several frames' time, so the painters yield after each layer (see `game/ui/steps.py`).
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface

from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.outlines import WHOLE_FIELD, Outline
from game.content.specs.art import VenueSpec
from game.sim.vectors import between
from game.ui.field.venues.backdrops import BACKDROPS, Shows
from game.ui.field.venues.crests import paint_crest
from game.ui.field.venues.grounds import lay_ground, paint_wake
from game.ui.field.venues.stands import MARGIN, RIM, ROW, distance_outside, paint_stands
from game.ui.field.venues.textures import enlarged
from game.ui.field.walls import draw_wall, draw_wall_glow, wall_corners
from game.ui.gfx import paths
from game.ui.gfx.color import WHITE, Palette, fade, parse_color
from game.ui.gfx.pen import Pen, fill_around
from game.ui.gfx.sprites import from_light
from game.view.views import WallView

# Beyond these the picture is dark, for the HUD above the field and the feed below it.
TOP, BOTTOM = -6.0, FIELD_HEIGHT + 4.0
WIDEST_GROUND = 2600  # Pixels. A wider ground is painted at half size and doubled, which its soft shapes allow.
LIGHT_WIDTH = 240  # In pixels, of the small picture in which light and shadows are worked out.
HOLE = (255, 0, 255)  # Marks where the ground shows through. No scenery has this colour.
SHADOW = fade(WHITE, 0.4)
SPOT = 40  # The backdrop asks what can be seen to the nearest square of this size.


class Place(NamedTuple):
    """All that decides how an arena looks."""

    venue: VenueSpec
    palette: Palette
    corners: Outline  # Of the outline. There are none if the arena fills the field.
    walls: Sequence[WallView]  # Those that never change.
    crest: tuple[paths.Stroke, ...] = ()

    @property
    def outline(self) -> Outline:
        return self.corners or WHOLE_FIELD


def paint_ground(pen: Pen, place: Place) -> Iterator[None]:
    """Covers the field with the ground, and lights it. `pen` is in field units."""
    venue, palette, (width, height) = place.venue, place.palette, pen.surface.size
    if width > WIDEST_GROUND:
        half = Pen(Surface((width // 2, height // 2), 0, 32), pen.scale / 2, (pen.origin[0] / 2, pen.origin[1] / 2))
        yield from paint_ground(half, place)
        yield
        pygame.transform.scale(half.surface, (width, height), pen.surface)
        return
    yield from lay_ground(pen, venue.ground, palette)
    yield
    if place.crest:
        yield from paint_crest(pen, place.crest, palette)
        yield
    if venue.ambient < 1 or any(venue.shadow):
        pen.surface.blit(_light(pen, place), special_flags=pygame.BLEND_RGB_MULT)
        yield
    if venue.glow:
        pen.glows(paths.spaced((*place.outline, place.outline[0]), 22), 56, fade(palette.wall, 0.16 * venue.glow))
    for wall in place.walls:
        if venue.ground == "water":
            paint_wake(pen, wall, palette)
        draw_wall_glow(pen, wall, palette, venue.glow)
        yield


def paint_structures(pen: Pen, place: Place) -> Iterator[None]:
    """Paints the fixed walls on the ground, and then covers all that lies outside the outline."""
    venue, palette, outline = place.venue, place.palette, place.outline
    for wall in place.walls:
        draw_wall(pen, wall, palette, venue.material)
        yield
    around = Pen(Surface(pen.surface.size, 0, 32), pen.scale, pen.origin)
    around.surface.fill(palette.background)
    BACKDROPS[venue.backdrop](around, palette, _beyond_stands(place))
    yield
    paint_stands(around, outline, venue, palette)
    yield
    around.fill(outline, HOLE)
    around.surface.set_colorkey(HOLE)
    pen.surface.blit(around.surface)
    pen.lines(outline, palette.wall, 2.4, closed=True)
    (left, top), (right, bottom) = pen.pixels(((-MARGIN - RIM, TOP), (FIELD_WIDTH + MARGIN + RIM, BOTTOM)))
    lit = pygame.Rect(left, top, right - left, bottom - top).clip(pen.surface.get_rect())
    fill_around(pen.surface, lit, palette.background)


def _beyond_stands(place: Place) -> Shows:
    xs, ys = np.arange(-2 * SPOT, FIELD_WIDTH + 3 * SPOT, SPOT), np.arange(0, FIELD_HEIGHT + 2 * SPOT, SPOT)
    distance = distance_outside(place.outline, (xs[:, None] + 1j * ys).ravel())
    shown = (distance > ROW * place.venue.rows - SPOT / 2).reshape(len(xs), len(ys)).tolist()
    return lambda point: shown[round(point[0] / SPOT) + 2][round(point[1] / SPOT)]


def _light(pen: Pen, place: Place) -> Surface:
    """Returns the share of each pixel's colour that is left by the lamps and by the shadows of walls."""
    venue, (width, height) = place.venue, pen.surface.size
    size = (LIGHT_WIDTH, max(2, LIGHT_WIDTH * height // width))
    shrink = (LIGHT_WIDTH - 1) / width  # Enlarging puts the first and last pixels' centres on the edges.
    scale, origin = pen.scale * shrink, (pen.origin[0] * shrink, pen.origin[1] * shrink)
    xs, ys = ((np.arange(count, dtype=np.float32) - start) / scale for count, start in zip(size, origin, strict=True))
    pools = np.zeros(size, np.float32)
    for x, y, reach in venue.lamps:
        pools += np.exp(-(((xs - x) / reach) ** 2))[:, None] * np.exp(-(((ys - y) / reach) ** 2))
    lamplight = np.minimum(pools, 1)[..., None] * np.array(parse_color(venue.lamp), np.float32)
    light = from_light(255 * venue.ambient + (1 - venue.ambient) * lamplight)

    shadows = Pen(Surface(size, 0, 32), scale, origin)
    shadows.surface.fill(SHADOW)
    shadows.polygon(paths.place(place.outline, venue.shadow), WHITE)  # The rim casts a shadow too.
    for wall in place.walls:
        for share in (1 / 3, 2 / 3, 1):
            shadows.polygon(paths.place(wall_corners(wall), between((0, 0), venue.shadow, share)), SHADOW)
    light.blit(pygame.transform.box_blur(shadows.surface, 1), special_flags=pygame.BLEND_RGB_MULT)
    return enlarged(light, (width, height), 640)
