"""The layers of a fight's picture that each hold several kinds of thing. `Stage.draw` puts them in order."""

import math
from collections.abc import Collection

from game.content.specs.art import VenueSpec
from game.ui.field import aim as aiming
from game.ui.field import beams, bosses, markers
from game.ui.field.fans import Fans
from game.ui.field.units.crowd import Crowd
from game.ui.field.units.players import draw_player_ring, draw_player_tag, draw_rival_tag
from game.ui.field.units.tells import draw_tells
from game.ui.field.units.unit import draw_aura, draw_hull
from game.ui.field.walls import draw_resting_wall, draw_wall, draw_wall_glow, is_fixed
from game.ui.gfx.pen import Pen
from game.ui.gfx.style import Style
from game.view.card_looks import leading_color
from game.view.views import Snapshot, UnitView

UnitsById = dict[int, UnitView]


def draw_changing_walls(
    pen: Pen, now: Snapshot, ticks: tuple[Snapshot, Snapshot], style: Style, venue: VenueSpec
) -> None:
    """Draws turning bars, panels and cover, at a moment between two ticks. Fixed walls are in the floor's picture."""
    for wall in now.walls:
        if is_fixed(wall):
            continue
        if not wall.turning or (wall.kind == "panel" and all(wall in tick.walls for tick in ticks)):
            draw_resting_wall(pen, wall, style.palette, venue.material)
            continue
        if not style.plain:
            draw_wall_glow(pen, wall, style.palette, venue.glow)
        draw_wall(pen, wall, style.palette, venue.material)


def draw_floor_marks(pen: Pen, now: Snapshot, style: Style) -> None:
    for pickup in now.pickups:
        markers.draw_pickup(pen, pickup, style)
    for marker in (*now.markers, *now.status.markers):
        if marker.kind in markers.ROUND_MARKS:
            markers.ROUND_MARKS[marker.kind](pen, marker, now, style)
        else:
            markers.draw_marker(pen, marker, now, style)
    for lure in now.lures:
        bosses.draw_lure(pen, lure, style)


def draw_units_and_beams(
    pen: Pen,
    now: Snapshot,
    style: Style,
    everyone: UnitsById,
    players: UnitsById,
    ornate: UnitsById,
    crowd: Crowd,
    fans: Fans,
) -> None:
    """Beams and warnings cover most units. They never cover a player, or a hull from whose centre a beam starts."""
    over_beams = _firing_from_center(now) | players
    for unit in ornate.values():
        draw_aura(pen, unit, style)
    bosses.draw_frames(pen, everyone, style)
    draw_units(pen, [unit for unit in now.units if unit.id not in over_beams], style, ornate, crowd)
    for unit in now.units:
        if unit.open_sides:
            bosses.draw_open_edges(pen, unit, style)
    if style.busy:
        for unit in players.values():
            pen.shade((unit.x, unit.y), unit.half_length + 40)
    fans.draw_edges(pen, now.warnings, style)
    players_are_rivals = len({unit.team for unit in players.values()}) > 1
    for warning in now.warnings:
        if warning.kind == "armed" and warning.unit in players and not players_are_rivals:
            aiming.draw_laser_line(pen, warning, everyone, style)
        elif warning.kind == "armed":
            beams.draw_armed(pen, warning, style)
        elif warning.kind != "fan":
            beams.draw_warning(pen, warning, style)
    for beam in now.beams:
        firer = everyone.get(beam.unit)
        beams.draw_beam(pen, beam, style, leading_color(firer.gear.attachments) if firer else "")
    draw_units(pen, over_beams.values(), style, ornate, crowd)


def draw_units(pen: Pen, some: Collection[UnitView], style: Style, ornate: UnitsById, crowd: Crowd) -> None:
    """Draws fodder, then plated hulls, then the marks on those, so that in a clump no neighbour hides a weak side."""
    plated = [unit for unit in some if not unit.is_fodder]
    for layer in ([unit for unit in some if unit.is_fodder], plated):
        crowd.draw(pen, [unit for unit in layer if style.crowded and unit.id not in ornate], style)
        for unit in layer:
            if not style.crowded or unit.id in ornate:
                draw_hull(pen, unit, style, unit.id in ornate)
    enemies = [unit for unit in plated if unit.tells]
    for unit in enemies:
        # In a crowd, arrows on all would only be clutter.
        if unit.tells and (not style.crowded or unit.tells.elite or unit.tells.recovering):
            draw_tells(pen, unit, unit.tells, style, enemies)


def draw_player_marks(pen: Pen, now: Snapshot, style: Style, players: UnitsById) -> None:
    for unit in players.values():
        draw_player_ring(pen, unit, style)
        if len(players) > 1 or style.busy:
            draw_player_tag(pen, unit, players.values(), style.palette)
    if style.busy and now.status.duel:
        rivals = {rival.unit for rival in now.status.duel.rivals}
        for unit in now.units:
            if unit.id in rivals:
                draw_rival_tag(pen, unit, style.palette)


def _firing_from_center(now: Snapshot) -> UnitsById:
    starts = {beam.unit: beam.path[0] for beam in now.beams}
    return {u.id: u for u in now.units if u.id in starts and math.dist(starts[u.id], (u.x, u.y)) < 1}
