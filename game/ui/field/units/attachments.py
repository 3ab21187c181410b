"""A build on its hull: barrels, outer armor, a lance, a feather for each other card, and the crest of a capstone.

They lie outside the hit box, so they are thin, dim lines under the hull, and never look like the hull itself. An
opponent wears only its barrels, which say where it can fire: its outline and its plates are what the pilot must read.
"""

import math
from collections.abc import Iterator
from functools import lru_cache

from game.collision.shapes import Point
from game.sim.vectors import ahead
from game.ui.field.devices import family_color
from game.ui.gfx.color import Color, Palette, fade
from game.ui.gfx.icons import draw_icon
from game.ui.gfx.paths import Stroke, place
from game.ui.gfx.pen import Pen
from game.view.views import Attachment, UnitView

MOST_LAYERS, MOST_FEATHERS, MOST_CRESTS = 2, 4, 3
MOST_BARBS = 4
LIGHT = 0.62
SHELL_OUT, SLAB_DEPTH = 15.0, 5.0
# Slabs build a shell round the hull, from the prow back. Each is a pair, given as degrees from the nose.
_SLABS = ((3, 27), (32, 56), (61, 85), (90, 114), (119, 143), (148, 172))
CREST_SIZE, CREST_OUT = 17.0, 25.0


def draw_attachments(pen: Pen, unit: UnitView, palette: Palette) -> None:
    center = (unit.x, unit.y)
    worn = unit.gear.attachments if unit.team == "blue" else _barrels(unit.gear.attachments)
    for stroke, color in _strokes(worn, unit.half_length, unit.half_width, palette):
        pen.shape(stroke, center, unit.angle, color, 1.4)
    capstones = [attachment for attachment in worn if attachment.kind == "capstone"][:MOST_CRESTS]
    reach = math.hypot(unit.half_length, unit.half_width) + CREST_OUT
    for index, capstone in enumerate(capstones):
        astern = unit.angle + math.pi + (index - (len(capstones) - 1) / 2) * 0.5
        draw_icon(pen, capstone.card, ahead(center, astern, reach), CREST_SIZE, family_color(capstone.color, palette))


@lru_cache(32)
def _barrels(attachments: tuple[Attachment, ...]) -> tuple[Attachment, ...]:
    return tuple(each for each in attachments if each.kind in ("gun", "laser"))


@lru_cache(32)
def _strokes(attachments: tuple[Attachment, ...], x: float, y: float, palette: Palette) -> list[tuple[Stroke, Color]]:
    """Returns the lines of a build, for a hull of half length `x` and half width `y` whose nose is toward +x."""

    def of(*kinds: str) -> list[tuple[Attachment, Color]]:
        return [(each, family_color(each.color, palette)) for each in attachments if each.kind in kinds]

    strokes = [(stroke, color) for gun, color in of("gun", "laser") for stroke in _barrel(gun, x, y)]
    layers = [color for plate, color in of("plate") for _ in range(plate.level)][:MOST_LAYERS]
    for layer, color in enumerate(layers):
        out = 3.5 + 3 * layer
        strokes += _both_sides(
            ((x + out, y * 0.35), (x + out, y * 0.8), (x * 0.8, y + out), (-x * 0.1, y + out)), color
        )
    slabs = [color for slab, color in of("slab") for _ in range(slab.level)]
    for (start, end), color in zip(_SLABS, slabs, strict=False):
        strokes += _both_sides(_slab(start, end, x, y), color)
    if barbs := [color for lance, color in of("lance") for _ in range(lance.level)][:MOST_BARBS]:
        for stroke in _lance(len(barbs), x, y):
            strokes += _both_sides(stroke, barbs[0])
    # Families come before the cards that have none, and each set lengthens the feathers of its own.
    sets = [color for _, color in of("set")]
    cards = sorted(of("card", "capstone"), key=lambda pair: (-sets.count(pair[1]), not pair[0].color, pair[0].color))
    for rank, (_, color) in enumerate(cards[:MOST_FEATHERS]):
        root = (-x * (0.95 - 0.2 * rank), y + 1)
        length = 13 - rank + 7 * min(2, sets.count(color))
        strokes += _both_sides((root, ahead(root, 2.65 - 0.17 * rank, length)), color)
    for _, color in of("capstone")[:1]:
        strokes += _both_sides(((x * 0.5, y + 2), (x * 0.9, y + 13), (x + 15, y + 5), (x * 0.95, y + 7)), color)
    return [(stroke, fade(color, LIGHT)) for stroke, color in strokes]


def _slab(start: float, end: float, x: float, y: float) -> Stroke:
    """Returns one slab of the shell, which is an oval round the hull."""

    def at(degrees: float, out: float) -> Point:
        angle = math.radians(degrees)
        return (x + SHELL_OUT + out) * math.cos(angle), (y + SHELL_OUT + out) * math.sin(angle)

    return at(start, 0), at(end, 0), at(end - 2, SLAB_DEPTH), at(start + 2, SLAB_DEPTH), at(start, 0)


def _lance(barbs: int, x: float, y: float) -> Iterator[Stroke]:
    """Yields one of the two rails that the gun fires between. It grows by a barb for each card."""
    tip = x + 14 + 8 * barbs
    yield (x * 0.4, y + 3), (x + 5, 7), (tip, 3), (x + 5, 3.5)
    for barb in range(barbs):
        root = tip - 8 * (barb + 1)
        yield (root + 3, 4 + barb * 0.4), (root - 5 - barb, 10 + 2.2 * barb)


def _barrel(gun: Attachment, x: float, y: float) -> Iterator[Stroke]:
    """Yields a gun's barrel, which starts where its line of fire leaves the hull. A laser is a fork at each end."""
    laser = gun.kind == "laser"
    outline = ((11, -5), (5, -3), (0, 0), (5, 3), (11, 5)) if laser else ((0, -3), (5, -3), (5, -1.2), (12, -1.2))
    shape = outline if laser else (*outline, *((along, -across) for along, across in reversed(outline)))
    for degrees in (gun.angle, gun.angle + 180) if laser else (gun.angle,):
        angle = math.radians(degrees)
        edge = min(x / (abs(math.cos(angle)) or 1e-9), y / (abs(math.sin(angle)) or 1e-9))
        yield tuple(place(shape, ahead((0, gun.offset * y), angle, edge - 1), angle))


def _both_sides(stroke: Stroke, color: Color) -> list[tuple[Stroke, Color]]:
    return [(stroke, color), (tuple((x, -y) for x, y in stroke), color)]
