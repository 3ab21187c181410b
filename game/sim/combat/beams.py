"""Beams: the light that a gun sends among walls and mirrors, and what it burns."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from game.collision import Box, Hit
from game.collision.segments import first_box_hit
from game.collision.shapes import Point
from game.content.constants import DT
from game.content.specs import Beam, Mount, WallSpec
from game.sim.combat.blows import Blow
from game.sim.combat.damage import strike
from game.sim.combat.firing import muzzle
from game.sim.combat.lanes import BEAM_REACH, Lane, Obstacles, cast, lane_hits_box
from game.sim.layout import Layout
from game.sim.spawning.units import scaled
from game.sim.unit import OWN, Cause, Gun, Unit
from game.sim.vectors import ahead, between, box_between, turn_between, wrap
from game.sim.walls import wear
from game.sim.world import Wall, World

_NARROWEST_HULL = 12.0
_FASTEST_TICK = 22.0  # The furthest that a dashing hull moves in a tick.


class Emitter(NamedTuple):
    """All that shapes a beam, apart from the walls and where its hull is."""

    mount: Mount
    half_width: float
    both_ways: bool


class Arm(NamedTuple):
    """The light that leaves an emitter in one direction."""

    origin: Point
    lanes: tuple[Lane, ...]

    @property
    def paths(self) -> list[tuple[Point, ...]]:
        """The centre line: from the emitter, through each mirror, to where it stops. Each prism adds another."""
        paths: list[tuple[Point, ...]] = []
        stop = None
        for lane in self.lanes:
            if lane.low <= 0 < lane.high:
                start, end = lane.ray(0.0)
                if not paths:
                    paths.append((self.origin, end))
                elif lane.start.wall == stop:
                    paths[-1] += (end,)
                else:  # It forks from the latest line, and shares that line's points as far as the last mirror.
                    paths.append((*paths[-1][: len(lane.mirrors)], start, end))
                stop = lane.stop.wall
        return paths or [(self.origin, self.origin)]


class _Sweep(NamedTuple):
    """All that a beam's line passes over during a tick, were there no walls."""

    center: Point
    cos: float
    sin: float
    width: float  # To each side, at the hull.
    turn: float  # Radians. It is that much wider for each unit further out.
    both_ways: bool


class _Circle(Struct, gc=False):
    """A circle that contains a unit all through the tick, for ruling it out cheaply."""

    x: float
    y: float
    radius: float
    unit: Unit


def emitter_of(unit: Unit, gun: Gun, beam: Beam) -> Emitter:
    return Emitter(gun.mount, beam.half_width + unit.traits.beam_width, beam.both_ways)


def obstacles_of(world: World, t: float = 1.0) -> Obstacles:
    """The walls as they stand at fraction `t` of the tick."""
    layout, walls = world.layout, world.walls
    angles = tuple([_angle_at(walls[index], t) for index in layout.turning]) if layout.turning else ()
    return _turned_obstacles(layout, angles) if angles else obstacles_at_rest(layout)


def _angle_at(wall: Wall, t: float) -> float:
    return turn_between(wall.before.angle, wall.box.angle, t) if wall.spin and t < 1 else wall.box.angle


@lru_cache(16)
def obstacles_at_rest(layout: Layout) -> Obstacles:
    """Walls that have not moved give the same object, so that what was worked out for them is found again."""
    return walls_placed(layout.specs, layout.boxes)


@lru_cache(64)
def _turned_obstacles(layout: Layout, angles: tuple[float, ...]) -> Obstacles:
    """`angles` are those of the walls that can turn."""
    return obstacles_at_rest(layout).turned(zip(layout.turning, angles, strict=True))


def walls_placed(specs: Sequence[WallSpec], boxes: Sequence[Box]) -> Obstacles:
    """The walls as obstacles, with each standing at the given box."""
    prisms = tuple(wall for wall, spec in enumerate(specs) if spec.kind == "prism")
    return Obstacles(boxes, tuple(spec.kind == "mirror" for spec in specs), prisms)


