"""The part of a wedge that comes by way of a turning mirror.

A reflection swings twice as fast as its mirror turns, so an exact outline would be out of date in the next tick. This
one is a bound instead: light is followed from mirror to mirror as fans, each wide enough for every heading of the beam
and every angle of the mirrors over the next moments. Walls cast no shadows in a fan, so it can only be too wide.

Points are complex numbers here.
"""

import cmath
import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from game.collision import Box
from game.collision.shapes import Point, moved
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.sim.combat.lanes import MOST_MIRRORS
from game.sim.world import World

# A fan holds for at least this many ticks to come, which is how long the picture of a crowd may keep one.
# A fan for a whole burn would cover the field, and tell nothing.
NOTICE = 4
_KEPT_FOR = 3  # Ticks for which one set of fans serves.
_WIDEST = 2.5  # Radians. A wider fan is cut in two, so that each is convex.
_FIELD = (0j, complex(FIELD_WIDTH, 0), complex(FIELD_WIDTH, FIELD_HEIGHT), complex(0, FIELD_HEIGHT))
_QUARTER = math.pi / 2


class Mirror(NamedTuple):
    box: Box  # As it stands half way through the time that the fans cover.
    turn: float  # How far it turns from there, either way, in that time.


class Fan(NamedTuple):
    """All rays that start within `slack` of a line from `start` to `end`, with a heading from `least` to `most`."""

    start: complex
    end: complex
    slack: float
    least: float
    most: float
    mirror: int = -1  # The number of the mirror that the fan leaves, or -1 for the beam's own fan.
    facing: float = 0.0  # Straight out of that mirror's face.
    swings: bool = False  # It has come by way of a turning mirror.


class _Bound(NamedTuple):
    """A half plane. A point times `axis` has a real part of at least `limit`."""

    axis: complex
    limit: float


def mirrors_of(world: World) -> tuple[Mirror, ...]:
    """Every mirror, or none if none turns. It stays the same for a few ticks."""
    walls = [wall for wall in world.walls if wall.spec.kind == "mirror"]
    if not any(wall.spin for wall in walls):
        return ()
    half_time = (1 + _KEPT_FOR + NOTICE) / 2  # A tick's burn is traced from where the tick before left the walls.
    lead = half_time - 1 - world.tick % _KEPT_FOR
    # The angle is rounded, so that one moment gives the same box from whichever tick it is reckoned.
    angles = [round((wall.box.angle + wall.spin * lead) % math.tau, 6) for wall in walls]
    return tuple(
        Mirror(moved(wall.box, wall.box.center, angle), abs(wall.spin) * half_time)
        for wall, angle in zip(walls, angles, strict=True)
    )


@lru_cache(64)
def reflections(beam: Fan, mirrors: tuple[Mirror, ...]) -> list[tuple[Point, ...]]:
    """Outlines of all that the beam's fan can light after it has met a turning mirror."""
    fans, lit = list(_convex([beam])), []
    for _ in range(MOST_MIRRORS):
        fans = list(_convex(_joined(each for fan in fans for each in _reflected(fan, mirrors))))
        lit += [fan for fan in fans if fan.swings]
    return [outline for fan in _convex(_joined(lit)) if (outline := _outline(fan))]


def _reflected(fan: Fan, mirrors: tuple[Mirror, ...]) -> Iterator[Fan]:
    """Yields a fan for each face of a mirror that this fan can reach."""
    bounds = _bounds(fan)
    for number, (box, turn) in enumerate(mirrors):
        center, radius = complex(*box.center), math.hypot(*box.half_size)
        if number == fan.mirror or any((center * axis).real < limit - radius for axis, limit in bounds):
            continue
        slack = radius * turn
        for side in range(4):
            facing = box.angle + side * _QUARTER
            out, depth, half = cmath.rect(1, facing), box.half_size[side % 2], box.half_size[1 - side % 2]
            face = [center + out * complex(depth, -half), center + out * complex(depth, half)]
            if not (ends := _part_within(face, bounds, slack)):
                continue
            headings = _headings_to(fan, ends, slack)
            # Only a ray that runs against the face's normal can meet it.
            if headings and (met := _overlap(*headings, facing + math.pi, _QUARTER + turn)):
                # A ray with heading h leaves a face that looks along f with the heading 2 f + pi - h.
                middle = facing + math.remainder(facing + math.pi - (met[0] + met[1]) / 2, math.tau)
                spread, widest = (met[1] - met[0]) / 2 + 2 * turn, _QUARTER + turn
                least, most = max(middle - spread, facing - widest), min(middle + spread, facing + widest)
                yield Fan(*ends, slack, least, most, number, facing, fan.swings or turn > 0)


