"""Pictures for the menus: hulls and arena maps."""

import math

from game.collision.shapes import Point
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.specs import ArenaSpec, Team, UnitSpec
from game.ui.field.units.unit import draw_aura, draw_unit
from game.ui.field.venues.catalog import venue_of
from game.ui.field.venues.maps import arena_map
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import load_palette
from game.ui.gfx.paths import place, regular_polygon
from game.ui.gfx.pen import Area
from game.ui.gfx.style import Style
from game.ui.widgets.logo import ARROW
from game.view.tells import tells_of_kind
from game.view.views import Gear, UnitView


def draw_hull(
    canvas: Canvas, spec: UnitSpec, team: Team, center: Point, scale: float, angle: float, seconds: float
) -> None:
    unit = resting_view(spec, team, angle)
    pen, style = canvas.moved(center, scale), Style(canvas.palette, seconds, calm=True)
    draw_aura(pen, unit, style)
    draw_unit(pen, unit, style)


def resting_view(spec: UnitSpec, team: Team, angle: float) -> UnitView:
    """Makes the view of an undamaged unit, so that a menu can draw one without running a match."""
    plates = (spec.plates.front, spec.plates.right, spec.plates.rear, spec.plates.left)
    return UnitView(
        id=0,
        team=team,
        player=0,
        title=spec.title,
        look=spec.look,
        x=0,
        y=0,
        angle=angle,
        half_length=spec.length / 2,
        half_width=spec.width / 2,
        plates=plates,
        full_plates=plates,
        core=1,
        thrust=0.4,
        slide=0,
        dashing=False,
        since_fired=99,
        since_hit=99,
        gear=Gear(spec.traits.mirror, spec.traits.ram > 0),
        tells=tells_of_kind(spec),
    )


def draw_arena_map(canvas: Canvas, arena: ArenaSpec, rect: Area) -> None:
    """The arena, as large as fits `rect`, in its middle."""
    palette, (left, top, width, height) = canvas.palette, rect
    zoom = min(width / FIELD_WIDTH, height / FIELD_HEIGHT)
    pen = canvas.moved((left + (width - FIELD_WIDTH * zoom) / 2, top + (height - FIELD_HEIGHT * zoom) / 2), zoom)
    venue = venue_of(arena.venue)
    scenery = load_palette(act=venue.act - 1)
    pen.surface.blit(arena_map(arena, venue, scenery, pen.scale, 1.5 / zoom), pen.origin)
    for point in arena.pickups or ():
        pen.lines(regular_polygon(point, 20, 6), palette.accent, 1.5 / zoom, closed=True)
    for spawns, color in ((arena.blue, palette.blue), (arena.red, palette.red)):
        for spawn in spawns:
            pen.polygon(place(ARROW, spawn.at, math.radians(spawn.angle), 26), color)
