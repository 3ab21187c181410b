"""Escorts, sentries and mines: how they keep their places, and what they do to enemies and their shots."""

import math
from itertools import pairwise

from game.collision.shapes import SIDES, Point
from game.content.constants import DT, ticks
from game.content.specs import Cannon
from game.sim.combat.cards.actions import perform
from game.sim.combat.cards.actions.context import ActionContext, hit_from, strike_from
from game.sim.combat.cards.actions.shots import hostile_shots, stop
from game.sim.combat.cards.burns import PULSE, add_burn, line_to_wall
from game.sim.combat.firing import new_shot, room_for_shots
from game.sim.combat.openings import turn_to_weak_side
from game.sim.combat.reach import enemies_by_distance, enemies_in_circle, enemies_in_sight, gap_to, is_in_range
from game.sim.combat.ricochet import has_open_side, is_open, weakest_side
from game.sim.combat.stalls import ticks_open
from game.sim.combat.triggers import report_trigger
from game.sim.events import BLADE, EffectRan, Flared
from game.sim.spawning.units import scaled
from game.sim.unit import Cause, Unit
from game.sim.vectors import ahead, bearing, between, clamp, edge_middle, wrap
from game.sim.walls import in_sight
from game.sim.world import Burn, Device, Shot, Trigger, World

LOOK_EVERY = 6  # Ticks between two searches for a target.
CLOSING = 100.0  # About how much nearer an enemy can come between two searches.
ARMING = ticks(0.25)  # A mine waits this long, so that it is seen before it goes off.
FOLLOW = 0.18  # The share of the way to its place that a wingman flies in a tick.
HUNT_TURN = math.radians(420) * DT
SPRING, DRAG = 0.03, 0.992  # Of a swinging chain: its pull for each unit of stretch, and the speed kept, in a tick.
WORTH_A_TOW = math.radians(50)  # A weak side that is turned less far from the hull than this can be hit as it is.
LONGEST_WIRE = 520.0
WIRE_HALF_WIDTH = 3.0


def work_devices(world: World, hull: Unit) -> None:
    """Moves this hull's devices through one tick, and lets each shoot, block, cut or go off."""
    devices = [device for device in world.devices if device.owner == hull.id]
    names = [device.spec.name for device in devices]
    shots = hostile_shots(world, hull) if [device for device in devices if device.spec.shots != "pass"] else []
    for place, device in enumerate(devices):
        spec = device.spec
        device.age += 1
        if device.dark:
            device.dark -= 1
        if (spec.weapon or spec.motion in ("hunt", "tow")) and (device.age + device.id) % LOOK_EVERY == 0:
            _choose_target(world, hull, device)
        target = world.unit(device.target) if device.target else None
        if spec.motion != "still":
            _move(world, hull, device, target, names[:place].count(spec.name), names.count(spec.name))
        if not device.dark:
            _act(world, hull, device, target, shots)
        if (spec.fuse and _goes_off(world, hull, device)) or (spec.seconds and 0 < ticks(spec.seconds) <= device.age):
            world.devices.remove(device)
    if hull.traits.tripwire:
        _wire_mines(world, hull, [device for device in devices if device.spec.fuse and device.spec.motion == "still"])


def _act(world: World, hull: Unit, device: Device, target: Unit | None, shots: list[Shot]) -> None:
    spec = device.spec
    if spec.weapon:
        _shoot(world, hull, device, target)
    if spec.shots != "pass":
        _block(world, hull, device, shots)
    if spec.cuts and world.tick % PULSE == 0:
        damage = scaled(spec.cuts, hull.traits.escort_rate) * PULSE * DT
        for enemy in enemies_in_circle(world, hull, device.point, spec.radius):
            strike_from(world, hull, enemy, device.point, BLADE, damage, device.cause)
    if spec.tether:
        _wire(world, hull, Burn(hull.box.center, device.point, WIRE_HALF_WIDTH, spec.tether, hull.id, device.cause))
    if spec.motion == "tow" and target and gap_to(device.point, target.box) < spec.radius:
        _tow(world, hull, device, target)


def _tow(world: World, hull: Unit, device: Device, target: Unit) -> None:
    """Turns a stalled enemy's weak side to the hull."""
    if _needs_a_tow(target, hull):
        target.status.spin_left = turn_to_weak_side(target, hull.box.center)
        device.dark = ticks(device.spec.dark)
        world.events.append(
            Flared(hull.id, hull.team, "blast", (target.box.center,), target.radius, device.cause.color)
        )
        world.card_events.append(EffectRan(hull.id, device.cause.card))
    device.target = 0


