"""Moving parts with their holders, turning those that aim, and sealing the edges that cannot be hurt for now."""

import math

from game.collision.shapes import SIDES, Point, Side, moved
from game.content.constants import DT
from game.content.specs import Cannon
from game.sim.motion.movement import locked_sweep
from game.sim.unit import Joint, Unit
from game.sim.vectors import ahead, bearing, beside, between, clamp, wrap
from game.sim.world import World

UNFOLD = 0.09  # The share of the way to its place that a part moves in a tick.
FASTEST_UNFOLD = 7.0  # Units a tick, so that a part shoves a drone aside and does not land on it.
SWIVEL = math.radians(150) * DT  # How fast a part that does not aim swings to its heading at rest.
COIL_CENTER, COIL_PITCH = 62.0, 76.0  # The radius of a coiled trail at its head, and how much that grows in a turn.


def carry_parts(world: World) -> None:
    """Moves every part to where its holder has taken it, and works out afresh which edges are sealed."""
    roster = world.roster()
    if not roster.holders:
        return
    holders = {unit.id: unit for unit in roster.holders}
    last_links = dict(holders)
    for holder in roster.holders:
        holder.sealed = own_seals(holder)
        assert holder.holder
        holder.holder.pinned = False
    for unit in roster.parts:
        joint = unit.joint
        assert joint
        holder = holders[joint.holder_id]
        unit.sealed = SIDES if holder.status.shield or holder.core <= 0 else unit.spec.sealed
        if joint.spec.joint == "trailing":
            _trail(unit, joint, last_links[holder.id])
            last_links[holder.id] = unit
        else:
            _ride(world, unit, joint, holder)
        (x, y), (old_x, old_y) = unit.box.center, unit.before.center
        unit.vx, unit.vy = (x - old_x) / DT, (y - old_y) / DT
        if joint.spec.guards and unit.core > 0:
            holder.sealed += tuple([side for side in joint.spec.guards if side not in holder.sealed])


def unfold_at_once(world: World) -> None:
    """Puts every part straight in its place. Trailing parts lie coiled round their holder."""
    last_links: dict[int, Unit] = {}
    for unit in world.units:
        if not (joint := unit.joint) or not (holder := world.unit(joint.holder_id)):
            continue
        if joint.spec.joint == "trailing":
            _coil(unit, joint, last_links.get(holder.id, holder), holder)
            last_links[holder.id] = unit
        else:
            joint.wait, joint.offset = 0, _place_of(joint)
            joint.heading = joint.turn + math.radians(joint.spec.angle)
            _ride(world, unit, joint, holder)
        unit.before = unit.box
    carry_parts(world)


def _coil(unit: Unit, joint: Joint, leader: Unit, holder: Unit) -> None:
    """Hitches a link behind its leader, on a spiral whose radius grows with the angle turned since the head."""
    tow = unit.box.half_size[0] + abs(joint.spec.at[0])
    radius = COIL_CENTER + COIL_PITCH * (leader.box.angle - holder.box.angle) / math.tau
    angle = leader.box.angle + (leader.box.half_size[0] + tow) / radius
    hitch = ahead(leader.box.center, leader.box.angle, -leader.box.half_size[0])
    unit.box = moved(unit.box, ahead(hitch, angle, -tow), angle)


def own_seals(unit: Unit) -> tuple[Side, ...]:
    """Returns the edges that a unit seals by itself in its present phase, without the help of any part."""
    return unit.spec.boss_fight.phases[unit.phase - 1].sealed if unit.phase else unit.spec.sealed