def shine(obstacles: Obstacles, hull: Box, emitter: Emitter) -> tuple[Arm, ...]:
    """The light of a beam fired from this hull: one arm, or two if it fires both ways."""
    origin, angle = muzzle(hull, emitter.mount)
    left = right = emitter.half_width
    walls = obstacles.near(hull.center, math.dist(hull.center, origin) + emitter.half_width + 1.0)
    if emitter.both_ways or (walls and first_box_hit(hull.center, origin, walls)):
        origin = hull.center
    if walls:  # A beam may be wider than its hull, and must not start on the far side of a wall next to it.
        left, right = (_room(walls, origin, angle + side * math.pi / 2, emitter.half_width) for side in (-1, 1))
    forward = Arm(origin, cast(obstacles, origin, angle, -left, right))
    if emitter.both_ways:
        return forward, Arm(origin, cast(obstacles, origin, angle + math.pi, -right, left))
    return (forward,)


def _room(walls: list[Box], origin: Point, angle: float, most: float) -> float:
    """How far a beam may spread to one side before it meets a wall."""
    found = first_box_hit(origin, ahead(origin, angle, most), walls)
    return most * found[1].t if found else most


# The rules, the pilots and the snapshot all ask for the same beams, and pilots ask up to half a second late.
beam_arms = lru_cache(512)(shine)


def first_touch(lanes: Iterable[Lane], box: Box) -> tuple[Lane, Hit] | None:
    """Where a beam's light reaches a box soonest."""
    first = None
    for lane in lanes:
        if (hit := lane_hits_box(lane, box)) and (first is None or hit.t < first[1].t):
            first = lane, hit
    return first


def lanes_near(lanes: Iterable[Lane], center: Point, radius: float) -> list[Lane]:
    """The lanes that could touch something in this circle. No others need the exact test."""
    near = []
    for lane in lanes:
        u, v = lane.frame.locate(center)
        if lane.low - radius < v < lane.high + radius and lane.nearest - radius < u < lane.furthest + radius:
            near.append(lane)
    return near


def burning_beams(world: World) -> list[tuple[Unit, Gun, Beam]]:
    return [
        (unit, gun, gun.weapon)
        for unit in world.units
        for gun in unit.guns
        if gun.stage == "burning" and isinstance(gun.weapon, Beam)
    ]


def burn_beams(world: World) -> None:
    if burning := burning_beams(world):
        circles = [_circle_round(unit) for unit in world.units]
        for unit, gun, beam in burning:
            _burn(world, unit, gun, beam, circles)


def _circle_round(unit: Unit) -> _Circle:
    x, y = center = unit.box.center
    return _Circle(x, y, unit.radius + math.dist(unit.before.center, center), unit)


def _burn(world: World, unit: Unit, gun: Gun, beam: Beam, circles: list[_Circle]) -> None:
    """Each unit and each piece of cover takes a tick's damage once, however many lanes reach it."""
    damage = scaled(scaled(beam.damage, unit.traits.damage), unit.traits.beam_damage) * DT
    emitter = emitter_of(unit, gun, beam)
    sweep = _sweep_of(unit.before, unit.box, emitter)
    if turned := _nears_any(sweep, world, world.layout.reflecting):
        targets, reach = _burnable(circles, unit, beam), BEAM_REACH
    else:
        # The light goes straight, so most ticks need no tracing at all.
        targets = _burnable(_in_sweep(sweep, circles), unit, beam)
        if not targets and not _nears_any(sweep, world, world.layout.cover):
            return
        reach = max([math.dist(unit.box.center, (c.x, c.y)) + c.unit.radius for c in targets], default=0.0)
    for t in moments(unit, emitter.half_width, reach):
        arms = beam_arms(obstacles_of(world, t), box_between(unit.before, unit.box, t), emitter)
        lanes = [lane for arm in arms for lane in arm.lanes]
        in_line = _in_line(lanes, targets) if turned else targets.copy()
        for circle in in_line:
            target = circle.unit
            center = target.box.center if t == 1 else between(target.before.center, target.box.center, t)
            near = lanes_near(lanes, center, target.radius)
            if near and (touch := first_touch(near, box_between(target.before, target.box, t))):
                targets.remove(circle)
                lane, hit = touch
                strike(world, target, hit, blow_along(lane, unit, beam, damage, gun.cause))
        if t == 1:
            for index in {lane.stop.wall for lane in lanes if lane.stop.wall >= 0}:
                wear(world.walls[index], damage)
            # The earlier moments are for a beam that swings fast, or a hull that dashes across it.
            travel = max([c.radius - c.unit.radius for c in in_line], default=0.0)
            if len(moments(unit, emitter.half_width, reach, travel)) == 1:
                break
        if not targets:
            break