def _headings_to(fan: Fan, ends: tuple[complex, complex], slack: float) -> tuple[float, float] | None:
    """The range of the fan's headings that can lead to within `slack` of a line, or None."""
    ways = [end - start for end in ends for start in (fan.start, fan.end)]
    middle, slack = sum(ways) / len(ways), slack + fan.slack
    if any(abs(way) <= slack for way in ways):
        return fan.least, fan.most
    views = [(cmath.phase(way * middle.conjugate()), math.asin(slack / abs(way))) for way in ways]
    least, most = min(angle - blur for angle, blur in views), max(angle + blur for angle, blur in views)
    if most - least >= math.pi:  # The two are so near that any heading may lead from one to the other.
        return fan.least, fan.most
    return _overlap(fan.least, fan.most, cmath.phase(middle) + (least + most) / 2, (most - least) / 2)


def _overlap(least: float, most: float, middle: float, spread: float) -> tuple[float, float] | None:
    """The headings from `least` to `most` that are within `spread` of `middle`."""
    middle = (least + most) / 2 + math.remainder(middle - (least + most) / 2, math.tau)
    least, most = max(least, middle - spread), min(most, middle + spread)
    return (least, most) if least <= most else None


def _joined(fans: Iterable[Fan]) -> Iterator[Fan]:
    """Merges overlapping fans that leave one face, or their number would multiply at each mirror."""
    last = None
    for fan in sorted(fans, key=lambda fan: (fan.mirror, fan.facing, fan.swings, fan.least)):
        if (
            last
            and (last.mirror, last.facing, last.swings) == (fan.mirror, fan.facing, fan.swings)
            and fan.least <= last.most
        ):
            across = cmath.rect(1, -fan.facing)
            ends = sorted((last.start, last.end, fan.start, fan.end), key=lambda end: (end * across).imag)
            last = last._replace(start=ends[0], end=ends[-1], most=max(last.most, fan.most))
            continue
        if last:
            yield last
        last = fan
    if last:
        yield last


def _convex(fans: Iterable[Fan]) -> Iterator[Fan]:
    for fan in fans:
        if fan.most - fan.least <= _WIDEST:
            yield fan
        else:
            middle = (fan.least + fan.most) / 2
            yield from _convex([fan._replace(most=middle), fan._replace(least=middle)])


def _bounds(fan: Fan) -> list[_Bound]:
    """The two sides and the back of a fan. The back lies along its mirror, unless a ray could lead behind that."""
    in_front = fan.mirror >= 0 and fan.facing - _QUARTER <= fan.least and fan.most <= fan.facing + _QUARTER
    inward = fan.least + _QUARTER, fan.most - _QUARTER, fan.facing if in_front else (fan.least + fan.most) / 2
    axes = [cmath.rect(1, -angle) for angle in inward]
    return [_Bound(axis, min((fan.start * axis).real, (fan.end * axis).real) - fan.slack) for axis in axes]


def _part_within(line: list[complex], bounds: list[_Bound], slack: float) -> tuple[complex, complex] | None:
    """Clips a line to the bounds, widened by `slack`. Returns None if nothing is left of it."""
    start, end = line
    for axis, limit in bounds:
        a, b = (start * axis).real - limit + slack, (end * axis).real - limit + slack
        if a < 0 and b < 0:
            return None
        if a < 0 or b < 0:
            crossing = start + (end - start) * a / (a - b)
            start, end = (crossing, end) if a < 0 else (start, crossing)
    return start, end


def _outline(fan: Fan) -> tuple[Point, ...]:
    """The field, cut down to the fan. Every other edge of an outline is not drawn, so each corner is given twice."""
    corners, bounds = list(_FIELD), _bounds(fan)
    for bound in bounds:
        edges = zip(corners, corners[1:] + corners[:1], strict=True)
        kept = [end for edge in edges for end in _part_within(list(edge), [bound], 0.0) or ()]
        corners = list(dict.fromkeys(kept))
    edges = zip(corners, corners[1:] + corners[:1], strict=True)
    return tuple((end.real, end.imag) for edge in edges for end in edge)
