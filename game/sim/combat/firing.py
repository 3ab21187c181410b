"""What leaves a muzzle: shots and launched units. Guns and effects both fire through here."""

import math

from game.collision import Box, boxes_overlap
from game.collision.shapes import Point
from game.content.constants import DT, MAX_SHOTS, ticks
from game.content.specs import Cannon, Launcher, Mount, Team, WeaponSpec
from game.sim.combat.damage import scuttle
from game.sim.events import Fired
from game.sim.spawning.arrivals import announce, arrival_radius, nearest_spot
from game.sim.spawning.units import child_blueprint, scaled
from game.sim.vectors import ahead
from game.sim.walls import in_sight
from game.sim.world import OWN, Actor, Blueprint, Cause, Shot, Unit, World, owner_of

CROWD_OF_SHOTS = 180  # While a side has this many in flight, its effects and devices add none.
LAUNCH_TIME = ticks(0.5)


def muzzle(box: Box, mount: Mount) -> tuple[Point, float]:
    """Where a mount's line leaves the hull, and its direction. On the box's edge, so never beyond a wall."""
    half_length, half_width = box.half_size
    turn = math.radians(mount.angle)
    across = mount.offset * half_width
    cos, sin = math.cos(turn), math.sin(turn)
    to_end = half_length / abs(cos) if cos else math.inf
    to_side = (math.copysign(half_width, sin) - across) / sin if sin else math.inf
    base = ahead(box.center, box.angle + math.pi / 2, across)
    return ahead(base, box.angle + turn, min(to_end, to_side) + mount.barrel), box.angle + turn


def new_shot(weapon: Cannon, shooter: Actor, point: Point, angle: float, cause: Cause = OWN) -> Shot:
    """A shot with the owner, traits and effects of a unit, or of another shot."""
    travel = weapon.speed * DT
    return Shot(
        *point,
        dx=math.cos(angle) * travel,
        dy=math.sin(angle) * travel,
        owner=owner_of(shooter),
        team=shooter.team,
        weapon=weapon.name,
        damage=scaled(weapon.damage, shooter.traits.damage),
        traits=shooter.traits,
        life=max(round(weapon.reach / travel), 1),
        effects=shooter.effects,
        cause=cause,
    )


def room_for_shots(world: World, team: Team, cause: Cause) -> int:
    """How many more may fly. Effects stop much sooner than guns, so that no build can bury the fight in shots."""
    room = MAX_SHOTS - len(world.shots)
    if cause.depth:
        room = min(room, CROWD_OF_SHOTS - [shot.team for shot in world.shots].count(team))
    return max(room, 0)


def shoot(world: World, unit: Unit, weapon: Cannon, mount: Mount, cause: Cause) -> None:
    origin, angle = muzzle(unit.box, mount)
    is_ring = weapon.pellets * weapon.spacing >= 360
    # Should a hull ever poke through a wall, its shots start on this side of it.
    start = origin if not is_ring and in_sight(world, unit.box.center, origin) else unit.box.center
    pellets = min(weapon.pellets, room_for_shots(world, unit.team, cause))
    for pellet in range(pellets):
        spread = math.radians(weapon.spacing) * (pellet - (pellets - 1) / 2)
        world.add_shot(new_shot(weapon, unit, start, angle + spread, cause))
    if weapon.destroys_owner:
        scuttle(unit)
    if pellets:
        report_fired(world, unit, weapon, origin, angle, pellets)


def report_fired(world: World, unit: Unit, weapon: WeaponSpec, origin: Point, angle: float, shots: int = 0) -> None:
    unit.since_fired = 0
    world.events.append(Fired(unit.id, unit.team, unit.blueprint.pilot, weapon.name, origin, angle, shots))


def launch(world: World, unit: Unit, weapon: Launcher, mount: Mount, cause: Cause, must: bool) -> None:
    """A launcher skips its turn at its limit or against a wall, unless it `must` launch: then it makes room."""

    def is_its_own(child: Blueprint) -> bool:
        return child.parent == unit.id and child.spec.name == weapon.unit

    flying = [other for other in world.units if other.core > 0 and is_its_own(other.blueprint)]
    at_limit = len(flying) + sum(is_its_own(arrival.blueprint) for arrival in world.arrivals) >= weapon.limit
    if at_limit and not (must and flying):
        return
    # It carries no bounty, because a launcher never runs out and could be farmed for score.
    child = child_blueprint(world.content, unit, weapon.unit, cause, rewarding=False)
    origin, angle = muzzle(unit.box, mount)
    point = _launch_point(world, unit, child, origin, angle)
    if point is None and must:
        point = nearest_spot(world, child, unit.before.center)
    if point is None or announce(world, child, point, LAUNCH_TIME) is None:
        return
    if at_limit:
        scuttle(flying[0])
    report_fired(world, unit, weapon, origin, angle)


def _launch_point(world: World, unit: Unit, child: Blueprint, origin: Point, angle: float) -> Point | None:
    """Just beyond the muzzle, unless a wall is in the way."""
    point = ahead(origin, angle, arrival_radius(child))
    room = Box(point, (arrival_radius(child), arrival_radius(child)))
    clear = in_sight(world, unit.box.center, point) and not any(boxes_overlap(room, wall.box) for wall in world.walls)
    return point if clear else None
