"""Keeping bodies apart: units bounce off one another and off walls, and never end a tick inside a wall."""

import math
from collections.abc import Sequence
from operator import itemgetter

from game.collision import Box, segment_hits_box
from game.collision.contact import push_out
from game.collision.shapes import Point, moved
from game.content.constants import ticks
from game.sim.combat.blows import Blow
from game.sim.combat.damage import strike
from game.sim.combat.triggers import report_trigger
from game.sim.events import RAM, Bumped, WallStruck
from game.sim.floor import OFF_CENTER, cell_at
from game.sim.spawning.units import scaled
from game.sim.unit import Unit
from game.sim.walls import in_sight, turn_back, walls_at
from game.sim.world import Trigger, Wall, World

BOUNCE = 0.45  # The share of the closing speed that comes back. A bumper gives all of it back.
LOUD_BUMP = 160.0
RAM_SPEED = 220.0
RAM_WAIT = ticks(0.6)
SLOP = 0.05  # An overlap with a wall that is too small to matter.
_PASSES = 4  # A unit in a corner is pushed by one wall into the next.
_LEFT_EDGE = itemgetter(0)


def separate(world: World) -> None:
    """Pushes apart the units that overlap after this tick's movement, and pushes them out of walls."""
    circles = []
    for unit in world.roster().solid:  # Fodder sees to its own contacts.
        center = unit.box.center
        circles.append((center[0] - unit.radius, center, unit))
    circles.sort(key=_LEFT_EDGE)
    _part_units(world, circles)
    for _, _, unit in circles:  # Walls go last, so that no unit ends the tick pushed into one.
        for wall in leave_walls(world, unit):
            if wall.spin and wall.box != wall.before:  # A bar or a panel that pins a unit gives way.
                turn_back(wall)


def _part_units(world: World, circles: list[tuple[float, Point, Unit]]) -> None:
    """Collides each pair that may overlap. They come from the left, so a search ends at the first too far right."""
    for following, (_, center, unit) in enumerate(circles, 1):
        right = center[0] + unit.radius
        for left, other_center, other in circles[following:]:
            if left > right:
                break
            if math.dist(center, other_center) < unit.radius + other.radius:
                _collide(world, unit, other)


def can_collide(a: Unit, b: Unit) -> bool:
    """A part passes through its own side."""
    return a.team != b.team or not (a.is_part or b.is_part)


def _collide(world: World, a: Unit, b: Unit) -> None:
    if not can_collide(a, b) or (push := push_out(a.box, b.box)) is None:
        return
    if a.team != b.team:
        nx, ny, _ = push
        _ram(world, a, b, -nx, -ny)
        _ram(world, b, a, nx, ny)
    bounce_apart(world, a, b, push)


def bounce_apart(world: World, a: Unit, b: Unit, push: tuple[float, float, float]) -> None:
    """Parts two units that overlap, the lighter one the more. `push` is what `push_out` gives for their boxes."""
    nx, ny, depth = push
    closing = (b.vx - a.vx) * nx + (b.vy - a.vy) * ny
    give_a, give_b = give_of(a), give_of(b)
    share_a = give_a / (give_a + give_b) if give_a or give_b else 0.5
    for unit, share in ((a, share_a), (b, share_a - 1)):
        _shift(unit, nx * depth * share, ny * depth * share)
        if closing > 0:
            unit.vx += nx * closing * (1 + BOUNCE) * share
            unit.vy += ny * closing * (1 + BOUNCE) * share
    if closing > LOUD_BUMP:
        world.events.append(Bumped(a.id, a.box.center, closing))


def give_of(unit: Unit) -> float:
    """Returns how easily a unit is pushed. One with no engine is bolted down, unless it is a hazard, which floats."""
    return 1 / unit.spec.mass if unit.spec.speed or unit.is_hazard else 0.0