def _needs_a_tow(enemy: Unit, hull: Unit) -> bool:
    is_still = ticks_open(enemy) > 0 and not enemy.status.spin_left
    return is_still and abs(turn_to_weak_side(enemy, hull.box.center)) > WORTH_A_TOW


def _choose_target(world: World, hull: Unit, device: Device) -> None:
    """Chooses the nearest enemy that the device could hurt. A flanker or a tug looks from its hull."""
    if device.spec.motion == "flank":
        ranked = sorted(enemies_by_distance(world, hull, hull.box.center), key=_worth_flanking, reverse=True)
        in_view = (unit for unit in ranked if in_sight(world, hull.box.center, unit.box.center))
        enemy = next(filter(has_open_side, in_view), None)
    elif device.spec.motion == "tow":
        stalled = [unit for unit in world.units if unit.team != hull.team and _needs_a_tow(unit, hull)]
        stalled.sort(key=lambda unit: math.dist(hull.box.center, unit.box.center))
        enemy = next((unit for unit in stalled if in_sight(world, hull.box.center, unit.box.center)), None)
    else:
        near = enemies_in_sight(world, hull, device.point, _range_of(world, device))
        enemy = next((enemy for enemy in near if _is_open_to(enemy, device.point)), None)
    device.target = enemy.id if enemy else 0


def _range_of(world: World, device: Device) -> float:
    """How far a device looks. A gun has no use for an enemy that cannot come within its reach before it looks again."""
    cannon = world.content.weapons.get(device.spec.weapon)
    return cannon.reach + CLOSING if isinstance(cannon, Cannon) and device.spec.motion != "hunt" else math.inf


def _worth_flanking(enemy: Unit) -> tuple[bool, bool]:
    """Armored enemies come before fodder, and first of all those with a stripped edge to pour through."""
    is_armored = any(enemy.full_plates) or bool(enemy.sealed)
    return is_armored, is_armored and not all(enemy.plates)


def _is_open_to(enemy: Unit, point: Point) -> bool:
    hit = hit_from(enemy, point)
    return hit is not None and is_open(enemy, hit.side)


def _move(world: World, hull: Unit, device: Device, target: Unit | None, rank: int, group: int) -> None:
    """Moves a device, which is number `rank` of the `group` of its kind that the hull has."""
    spec, center = device.spec, hull.box.center
    slot = hull.box.angle + math.radians(spec.bearing + spec.spacing * (rank - (group - 1) / 2))
    match spec.motion:
        case "hunt":
            if target:
                goal = _way_in(target, device.point)
                device.angle += clamp(wrap(bearing(device.point, goal) - device.angle), HUNT_TURN)
            device.point = line_to_wall(world, device.point, ahead(device.point, device.angle, spec.speed * DT))
        case "flank" if target and (side := weakest_side(target)):
            _, outward = edge_middle(target.box, side)
            station = ahead(target.box.center, outward, spec.distance + target.radius)
            _fly_to(device, line_to_wall(world, target.box.center, station))
        case "tow" if target and not device.dark:
            device.angle = bearing(device.point, target.box.center)
            _fly_to(device, target.box.center)
        case "wing" | "flank" | "tow":
            place = line_to_wall(world, center, ahead(center, slot, spec.distance))
            device.point, device.angle = between(device.point, place, FOLLOW), hull.box.angle
        case "fixed":
            device.point, device.angle = line_to_wall(world, center, ahead(center, slot, spec.distance)), slot
        case "orbit":
            device.angle = math.radians(spec.speed) * hull.age * DT + math.tau * rank / group
            device.point = line_to_wall(world, center, ahead(center, device.angle, spec.distance))
        case "swing":
            stretch = max(math.dist(device.point, center) - spec.distance, 0.0)
            device.angle = bearing(center, device.point)
            dx, dy = ahead(device.velocity, device.angle, -stretch * SPRING)
            point = line_to_wall(world, center, (device.point[0] + dx, device.point[1] + dy))
            device.point, device.velocity = point, (dx * DRAG, dy * DRAG)


def _faces_weakest_side(enemy: Unit, point: Point) -> bool:
    hit, weakest = hit_from(enemy, point), weakest_side(enemy)
    if hit is None or weakest is None:
        return False
    return is_open(enemy, hit.side) and enemy.plates[SIDES.index(hit.side)] <= enemy.plates[SIDES.index(weakest)]


