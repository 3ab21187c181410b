"""Finding what each shot meets next: its segment is swept against the walls and units as they move.

Most shots are in open air. Walls are filed by the floor's cells and units by columns, so a look-up in each shows that.
Most other shots are outside the bounds of each body found there, and only the rest get the exact test.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import dist, floor, hypot

from msgspec import Struct

from game.collision import Hit, point_in_box
from game.collision.culling import members, stays_clear
from game.collision.shapes import Point
from game.collision.sweep import TOLERANCE, unchecked_swept_hit
from game.sim.combat.shot_steering import passes
from game.sim.floor import cell_at, walls_by_cell
from game.sim.layout import Layout
from game.sim.unit import Unit
from game.sim.vectors import box_between
from game.sim.world import Body, Shot, World

# A body is filed wherever it comes this near, so the middle of a shot's segment is enough to look it up by.
# A shot whose ends are further from its middle is looked up by its whole segment.
_MARGIN = 12.0
_COLUMN_WIDTH = 40.0
_COLUMNS = 64  # Their numbers wrap round, so a point far off the field needs no check.
_FEW_UNITS, _FEW_SHOTS = 3, 12  # With no more of either, filing the units would cost more than it saved.

_Circle = tuple[Point, float, Unit]  # A centre and a radius that contain the unit all through the tick.


class Contact(Struct, gc=False):
    """A shot meeting a wall or a unit at some moment of the tick."""

    time: float  # As a fraction of the tick.
    shot: Shot
    body: Body
    hit: Hit
    start: Point  # Where the shot's segment began.
    from_inside: bool


class Sweeper:
    """The walls and units of one tick, filed by where they are during it."""

    def __init__(self, world: World) -> None:
        enemies, many = world.roster().enemies, len(world.shots) > _FEW_SHOTS
        self._walls = world.walls
        self._layout = world.layout
        self._walls_by_cell = _filed_walls(world.layout)
        self._foes = {"blue": _filed_units(enemies["blue"], many), "red": _filed_units(enemies["red"], many)}

    def advance(self, shots: Iterable[Shot], since: float) -> list[Contact]:
        """Moves each shot from fraction `since` of the tick to its first contact, or else to the tick's end.

        On a tie a wall comes first, so it shields a unit that is flush with it. Otherwise the earlier body wins.
        """
        by_cell, foes, rest, contacts = self._walls_by_cell, self._foes, 1.0 - since, []
        for shot in shots:
            x, y, dx, dy = shot.x, shot.y, shot.dx * rest, shot.dy * rest
            shot.x, shot.y = x + dx, y + dy
            middle = x + dx * 0.5, y + dy * 0.5
            circles, by_column = foes[shot.team]
            if (half_length := hypot(dx, dy) * 0.5) < _MARGIN:
                walls = by_cell[cell_at(middle)]
                if by_column:
                    circles = by_column[floor(middle[0] / _COLUMN_WIDTH) % _COLUMNS]
            else:
                walls = members(self._layout.index.along((x, y), (shot.x, shot.y)))
            first = self._first_wall(shot, x, y, walls, since) if walls else None
            for center, radius, unit in circles:
                if dist(middle, center) < radius + half_length:
                    contact = _contact(shot, (x, y), unit, since)
                    if contact and (first is None or contact.hit.t < first.hit.t):
                        first = contact
            if first:
                contacts.append(first)
                shot.x, shot.y = first.hit.point
        return contacts

    def _first_wall(self, shot: Shot, x: float, y: float, walls: tuple[int, ...], since: float) -> Contact | None:
        """Finds which of these walls a shot met first on its way from (x, y)."""
        end_x, end_y, first = shot.x, shot.y, None
        for number in walls:
            left, top, right, bottom = self._layout.bounds[number]
            if (x < left and end_x < left) or (x > right and end_x > right):
                continue
            if (y < top and end_y < top) or (y > bottom and end_y > bottom):
                continue
            contact = _contact(shot, (x, y), self._walls[number], since)
            if contact and (first is None or contact.hit.t < first.hit.t):
                first = contact
        return first


def _contact(shot: Shot, start: Point, body: Body, since: float) -> Contact | None:
    """The exact test, for a shot that has already been moved to the end of its segment."""
    end, before = (shot.x, shot.y), box_between(body.before, body.box, since) if since else body.before
    if stays_clear(start, end, before, body.box) or passes(shot, body):
        return None
    if (hit := unchecked_swept_hit(start, end, before, body.box)) is None:
        return None
    return Contact(since + hit.t * (1 - since), shot, body, hit, start, hit.t == 0 and point_in_box(start, before))


def _filed_units(units: list[Unit], has_many_shots: bool) -> tuple[Sequence[_Circle], list[tuple[_Circle, ...]]]:
    """Returns the circles of these units and, if that is worth it, those that reach each column."""
    circles = []
    for unit in units:
        center = unit.box.center
        circles.append((center, unit.radius + dist(unit.before.center, center) + TOLERANCE, unit))
    if not has_many_shots or len(units) <= _FEW_UNITS:
        return circles, []
    columns: list[tuple[_Circle, ...]] = [()] * _COLUMNS
    for circle in circles:
        x, reach = circle[0][0], circle[1] + _MARGIN
        for column in range(floor((x - reach) / _COLUMN_WIDTH), floor((x + reach) / _COLUMN_WIDTH) + 1):
            columns[column % _COLUMNS] += (circle,)
    return circles, columns


@lru_cache(8)
def _filed_walls(layout: Layout) -> list[tuple[int, ...]]:
    """Returns the walls near each cell, allowing for a bar's whole turn."""
    return walls_by_cell(layout.specs, _MARGIN)