def _ride(world: World, unit: Unit, joint: Joint, holder: Unit) -> None:
    """Places a rigid or orbiting part on its holder, and turns it toward its target or its heading at rest."""
    spec, sweep = joint.spec, locked_sweep(unit)
    # A locked part must not drift from the wedge that warns where its beam can reach.
    if spec.joint == "rigid":
        if sweep is not None and holder.holder:
            holder.holder.pinned = True
    else:
        joint.turn += math.radians(spec.spin) * DT
        if sweep is not None:  # It drops out of its orbit, and catches up afterward.
            joint.offset = unit.before.center[0] - holder.box.center[0], unit.before.center[1] - holder.box.center[1]
    frame = 0.0 if spec.joint == "orbiting" else holder.box.angle
    if sweep is None:
        _unfold(joint, _place_of(joint))
    center = beside(holder.box.center, frame, *joint.offset)
    rest = joint.turn + math.radians(spec.angle)
    wanted, rate = rest, SWIVEL + abs(math.radians(spec.spin)) * DT
    if spec.arc and (aim := _aim(world, unit, joint)) is not None:
        wanted = rest + clamp(wrap(aim - frame - rest), math.radians(spec.arc))
        rate = unit.turn_rate * DT
    joint.heading = wrap(joint.heading + clamp(wrap(wanted - joint.heading), rate if sweep is None else sweep))
    unit.box = moved(unit.box, center, wrap(frame + joint.heading))


def _place_of(joint: Joint) -> Point:
    """Where a rigid or orbiting part belongs, relative to its holder."""
    return beside((0.0, 0.0), joint.turn, *joint.spec.at)


def _unfold(joint: Joint, place: Point) -> None:
    """Glides a new or moved part toward its place. The stride is long enough to keep up with an orbit."""
    if joint.wait:
        joint.wait -= 1
        return
    if not (gap := math.dist(joint.offset, place)):
        return
    orbit = math.hypot(*place) * abs(math.radians(joint.spec.spin)) * DT
    stride = min(gap * UNFOLD, FASTEST_UNFOLD) + orbit + 0.2
    joint.offset = place if gap <= stride else between(joint.offset, place, stride / gap)


def _aim(world: World, unit: Unit, joint: Joint) -> float | None:
    """Returns the direction in which a part should fire at the nearest enemy, or None if there is none."""
    here = unit.box.center
    enemies = [other for other in world.roster().opponents[unit.team] if not other.is_part]
    if (target := min(enemies, key=lambda other: math.dist(here, other.box.center), default=None)) is None:
        return None
    direct = bearing(here, target.box.center)
    speed = next((gun.weapon.speed for gun in unit.guns if isinstance(gun.weapon, Cannon)), 0.0)
    if joint.spec.lead == "none" or not speed:
        return direct
    if joint.spec.lead == "curve":
        # A target that circles the gun covers an arc in the shot's flight time, and the radius cancels out.
        return direct + (target.vy * math.cos(direct) - target.vx * math.sin(direct)) / speed
    return bearing(here, target.after(math.dist(here, target.box.center) / speed))


def _trail(unit: Unit, joint: Joint, leader: Unit) -> None:
    """Drags a part behind its leader by the nose, like a trailer. If the link before it is lost, it closes the gap."""
    hitch = ahead(leader.box.center, leader.box.angle, -leader.box.half_size[0])
    here, tow = unit.before.center, unit.box.half_size[0] + abs(joint.spec.at[0])
    gap = math.dist(here, hitch) - tow
    pull = math.dist(leader.before.center, leader.box.center) + FASTEST_UNFOLD / 2
    # A new link lies inside its leader, and stays there until the hitch has passed it.
    behind = math.cos(bearing(here, hitch) - unit.before.angle) > 0
    if gap > 0 and (behind or gap > 2 * leader.radius):
        angle = bearing(here, hitch)
        unit.box = moved(unit.box, ahead(here, angle, min(gap, pull)), angle)
    else:
        unit.box = unit.before
    if joint.spec.bares:
        bend, least = wrap(leader.box.angle - unit.box.angle), math.radians(joint.spec.bares)
        shut: dict[Side, bool] = {"left": bend < least, "right": bend > -least}
        unit.sealed += tuple([side for side, is_shut in shut.items() if is_shut and side not in unit.sealed])