def _way_in(enemy: Unit, point: Point) -> Point:
    """Where a homing mine makes for. A plate would blunt its blast, so it first goes round to the weakest side."""
    if _faces_weakest_side(enemy, point) or (side := weakest_side(enemy)) is None:
        return enemy.box.center
    return ahead(enemy.box.center, edge_middle(enemy.box, side)[1], enemy.radius * 2)


def _fly_to(device: Device, place: Point) -> None:
    device.point = between(device.point, place, min(device.spec.speed * DT / (math.dist(device.point, place) + 1), 1))


def _shoot(world: World, hull: Unit, device: Device, target: Unit | None) -> None:
    cannon = world.content.weapons[device.spec.weapon]
    assert isinstance(cannon, Cannon), "loading checks the kind of weapon"
    device.reload -= 1
    if target is None or not is_in_range(device.point, target, cannon.reach):
        return
    device.angle = bearing(device.point, target.after(math.dist(device.point, target.box.center) / cannon.speed))
    if device.reload > 0 or world.ceasefire or not room_for_shots(world, hull.team, device.cause):
        return
    if not _is_open_to(target, device.point):
        return  # A flanker is still on its way round, or the target has turned.
    device.reload = ticks(cannon.cooldown / scaled(1, hull.traits.escort_rate))
    if in_sight(world, device.point, target.box.center):
        shot = new_shot(cannon, hull, device.point, device.angle, device.cause)
        shot.counts = False
        world.add_shot(shot)


def _block(world: World, hull: Unit, device: Device, shots: list[Shot]) -> None:
    """A shot is stopped if the segment that it is about to fly passes through the device's circle."""
    (x, y), radius = device.point, device.spec.radius
    for shot in shots:
        to_x, to_y = x - shot.x, y - shot.y
        if abs(to_x) > radius + abs(shot.dx) or abs(to_y) > radius + abs(shot.dy):
            continue  # Nearly all are far off, and need none of the sums below.
        along = min(max((to_x * shot.dx + to_y * shot.dy) / (shot.dx**2 + shot.dy**2 or 1.0), 0.0), 1.0)
        touches = math.hypot(to_x - shot.dx * along, to_y - shot.dy * along) < radius
        if touches and shot.team != hull.team and shot.life > 0 and not device.dark:
            device.dark = ticks(device.spec.dark)
            world.events.append(Flared(hull.id, hull.team, "spark", ((shot.x, shot.y),), 0.0, device.cause.color))
            returns = device.spec.shots == "return"
            stop(world, shot, hull, device.cause, returns)
            if returns:
                report_trigger(world, Trigger("glance", hull, device.cause, device.point, device.angle))


def _goes_off(world: World, hull: Unit, device: Device) -> bool:
    if device.age < ARMING or (world.tick + device.id) % PULSE:
        return False
    near, hunts = enemies_in_circle(world, hull, device.point, device.spec.fuse), device.spec.motion == "hunt"
    if not any(_faces_weakest_side(enemy, device.point) if hunts else has_open_side(enemy) for enemy in near):
        return False
    trigger = Trigger("mine", hull, device.cause, device.point, device.angle)
    for action in device.spec.blast:
        perform(action, ActionContext(world, hull, trigger, device.cause))
    report_trigger(world, trigger)
    return True


def _wire_mines(world: World, hull: Unit, mines: list[Device]) -> None:
    """Each mine is wired to the next, and the newest to the hull."""
    card = hull.blueprint.card_with("tripwire")
    points = [*(mine.point for mine in mines), hull.box.center]
    for mine, (start, end) in zip(mines, pairwise(points), strict=True):
        if math.dist(start, end) < LONGEST_WIRE and in_sight(world, start, end):
            cause = Cause(card, mine.cause.depth, mine.cause.color, aimed=False)
            _wire(world, hull, Burn(start, end, WIRE_HALF_WIDTH, hull.traits.tripwire, hull.id, cause))


def _wire(world: World, hull: Unit, burn: Burn) -> None:
    burn.damage = scaled(burn.damage, hull.traits.escort_rate)
    add_burn(world, burn)


def send_out_escorts(world: World, hull: Unit) -> None:
    """Replaces all of a hull's escorts, because a card taken in mid-round may add one anywhere in the list."""
    world.devices = [device for device in world.devices if device.owner != hull.id or device.spec.seconds]
    for name, cause in hull.blueprint.escorts:
        spec = world.content.devices[name]
        world.devices.append(Device(world.next_device_id(), spec, hull.id, cause, hull.box.center, hull.box.angle))
