"""The part of a wedge that comes by way of a turning mirror.

A reflection swings twice as fast as its mirror turns, so an exact outline would be out of date in the next tick. This
one is a bound instead: light is followed from mirror to mirror as fans, each wide enough for every heading of the beam
and every angle of the walls over the next few ticks of the burn. A wall hides a mirror only from the rays that it is
sure to stop all through those ticks, and casts no shadow on the floor, so a fan can only be too wide.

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
from game.content.specs.arenas import TURNS_BEAMS, WallKind
from game.sim.combat.lanes import MOST_MIRRORS
from game.sim.world import World

# A fan holds for at least this many ticks to come, which is how long the picture of a crowd may keep one.
# A fan for a whole burn would cover the field, and tell nothing.
NOTICE = 4
_KEPT_FOR = 3  # Ticks for which one set of fans serves.
_HALF_TIME = (_KEPT_FOR + NOTICE) / 2  # Half of the ticks that one set covers.
_WIDEST = 2.5  # Radians. A wider fan is cut in two, so that each is convex.
_FIELD = (0j, complex(FIELD_WIDTH, 0), complex(FIELD_WIDTH, FIELD_HEIGHT), complex(0, FIELD_HEIGHT))
_QUARTER = math.pi / 2

Line = tuple[complex, complex]
Headings = tuple[float, float]  # The least and the most.


class WallAhead(NamedTuple):
    """A wall as it will stand half way through the ticks that the fans cover."""

    id: int
    center: complex
    radius: float
    corners: tuple[complex, ...]
    faces: tuple[tuple[float, Line], ...]  # Those that reflect, each after the heading that leads straight out of it.
    turn: float  # How far it turns from there, either way, in those ticks.
    slack: float  # How far that moves a corner.
    opaque: bool


class Fan(NamedTuple):
    """Rays with a heading from `least` to `most`, which start within `slack` of a line from `start` to `end`.

    Followed backward, each also comes within `blur` of `source`. That is the hull, or its image in the mirrors.
    """

    start: complex
    end: complex
    slack: float
    source: complex
    blur: float
    least: float
    most: float
    mirror: int = 0  # The id of the mirror that the fan leaves, or 0 for the beam's own fan.
    facing: float = 0.0  # Straight out of that mirror's face.
    swings: bool = False  # It has come by way of a turning mirror.


class _Bound(NamedTuple):
    """A half plane. A point times `axis` has a real part of at least `limit`."""

    axis: complex
    limit: float


def walls_ahead(world: World, wait: int) -> tuple[WallAhead, ...]:
    """The walls as a beam will find them `wait` ticks from now, or none if no mirror turns.

    The answer stays the same for a few ticks. Cover and panels are left out, because by then a shot may have broken or
    turned them.
    """
    if not any(wall.spin and wall.spec.kind in TURNS_BEAMS for wall in world.walls):
        return ()
    # A tick's burn is traced from where the tick before left the walls, so the time begins one tick early.
    lead = wait - (world.tick + wait) % _KEPT_FOR - 1 + _HALF_TIME
    ahead = []
    for wall in world.walls:
        if not wall.border and wall.spec.kind not in ("cover", "panel"):
            # The angle is rounded, so that one moment gives the same wall from whichever tick it is reckoned.
            box = moved(wall.box, wall.box.center, round((wall.box.angle + wall.spin * lead) % math.tau, 6))
            ahead.append(_wall_ahead(wall.id, box, wall.spec.kind, abs(wall.spin) * _HALF_TIME))
    return tuple(ahead)


@lru_cache(256)
def _wall_ahead(wall_id: int, box: Box, kind: WallKind, turn: float) -> WallAhead:
    center, radius = complex(*box.center), math.hypot(*box.half_size)
    corners = tuple(complex(*corner) for corner in box.corners)
    sides = [(corners[side - 1], corners[side]) for side in range(4)]
    faces = tuple((cmath.phase(start + end - 2 * center), (start, end)) for start, end in sides if kind in TURNS_BEAMS)
    return WallAhead(wall_id, center, radius, corners, faces, turn, radius * turn, kind != "prism")


@lru_cache(64)
def reflections(beam: Fan, walls: tuple[WallAhead, ...]) -> list[tuple[Point, ...]]:
    """Outlines of all that the beam's fan can light after it has met a turning mirror."""
    fans, lit = list(_convex([beam])), []
    for _ in range(MOST_MIRRORS):
        fans = list(_convex(_joined(each for fan in fans for each in _reflected(fan, walls))))
        lit += [fan for fan in fans if fan.swings]
    return [outline for fan in _convex(_joined(lit)) if (outline := _outline(fan))]


