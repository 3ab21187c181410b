"""When a shot leaves a surface, and which way. Shots, beams and the aim line all ask here.

A solid wall turns a shot that meets it at a shallow angle. A mirror turns it at any angle, and so do the venues' own
walls, each of which does one thing more: a bumper speeds it up, a panel swings round, and a prism lets a twin through.
"""

import math
from enum import Enum, auto

from game.collision import Hit
from game.collision.shapes import SIDES, Point, Side
from game.content.specs.arenas import TURNS_ANY_SHOT
from game.sim.unit import Unit
from game.sim.world import Body, Shot, Wall

PLATE_GLANCE = 15.0  # Degrees between the shot and the surface.
WALL_GLANCE = 35.0
# A contact point rounds to inside its box about half the time, and may lie on a neighbouring wall's face too.
LIFT = 1e-3


class Rebound(Enum):
    """How a surface turns a shot: not at all, because the angle is shallow, or whatever the angle."""

    NONE = auto()
    GLANCE = auto()  # Uses up a ricochet.
    MIRROR = auto()


def rebound(shot: Shot, body: Body, hit: Hit) -> Rebound:
    """Whether the surface turns the shot at this contact, and how."""
    if isinstance(body, Wall):
        if body.spec.kind in TURNS_ANY_SHOT:
            return Rebound.MIRROR
        # Cover ignores `bank_angle`: shots that always banked off it could never break it.
        limit = WALL_GLANCE + (0 if body.spec.kind == "cover" else shot.traits.bank_angle)
    else:
        if not body.plates[SIDES.index(hit.side)]:
            return Rebound.NONE
        # A shield swallows shots, unless that would rob a card that turns them of its use.
        if body.status.shield and not (body.blueprint.card_with("mirror") or body.blueprint.card_with("slope")):
            return Rebound.NONE
        if is_mirror(body, hit.side):
            return Rebound.MIRROR
        limit = PLATE_GLANCE + body.traits.slope
    return Rebound.GLANCE if glances(shot, hit, limit) else Rebound.NONE


def glances(shot: Shot, hit: Hit, limit: float) -> bool:
    """Whether the shot has a ricochet left, and meets the surface at under `limit` degrees."""
    return shot.ricochets <= shot.traits.bounces and grazing_angle((shot.dx, shot.dy), hit.normal) < limit


def is_open(unit: Unit, side: Side) -> bool:
    """Whether a square shot at this side is worth firing: it would be neither wasted nor sent back."""
    return not unit.status.shield and side not in unit.sealed and not is_mirror(unit, side)


def has_open_side(unit: Unit) -> bool:
    """Whether the unit is worth shooting at from any side. Homing shots and devices pass over one that is not."""
    return any(is_open(unit, side) for side in SIDES)


def weakest_side(unit: Unit) -> Side | None:
    """The side with the least plate left, of those that are worth a shot. Among equals the rear comes first."""
    sides: tuple[Side, ...] = ("rear", "left", "right", "front")
    open_sides = [side for side in sides if is_open(unit, side)]
    return min(open_sides, key=lambda side: unit.plates[SIDES.index(side)], default=None)


def is_mirror(unit: Unit, side: Side) -> bool:
    is_polished = (unit.traits.mirror and side == "front") or side in unit.spec.tricks.mirrors
    return is_polished and unit.plates[SIDES.index(side)] > 0


def grazing_angle(direction: Point, normal: Point) -> float:
    """The degrees between a line and the surface that it meets: 0 along it, and 90 head on."""
    (dx, dy), (nx, ny) = direction, normal
    return math.degrees(math.atan2(abs(dx * nx + dy * ny), abs(dx * ny - dy * nx)))


def reflect(direction: Point, normal: Point) -> Point:
    # d' = d - 2 (d . n) n. A moving box can catch a shot that already points away from it: that one flies on.
    (dx, dy), (nx, ny) = direction, normal
    inward = min(dx * nx + dy * ny, 0.0)
    return dx - 2 * inward * nx, dy - 2 * inward * ny


def lifted(hit: Hit) -> Point:
    """The contact point, moved just off the surface so that a shot which starts there is outside the box."""
    return hit.point[0] + hit.normal[0] * LIFT, hit.point[1] + hit.normal[1] * LIFT