def _burnable(circles: list[_Circle], shooter: Unit, beam: Beam) -> list[_Circle]:
    spared = shooter.team if beam.spares_allies else None
    body = shooter.body_id  # No beam burns its own hull, or a part of it.
    return [circle for circle in circles if (unit := circle.unit).team != spared and unit.body_id != body]


def blow_along(lane: Lane, unit: Unit, beam: Beam, damage: float, cause: Cause = OWN) -> Blow:
    start, end = lane.ray((lane.low + lane.high) / 2)
    length, bounces = math.dist(start, end), len(lane.mirrors)
    return Blow(unit.id, beam.name, damage, start, lane.angle, length, True, bounces, cause=cause, actor=unit)


def may_reach(world: World, hull: Box, emitter: Emitter, target: Unit) -> bool:
    """Whether a beam from this hull is worth tracing to see if it touches the target, straight or by a mirror."""
    sweep = _sweep_of(hull, hull, emitter)
    return bool(_in_sweep(sweep, [_circle_round(target)])) or _nears_any(sweep, world, world.layout.reflecting)


def _sweep_of(before: Box, hull: Box, emitter: Emitter) -> _Sweep:
    # A beam may start from the hull's centre, beside the line of its muzzle.
    aside = abs(emitter.mount.offset) * math.hypot(*hull.half_size)
    width = emitter.half_width + math.dist(before.center, hull.center) + aside
    turn = abs(wrap(hull.angle - before.angle))
    angle = hull.angle + math.radians(emitter.mount.angle)
    return _Sweep(hull.center, math.cos(angle), math.sin(angle), width, turn, emitter.both_ways)


def _in_sweep(sweep: _Sweep, circles: list[_Circle]) -> list[_Circle]:
    (x, y), cos, sin, width, turn, both_ways = sweep
    near = []
    for circle in circles:
        dx, dy, size = circle.x - x, circle.y - y, width + circle.radius
        margin = size + turn * (math.hypot(dx, dy) + size)
        if abs(dy * cos - dx * sin) < margin and (both_ways or dx * cos + dy * sin > -margin):
            near.append(circle)
    return near


def _nears_any(sweep: _Sweep, world: World, walls: tuple[int, ...]) -> bool:
    """Whether the sweep may touch one of these walls, which are given by their places in the world's list."""
    (x, y), cos, sin, width, turn, both_ways = sweep
    for index in walls:
        wall = world.walls[index]
        box, (half_length, half_width) = wall.box, wall.box.half_size
        dx, dy, size = box.center[0] - x, box.center[1] - y, half_length + half_width
        margin = width + abs(wall.spin) * size + turn * (math.hypot(dx, dy) + size + width)
        if abs(dy * cos - dx * sin) >= size + margin:
            continue
        turned = box.angle - math.atan2(sin, cos)
        along, across = abs(math.cos(turned)), abs(math.sin(turned))
        is_beside = abs(dy * cos - dx * sin) >= half_length * across + half_width * along + margin
        if not is_beside and (both_ways or -(dx * cos + dy * sin) < half_length * along + half_width * across + margin):
            return True
    return False


def _in_line(lanes: list[Lane], circles: list[_Circle]) -> list[_Circle]:
    """Keeps the circles that come near a lane's middle line, because no others need the exact test."""
    lines = []
    for lane in lanes:
        (x, y), (right_x, right_y) = lane.frame.origin, lane.frame.right
        middle = x * right_x + y * right_y + (lane.low + lane.high) / 2
        lines.append((right_x, right_y, middle, (lane.high - lane.low) / 2))
    near = []
    for circle in circles:
        x, y, reach = circle.x, circle.y, circle.radius
        for right_x, right_y, middle, half_width in lines:
            if abs(x * right_x + y * right_y - middle) < half_width + reach:
                near.append(circle)
                break
    return near


def moments(unit: Unit, width: float, reach: float = BEAM_REACH, travel: float = _FASTEST_TICK) -> list[float]:
    """The fractions of a tick at which to trace a beam, latest first.

    A turning beam's far end jumps a long way in a tick, so these are close enough that no hull fits between two,
    if it moves no further than `travel`.
    """
    swing = abs(wrap(unit.box.angle - unit.before.angle)) * reach + math.dist(unit.before.center, unit.box.center)
    count = math.ceil((swing + travel) / (2 * width + _NARROWEST_HULL)) or 1
    return [step / count for step in range(count, 0, -1)]