def _reflected(fan: Fan, walls: tuple[WallAhead, ...]) -> Iterator[Fan]:
    """Yields a fan for each way in which this one can reach a face of a mirror."""
    bounds, near = _bounds(fan), [wall for wall in walls if wall.id != fan.mirror]
    for axis, limit in bounds:
        near = [wall for wall in near if (wall.center * axis).real + wall.radius >= limit]
    for mirror in near:
        for facing, face in mirror.faces:
            # Only a ray that runs against the face's normal can meet it.
            against, widest = _unwound(fan, facing + math.pi), _QUARTER + mirror.turn
            least, most = max(fan.least, against - widest), min(fan.most, against + widest)
            if least > most or not (part := _part_within(face, bounds, mirror.slack)):
                continue
            first, last = _headings_to(fan, part, mirror.slack)
            least, most = max(least, first), min(most, last)
            if least > most:
                continue
            shadows = _shadows(fan, (least + most) / 2, part, mirror, near)
            for first, last in _unshaded(least, most, shadows):
                # A ray that comes in to one side of the normal leaves as far to the other side.
                left = facing + max(against - last - 2 * mirror.turn, -widest)
                right = facing + min(against - first + 2 * mirror.turn, widest)
                image, blur = _image(fan, mirror, facing, face[0])
                swings = fan.swings or mirror.turn > 0
                yield Fan(*part, mirror.slack, image, blur, left, right, mirror.id, facing, swings)


def _image(fan: Fan, mirror: WallAhead, facing: float, on_face: complex) -> tuple[complex, float]:
    """The fan's source as a face shows it, and its blur. The image swings twice as far as the mirror turns."""
    image = on_face - cmath.rect(1, 2 * facing) * (fan.source - on_face).conjugate()
    return image, fan.blur + mirror.turn * (abs(fan.source - mirror.center) + abs(image - mirror.center))


def _shadows(fan: Fan, heading: float, part: Line, mirror: WallAhead, walls: list[WallAhead]) -> Iterator[Headings]:
    """Yields the headings at which walls are sure to stop the fan, on its way along `heading` to part of a mirror."""
    axis = cmath.rect(1, -heading)
    start = max((fan.start * axis).real, (fan.end * axis).real) + fan.slack
    end = min((part[0] * axis).real, (part[1] * axis).real) - mirror.slack
    for wall in walls:
        if wall.opaque and all(start + wall.slack < (corner * axis).real < end - wall.slack for corner in wall.corners):
            # A ray meets a wall if it passes to the right of one corner and to the left of another.
            lefts, rights = zip(*[_headings_to(fan, (corner,), wall.slack) for corner in wall.corners], strict=True)
            if min(rights) < max(lefts):
                yield min(rights), max(lefts)


def _unshaded(least: float, most: float, shadows: Iterable[Headings]) -> Iterator[Headings]:
    """Yields the stretches from `least` to `most` that are in none of the shadows."""
    for first, last in sorted(shadows):
        if least <= min(first, most):
            yield least, min(first, most)
        least = max(least, last)
    if least <= most:
        yield least, most


def _headings_to(fan: Fan, points: tuple[complex, ...], slack: float) -> Headings:
    """The headings that lead to within `slack` of a point or a line, both from the fan's start and from its source."""
    least, most = _view(fan, [point - start for point in points for start in (fan.start, fan.end)], slack + fan.slack)
    first, last = _view(fan, [point - fan.source for point in points], slack + fan.blur)
    return max(least, first), min(most, last)


def _view(fan: Fan, ways: list[complex], slack: float) -> Headings:
    """The range of these vectors' headings, if the tip of each may be out by `slack`."""
    middle = sum(ways)
    back, least, most = middle.conjugate(), math.inf, -math.inf
    for way in ways:
        if abs(way) <= slack:
            return -math.inf, math.inf
        angle, spread = cmath.phase(way * back), math.asin(slack / abs(way))
        least, most = min(least, angle - spread), max(most, angle + spread)
    if most - least >= math.pi:  # The two ends are so near that any heading may lead from one to the other.
        return -math.inf, math.inf
    heading = _unwound(fan, cmath.phase(middle) + (least + most) / 2)
    return heading - (most - least) / 2, heading + (most - least) / 2


def _unwound(fan: Fan, heading: float) -> float:
    """The same heading, give or take whole turns, as near to the fan's as it can be."""
    middle = (fan.least + fan.most) / 2
    return middle + math.remainder(heading - middle, math.tau)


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
            blur = max(last.blur, fan.blur + abs(fan.source - last.source))
            last = last._replace(start=ends[0], end=ends[-1], blur=blur, most=max(last.most, fan.most))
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
    in_front = fan.mirror and fan.facing - _QUARTER <= fan.least and fan.most <= fan.facing + _QUARTER
    inward = fan.least + _QUARTER, fan.most - _QUARTER, fan.facing if in_front else (fan.least + fan.most) / 2
    bounds = []
    for angle in inward:
        axis = cmath.rect(1, -angle)
        from_start = min((fan.start * axis).real, (fan.end * axis).real) - fan.slack
        bounds.append(_Bound(axis, max(from_start, (fan.source * axis).real - fan.blur)))
    return bounds


def _part_within(line: Line, bounds: list[_Bound], slack: float) -> Line | None:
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
    corners = list(_FIELD)
    for bound in _bounds(fan):
        edges = zip(corners, corners[1:] + corners[:1], strict=True)
        kept = [end for edge in edges for end in _part_within(edge, [bound], 0.0) or ()]
        corners = list(dict.fromkeys(kept))
    edges = zip(corners, corners[1:] + corners[:1], strict=True)
    return tuple((end.real, end.imag) for edge in edges for end in edge)
