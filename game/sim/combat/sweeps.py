"""Finding what each shot meets next: its segment is swept against the walls and units as they move.

Most shots are in open air. Two look-ups in a grid show that, and only the rest get the exact test.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import dist, floor, inf
from typing import NamedTuple

from game.collision import Hit, point_in_box, swept_hit
from game.collision.culling import stays_clear, swept_bounds
from game.collision.shapes import Bounds, Point
from game.collision.sweep import TOLERANCE
from game.content.specs import Team
from game.sim.combat.steering import passes
from game.sim.strips import LAST_STRIP, STRIP_BITS, Strips, members
from game.sim.vectors import box_between
from game.sim.world import Body, Shot, World

# The grid holds each body grown by this much, so the middle of a shot's segment is enough to look it up by.
# A shot that flies further in a tick is looked up by its whole segment.
_MARGIN = 12.0


class Contact(NamedTuple):
    time: float  # As a fraction of the tick.
    shot: Shot
    body: Body
    hit: Hit
    start: Point  # Where the shot's segment began.
    from_inside: bool


class Sweeper:
    """The walls and units of one tick, filed by where they are during it."""

    def __init__(self, world: World) -> None:
        self._bodies: list[Body] = [*world.walls, *world.units]
        self._strips = _filed_walls(tuple([swept_bounds(wall.before, wall.box) for wall in world.walls])).copy()
        self._sides: dict[Team, int] = {"blue": 0, "red": 0}
        add, bit = self._strips.add, 1 << len(world.walls)
        for unit in world.units:
            x, y = center = unit.box.center
            reach = unit.radius + dist(unit.before.center, center) + _MARGIN + TOLERANCE
            add(bit, x - reach, y - reach, x + reach, y + reach)
            self._sides[unit.team] |= bit
            bit <<= 1

    def advance(self, shots: Sequence[Shot], since: float) -> list[Contact]:
        """Move each shot from fraction `since` of the tick to its first contact, or else to the tick's end."""
        columns, rows, rest, contacts = self._strips.columns, self._strips.rows, 1 - since, []
        longest = 2 * _MARGIN
        for shot in shots:
            x, y, dx, dy = shot.x, shot.y, shot.dx * rest, shot.dy * rest
            if -longest < dx < longest and -longest < dy < longest:
                # A method call here would double the cost of a shot in open air.
                near = columns[floor(x + dx * 0.5) >> STRIP_BITS & LAST_STRIP]
                near &= rows[floor(y + dy * 0.5) >> STRIP_BITS & LAST_STRIP]
            else:
                near = self._strips.within(min(x, x + dx), min(y, y + dy), max(x, x + dx), max(y, y + dy))
            if near:
                near &= ~self._sides[shot.team]
            if near and (contact := self._first_contact(shot, (x + dx, y + dy), near, since)):
                contacts.append(contact)
                shot.x, shot.y = contact.hit.point
            else:
                shot.x, shot.y = x + dx, y + dy
        return contacts

    def _first_contact(self, shot: Shot, end: Point, near: int, since: float) -> Contact | None:
        """On a tie the earliest body wins, so a wall shields a unit that is flush with it."""
        start, first, first_t = (shot.x, shot.y), None, inf
        for number in members(near):
            body = self._bodies[number]
            before = box_between(body.before, body.box, since) if since else body.before
            if stays_clear(start, end, before, body.box) or passes(shot, body):
                continue
            if (hit := swept_hit(start, end, before, body.box)) and hit.t < first_t:
                from_inside = hit.t == 0 and point_in_box(start, before)
                first, first_t = Contact(since + hit.t * (1 - since), shot, body, hit, start, from_inside), hit.t
        return first


@lru_cache(8)
def _filed_walls(walls: tuple[Bounds, ...]) -> Strips:
    """A bar's bounds hold its whole turn, so this is worked out again only when a wall breaks."""
    strips = Strips()
    for number, (left, top, right, bottom) in enumerate(walls):
        strips.add(1 << number, left - _MARGIN, top - _MARGIN, right + _MARGIN, bottom + _MARGIN)
    return strips
