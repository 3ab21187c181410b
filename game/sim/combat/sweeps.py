"""Finding what each shot meets next: its segment is swept against the walls and units as they move.

Most shots are in open air. Two look-ups in a grid show that, and only the rest get the exact test.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import dist, floor, inf

from msgspec import Struct

from game.collision import Hit, point_in_box
from game.collision.culling import bounds_of, stays_clear
from game.collision.shapes import Point
from game.collision.sweep import TOLERANCE, unchecked_swept_hit
from game.content.specs import Team
from game.sim.combat.steering import passes
from game.sim.strips import LAST_STRIP, STRIP_BITS, Strips
from game.sim.vectors import box_between
from game.sim.world import Body, Shot, Wall, World

# The grid holds each body grown by this much, so the middle of a shot's segment is enough to look it up by.
# A shot that flies further in a tick is looked up by its whole segment.
_MARGIN = 12.0
_PADDING = _MARGIN + TOLERANCE


class Contact(Struct, gc=False):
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
        self._strips = _filed_walls(tuple(world.walls)).copy()
        add, bit, red = self._strips.add, 1 << len(world.walls), 0
        walls = bit - 1
        for unit in world.units:
            x, y = center = unit.box.center
            reach = unit.radius + dist(unit.before.center, center) + _PADDING
            add(bit, x - reach, y - reach, x + reach, y + reach)
            if unit.team == "red":
                red |= bit
            bit <<= 1
        self._in_the_way_of: dict[Team, int] = {"blue": walls | red, "red": bit - 1 - red}

    def advance(self, shots: Sequence[Shot], since: float) -> list[Contact]:
        """Move each shot from fraction `since` of the tick to its first contact, or else to the tick's end."""
        columns, rows, rest, contacts = self._strips.columns, self._strips.rows, 1 - since, []
        in_the_way_of, longest = self._in_the_way_of, (2 * _MARGIN) ** 2
        for shot in shots:
            x, y, dx, dy = shot.x, shot.y, shot.dx * rest, shot.dy * rest
            if dx * dx + dy * dy < longest:
                # A method call here would double the cost of a shot in open air.
                near = columns[floor(x + dx * 0.5) >> STRIP_BITS & LAST_STRIP]
                near &= rows[floor(y + dy * 0.5) >> STRIP_BITS & LAST_STRIP]
            else:
                near = self._strips.within(min(x, x + dx), min(y, y + dy), max(x, x + dx), max(y, y + dy))
            near &= in_the_way_of[shot.team]
            if near and (contact := self._first_contact(shot, (x + dx, y + dy), near, since)):
                contacts.append(contact)
                shot.x, shot.y = contact.hit.point
            else:
                shot.x, shot.y = x + dx, y + dy
        return contacts

    def _first_contact(self, shot: Shot, end: Point, near: int, since: float) -> Contact | None:
        """On a tie the earliest body wins, so a wall shields a unit that is flush with it."""
        start, first, first_t = (shot.x, shot.y), None, inf
        while near:
            number = near.bit_length() - 1
            body, near = self._bodies[number], near ^ 1 << number
            before = box_between(body.before, body.box, since) if since else body.before
            if stays_clear(start, end, before, body.box) or passes(shot, body):
                continue
            if (hit := unchecked_swept_hit(start, end, before, body.box)) and hit.t <= first_t:
                from_inside = hit.t == 0 and point_in_box(start, before)
                first, first_t = Contact(since + hit.t * (1 - since), shot, body, hit, start, from_inside), hit.t
        return first


@lru_cache(8)
def _filed_walls(walls: tuple[Wall, ...]) -> Strips:
    """A bar's bounds hold its whole turn, so this is worked out again only when a wall breaks."""
    strips = Strips()
    for number, wall in enumerate(walls):
        left, top, right, bottom = bounds_of(wall.box, turning=bool(wall.spin))
        strips.add(1 << number, left - _MARGIN, top - _MARGIN, right + _MARGIN, bottom + _MARGIN)
    return strips
