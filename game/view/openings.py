"""Where a boss can be hurt just now. The picture marks these, and AI pilots make for them."""

import math
from typing import NamedTuple

from game.collision import Box
from game.collision.shapes import SIDES, Point, Side
from game.content.specs.units import Lure as LureKind
from game.sim.vectors import ahead, bearing, between
from game.sim.walls import first_wall
from game.sim.world import Unit, Wall, World

LURE_DEPTH = 70.0  # How far in front of its mirror a lure is.
PAST_THE_FRONT = math.cos(math.radians(50))  # A bank that comes in nearer than this to the direct line gains nothing.


class Lure(NamedTuple):
    """A mirror that beats the boss: `stand` before it to bait a beam into it, or `aim` at it to bank a shot."""

    kind: LureKind
    point: Point
    facing: float  # Straight out of the mirror.


def open_sides(unit: Unit) -> tuple[Side, ...]:
    """The edges of a boss or a vital part that are worth a shot: not sealed, and not a mirror."""
    if unit.shield or unit.core <= 0 or not (unit.joint.seat.vital if unit.joint else unit.spec.boss):
        return ()
    mirrored = unit.traits.mirror and unit.plates[0]
    return tuple([side for side in SIDES if side not in unit.sealed and not (mirrored and side == "front")])


def open_edge(box: Box, side: Side) -> tuple[Point, float]:
    """The middle of an edge, and the direction straight out of it."""
    index = SIDES.index(side)
    facing = box.angle + index * math.pi / 2
    return ahead(box.center, facing, box.half_size[index % 2]), facing


def lure_of(boss: Unit) -> LureKind | None:
    return boss.spec.phases[boss.phase - 1].lure if boss.phase else boss.spec.lure


def lures(world: World, boss: Unit, hunter: Unit) -> list[Lure]:
    """None unless the boss's present phase asks for mirrors."""
    lure = lure_of(boss)
    if lure is None or boss.core <= 0:
        return []
    mirrors = [wall for wall in world.walls if wall.spec.kind == "mirror"]
    # A beam comes back from where a shot by the boss at itself would bank.
    origin = boss.box.center if lure == "stand" else hunter.box.center
    banks = [bank for wall in mirrors if (bank := _bank(world, wall, origin, boss.box.center))]
    if lure == "stand":
        return [Lure(lure, ahead(point, facing, LURE_DEPTH), facing) for point, facing in banks]
    direct = bearing(boss.box.center, origin)
    round_the_back = [bank for bank in banks if math.cos(bearing(boss.box.center, bank[0]) - direct) < PAST_THE_FRONT]
    return [Lure(lure, point, facing) for point, facing in round_the_back]


def _bank(world: World, mirror: Wall, start: Point, end: Point) -> tuple[Point, float] | None:
    """Where a line from `start` must meet the mirror's long face to reach `end`, and which way that face looks."""
    box = mirror.box
    long = box.half_size[0] >= box.half_size[1]
    facing = box.angle + math.pi / 2 * long
    if math.cos(bearing(box.center, end) - facing) < 0:
        facing += math.pi
    face = ahead(box.center, facing, min(box.half_size))
    near, far = (math.dist(face, point) * math.cos(bearing(face, point) - facing) for point in (start, end))
    if near <= 0 or far <= 0:
        return None
    image = ahead(end, facing, -2 * far)
    point = between(start, image, near / (near + far))
    met = first_wall(world, start, image)
    return (point, facing) if met and met[0] is mirror and not first_wall(world, point, end, mirror) else None
