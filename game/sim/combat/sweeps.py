"""Finding what each shot meets next: its segment is swept against the walls and units as they move.

Most shots are in open air, and two look-ups in a grid show that. Most others are outside the bounds of each body found
there. Only the rest get the exact test.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from math import dist, floor

from msgspec import Struct

from game.collision import Hit, point_in_box
from game.collision.culling import bounds_of, stays_clear
from game.collision.shapes import Bounds, Point
from game.collision.sweep import TOLERANCE, unchecked_swept_hit
from game.content.specs import Team
from game.sim.combat.shot_steering import passes
from game.sim.layout import Layout
from game.sim.vectors import box_between
from game.sim.world import Body, Shot, World

# The grid holds each body grown by this much, so the middle of a shot's segment is enough to look it up by.
# A shot that flies further in a tick is looked up by its whole segment.
_MARGIN = 12.0
_FEW_SHOTS = 8  # So few can try every unit in less time than it takes to file the units.
STRIP_WIDTH = 32.0
LAST_STRIP = 63  # Numbers wrap round after this, so a point far off the field needs no check.


def _empty() -> list[int]:
    return [0] * (LAST_STRIP + 1)


@dataclass(slots=True)
class Strips:
    """A grid for finding what is near a place, cheap enough to fill afresh in every tick.

    The field is cut into columns and into rows. Each strip holds the things that reach it, as an integer with a bit for
    each thing. What may be at a point is then one `&` of its column and its row.
    """

    columns: list[int] = field(default_factory=_empty)
    rows: list[int] = field(default_factory=_empty)

    def copy(self) -> "Strips":
        return Strips(self.columns.copy(), self.rows.copy())

    def add(self, bit: int, left: float, top: float, right: float, bottom: float) -> None:
        columns, strip, last = self.columns, floor(left / STRIP_WIDTH), floor(right / STRIP_WIDTH)
        while strip <= last:
            columns[strip & LAST_STRIP] |= bit
            strip += 1
        rows, strip, last = self.rows, floor(top / STRIP_WIDTH), floor(bottom / STRIP_WIDTH)
        while strip <= last:
            rows[strip & LAST_STRIP] |= bit
            strip += 1

    def within(self, left: float, top: float, right: float, bottom: float) -> int:
        """Returns the bits of all things that overlap these bounds, and perhaps of some that are only near them."""
        return _across(self.columns, left, right) & _across(self.rows, top, bottom)


def _across(strips: list[int], low: float, high: float) -> int:
    found = 0
    for strip in range(floor(low / STRIP_WIDTH), floor(high / STRIP_WIDTH) + 1):
        found |= strips[strip & LAST_STRIP]
    return found


class Contact(Struct, gc=False):
    """A shot meeting a wall or a unit at some moment of the tick."""

    time: float  # As a fraction of the tick.
    shot: Shot
    body: Body
    hit: Hit
    start: Point  # Where the shot's segment began.
    from_inside: bool


class Sweeper:
    """The walls and units of one tick, filed by where they are during it.

    A set of bodies is one integer with a bit for each, so the bodies near a shot are its column AND its row.
    """

    def __init__(self, world: World) -> None:
        self._bodies: list[Body] = [*world.walls, *world.units]
        strips, bounds = _filed_walls(world.layout)
        filing = len(world.shots) > _FEW_SHOTS
        self._strips, self._bounds = strips.copy() if filing else strips, bounds.copy()
        bit, red = 1 << len(bounds), 0
        walls = bit - 1
        for unit in world.units:
            x, y = center = unit.box.center
            reach = unit.radius + dist(unit.before.center, center) + TOLERANCE
            self._bounds.append((x - reach, y - reach, x + reach, y + reach))
            if filing:
                reach += _MARGIN
                self._strips.add(bit, x - reach, y - reach, x + reach, y + reach)
            if unit.team == "red":
                red |= bit
            bit <<= 1
        self._unfiled = 0 if filing else bit - 1 - walls
        self._in_the_way_of: dict[Team, int] = {"blue": walls | red, "red": bit - 1 - red}

    def advance(self, shots: Iterable[Shot], since: float) -> list[Contact]:
        """Moves each shot from fraction `since` of the tick to its first contact, or else to the tick's end."""
        columns, rows, rest, contacts = self._strips.columns, self._strips.rows, 1 - since, []
        in_the_way_of, unfiled, longest = self._in_the_way_of, self._unfiled, (2 * _MARGIN) ** 2
        for shot in shots:
            x, y = shot.x, shot.y
            dx, dy = shot.dx * rest, shot.dy * rest
            shot.x = x + dx
            shot.y = y + dy
            if dx * dx + dy * dy < longest:
                # A method call here would double the cost of a shot in open air.
                near = columns[floor((x + dx * 0.5) / STRIP_WIDTH) & LAST_STRIP]
                near &= rows[floor((y + dy * 0.5) / STRIP_WIDTH) & LAST_STRIP]
            else:
                near = self._strips.within(min(x, x + dx), min(y, y + dy), max(x, x + dx), max(y, y + dy))
            near = (near | unfiled) & in_the_way_of[shot.team]
            if near and (contact := self._first_contact(shot, x, y, near, since)):
                contacts.append(contact)
                shot.x, shot.y = contact.hit.point
        return contacts

    def _first_contact(self, shot: Shot, x: float, y: float, near: int, since: float) -> Contact | None:
        """Finds what a shot met first on its way from (x, y). Each set bit of `near` is a body to try.

        On a tie the earlier body wins, so a wall shields a unit that is flush with it.
        """
        end_x, end_y, first = shot.x, shot.y, None
        while near:
            number = near.bit_length() - 1
            near ^= 1 << number
            left, top, right, bottom = self._bounds[number]
            if (x < left and end_x < left) or (x > right and end_x > right):
                continue
            if (y < top and end_y < top) or (y > bottom and end_y > bottom):
                continue
            contact = _contact(shot, (x, y), (end_x, end_y), self._bodies[number], since)
            if contact and (first is None or contact.hit.t <= first.hit.t):
                first = contact
        return first


def _contact(shot: Shot, start: Point, end: Point, body: Body, since: float) -> Contact | None:
    before = box_between(body.before, body.box, since) if since else body.before
    if stays_clear(start, end, before, body.box) or passes(shot, body):
        return None
    if (hit := unchecked_swept_hit(start, end, before, body.box)) is None:
        return None
    return Contact(since + hit.t * (1 - since), shot, body, hit, start, hit.t == 0 and point_in_box(start, before))


@lru_cache(8)
def _filed_walls(layout: Layout) -> tuple[Strips, list[Bounds]]:
    """Files the walls in a grid. A bar's bounds hold its whole turn, so this is redone only when a wall breaks."""
    strips, bounds = Strips(), [bounds_of(box, index in layout.turning) for index, box in enumerate(layout.boxes)]
    for number, (left, top, right, bottom) in enumerate(bounds):
        strips.add(1 << number, left - _MARGIN, top - _MARGIN, right + _MARGIN, bottom + _MARGIN)
    return strips, bounds