def _ram(world: World, rammer: Unit, target: Unit, nx: float, ny: float) -> None:
    """Deals ramming damage if the rammer hits fast and prow first. (nx, ny) points from the rammer to the target."""
    if not rammer.traits.ram or rammer.status.ram_wait or rammer.vx * nx + rammer.vy * ny < RAM_SPEED:
        return
    if rammer.spec.dash.warning and not (rammer.dash.left and rammer.dash.warned):
        return  # Every threat is announced, so a unit that warns of its charge rams only while charging.
    angle, origin = rammer.box.angle, rammer.box.center
    prow_first = math.cos(angle) * nx + math.sin(angle) * ny > 0.5
    if prow_first and (hit := segment_hits_box(origin, target.box.center, target.box)):
        rammer.status.ram_wait = RAM_WAIT
        if rammer.spec.dash.warning:  # A charge ends at its blow. A plain dash goes on, with all that cards add to it.
            rammer.dash.left = 0
        damage = scaled(rammer.traits.ram, rammer.traits.damage)
        length = math.dist(origin, hit.point)
        blow = Blow(rammer.id, RAM, damage, origin, angle, length, cause=rammer.blueprint.cause, actor=rammer)
        strike(world, target, hit, blow)


def leave_walls(world: World, unit: Unit) -> Sequence[Wall]:
    """Bounces a unit off any wall that its move has taken it into.

    If that leaves it no room, this undoes the move, and returns the walls that have closed on it.
    """
    wanted, center = unit.box, unit.box.center
    is_clear = world.layout.calm[cell_at(center)] >= unit.radius + math.dist(unit.before.center, center) + OFF_CENTER
    if is_clear or unit.is_part:  # A part goes wherever its holder takes it.
        return ()
    velocity = unit.vx, unit.vy
    if _settle(world, unit):
        return ()
    # A gap may be too narrow to turn in, and still wide enough to fly along.
    unit.box, (unit.vx, unit.vy) = moved(wanted, center, unit.before.angle), velocity
    if _settle(world, unit):
        return ()
    unit.box, unit.vx, unit.vy = unit.before, 0.0, 0.0
    return _walls_in(world, unit.box)


def _settle(world: World, unit: Unit) -> bool:
    """Pushes the unit out of the walls, and returns whether that found it a legal place."""
    for _ in range(_PASSES):
        if not [wall for wall in walls_at(world, unit.box) if _bounce(world, unit, wall)]:
            break
    else:
        if _walls_in(world, unit.box):
            return False
    # The shortest way out of a thin wall can be its far side.
    # A path that lies inside the hull is as clear of walls as the hull is.
    start, end = unit.before.center, unit.box.center
    return math.dist(start, end) < min(unit.box.half_size) - SLOP or in_sight(world, start, end)


def _bounce(world: World, unit: Unit, wall: Wall) -> bool:
    """Bounces the unit off a wall, and returns whether they touched."""
    if (push := push_out(unit.box, wall.box)) is None:
        return False
    nx, ny, depth = push
    _shift(unit, nx * (depth + 1e-6), ny * (depth + 1e-6))
    if (closing := -(unit.vx * nx + unit.vy * ny)) > 0:
        is_bumper = wall.spec.kind == "bumper"
        kick = closing * (2 if is_bumper else 1 + BOUNCE)
        unit.vx += nx * kick
        unit.vy += ny * kick
        if closing > LOUD_BUMP:
            unit.dash.left = 0
            x, y = unit.box.center
            reach = unit.box.half_size[1]
            contact = x - nx * reach, y - ny * reach
            world.events.append(Bumped(unit.id, contact, closing))
            if is_bumper:
                world.events.append(WallStruck(wall.id, "bumper", contact, unit.team))
            if unit.effects:
                report_trigger(world, Trigger("bump", unit, unit.blueprint.cause, (x, y), unit.box.angle, (nx, ny)))
    return True


def _walls_in(world: World, box: Box) -> list[Wall]:
    return [wall for wall in walls_at(world, box) if (push := push_out(box, wall.box)) and push[2] > SLOP]


def _shift(unit: Unit, dx: float, dy: float) -> None:
    box = unit.box
    unit.box = moved(box, (box.center[0] + dx, box.center[1] + dy), box.angle)
