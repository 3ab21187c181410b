"""Fodder is the small enemies that come in crowds. Each follows a simple pattern and bursts on the first enemy it hits.

Hundreds must be cheap. So fodder has no AI pilot, passes through its own side, steers only every few ticks, and tests
walls only when the floor's map says that one is near.
"""

import math
from collections.abc import Callable, Sequence

from game.collision import segment_hits_box
from game.collision.contact import push_out
from game.collision.shapes import Point, moved
from game.content.constants import DT, ticks
from game.content.specs.units import Fodder
from game.sim.border import along_border, inset_of, lap_of, place_on_border
from game.sim.combat.blows import Blow
from game.sim.combat.damage import scuttle, strike
from game.sim.combat.ricochet import reflect
from game.sim.events import RAM
from game.sim.floor import CELL, cell_at
from game.sim.motion.routes import way_round
from game.sim.spawning.units import scaled
from game.sim.unit import FodderCourse, Unit
from game.sim.vectors import ahead, bearing, clamp, wrap
from game.sim.walls import in_sight, walls_at
from game.sim.world import Wall, World

STEER_EVERY = 6  # Ticks.
STING_GAP = ticks(0.2)  # A hull is stung no more often than this, so that no crowd kills before a pilot can react.
LOST_AFTER = ticks(8)  # With no way to any enemy for this long, it burns out.
SWARM_SPEED = 300.0  # At most, however fast it flew its pattern, so that a drone can outrun a swarm.
LANES = (45.0, 190.0)  # The nearest to the border that a stream flies, and the furthest.
POUNCE = 230.0  # A stream leaves its lane for a prey this near.
_RUN_UP = ticks(0.25)  # From arriving to full speed.
RING_DRIFT = 110.0  # How fast a ring's middle follows its prey.
RING_TWIST = 0.95  # Radians between a ring member's course and the way to the middle.


def fly_fodder(world: World) -> None:
    roster = world.roster()
    if not roster.fodder:
        return
    calm = world.layout.calm
    for unit in roster.fodder:
        fodder, course, foes = unit.spec.fodder, unit.course, roster.opponents[unit.team]
        assert fodder and course, "only fodder is given a course"
        if (unit.age + unit.id - world.first_id) % STEER_EVERY == 0 and foes:
            _steer(world, unit, course, fodder, foes)
        _move(unit, course)
        if calm[cell_at(unit.box.center)] < unit.radius + CELL and (walls := walls_at(world, unit.box)):
            _rebound(world, unit, course, walls)
        for enemy in foes:
            if math.dist(unit.box.center, enemy.box.center) < unit.radius + enemy.radius:
                _touch(world, unit, fodder, enemy)


def _steer(world: World, unit: Unit, course: FodderCourse, fodder: Fodder, enemies: Sequence[Unit]) -> None:
    """Follows the unit's pattern until its patience runs out, and swarms after that."""
    here = unit.box.center
    prey = min(enemies, key=lambda enemy: math.dist(here, enemy.box.center))
    in_pattern = unit.age < ticks(fodder.patience)
    PATTERNS[fodder.pattern if in_pattern else "swarm"](world, unit, course, prey)
    if course.lost > LOST_AFTER:
        scuttle(unit)


def _swarm(world: World, unit: Unit, course: FodderCourse, prey: Unit) -> None:
    """Chases the prey. Each member weaves and leads by its own amount, so a swarm stays a cloud and not a line."""
    here, number = unit.box.center, unit.id - world.first_id
    distance = math.dist(here, prey.box.center)
    # The circle that touches its heading and passes through the prey has the radius d / (2 sin a). Any faster than it
    # can fly that circle, and it would orbit the prey for ever.
    aside = max(abs(math.sin(bearing(here, prey.box.center) - unit.box.angle)), 0.1)
    course.pace = min(min(SWARM_SPEED, unit.turn_rate * distance / (2 * aside)) / (unit.spec.speed or 1), 1.0)
    lead = min(distance / SWARM_SPEED, 0.9) * (number % 4) / 3
    weave = math.sin(unit.age * 0.06 + number * 2.4) * min(distance / 400, 0.7)
    _seek(world, unit, course, prey.box.center, bearing(here, prey.after(lead)) + weave)


def _straight(world: World, unit: Unit, course: FodderCourse, prey: Unit) -> None:
    """Keeps the heading. Only a wall changes it."""


def _ring(world: World, unit: Unit, course: FodderCourse, prey: Unit) -> None:
    """Spirals in on a middle that drifts after the prey. All of a ring do the same sums, so it keeps its shape."""
    drift = min(RING_DRIFT * STEER_EVERY * DT, math.dist(course.focus, prey.box.center))
    course.focus = ahead(course.focus, bearing(course.focus, prey.box.center), drift)
    _seek(world, unit, course, course.focus, bearing(unit.box.center, course.focus) + RING_TWIST)
    course.pace = min(0.4 + unit.age * DT * 0.3, 1.0)


def _border(world: World, unit: Unit, course: FodderCourse, prey: Unit) -> None:
    """Laps the arena, as far from the border as the prey is, so that hugging the wall is not safe."""
    here, there = unit.box.center, prey.box.center
    course.way = course.way or lap_of(here, unit.box.angle)
    if math.dist(here, there) < POUNCE and abs(wrap(bearing(here, there) - unit.box.angle)) < 1:
        goal = there
    else:
        outline = world.floor.outline
        inset = round(inset_of(outline, there))  # Rounded, so that the lap is seldom worked out afresh.
        lane = inset if LANES[0] < inset < LANES[1] else LANES[0]
        mark = place_on_border(outline, here, lane)
        # The next point of the lane that no wall stands on.
        goals = (along_border(outline, mark + course.way * lead, lane) for lead in range(150, 900, 70))
        goal = next((point for point in goals if world.floor.clearance[cell_at(point)] > CELL), there)
    _seek(world, unit, course, goal, bearing(here, goal))


PATTERNS: dict[str, Callable[[World, Unit, FodderCourse, Unit], None]] = {
    "swarm": _swarm,
    "straight": _straight,
    "ring": _ring,
    "border": _border,
}


def _seek(world: World, unit: Unit, course: FodderCourse, goal: Point, heading: float) -> None:
    """Takes the pattern's own heading, unless a wall hides the goal and there is a way round it."""
    here, way = unit.box.center, None
    if in_sight(world, here, goal):
        course.lost = max(course.lost - STEER_EVERY, 0)
    else:
        way = way_round(world.floor, here, goal)
        if way is None or math.dist(here, course.last_seen) < 2:
            course.lost += STEER_EVERY
        course.last_seen = here
    course.heading = heading if way is None else way


def _move(unit: Unit, course: FodderCourse) -> None:
    """Moves the unit nose first, and slows it for a sharp turn."""
    unit.before = box = unit.box
    error = wrap(course.heading - box.angle)
    angle = box.angle + clamp(error, unit.turn_rate * DT)
    speed = unit.spec.speed * course.pace * (1.0 - abs(error) / 4.0)
    if unit.age < _RUN_UP:
        speed *= unit.age / _RUN_UP
    x, y = box.center
    unit.vx, unit.vy = math.cos(angle) * speed, math.sin(angle) * speed
    unit.box = moved(box, (x + unit.vx * DT, y + unit.vy * DT), angle)


def _rebound(world: World, unit: Unit, course: FodderCourse, walls: Sequence[Wall]) -> None:
    """Pushes the unit out of walls. Straight fodder bounces off as a shot would, and the rest slides along."""
    pushed = False
    for wall in walls:
        if push := push_out(unit.box, wall.box):
            nx, ny, depth = push
            (x, y), angle = unit.box.center, unit.box.angle
            if (fodder := unit.spec.fodder) and fodder.pattern == "straight" and unit.age < ticks(fodder.patience):
                dx, dy = reflect((math.cos(angle), math.sin(angle)), (nx, ny))
                angle = course.heading = math.atan2(dy, dx)
            unit.box, pushed = moved(unit.box, (x + nx * depth, y + ny * depth), angle), True
    if pushed and not in_sight(world, unit.before.center, unit.box.center):
        scuttle(unit)  # It was squeezed through one wall by another, which crushes it.


def _touch(world: World, unit: Unit, fodder: Fodder, enemy: Unit) -> None:
    """Stings an enemy on contact. A dashing enemy smashes the fodder instead, and is unhurt."""
    if unit.core <= 0 or enemy.core <= 0 or push_out(unit.box, enemy.box) is None:
        return
    if enemy.dash.left:
        _hit(world, enemy, unit, unit.core + max(unit.plates))
    elif world.tick >= enemy.status.stung_at + STING_GAP:
        enemy.status.stung_at = world.tick
        _hit(world, unit, enemy, scaled(fodder.sting, unit.traits.damage))
        scuttle(unit)


def _hit(world: World, attacker: Unit, target: Unit, damage: float) -> None:
    angle = bearing(attacker.box.center, target.box.center)
    origin = ahead(target.box.center, angle, -target.radius - attacker.radius)
    if hit := segment_hits_box(origin, target.box.center, target.box):
        length, cause = math.dist(origin, hit.point), attacker.blueprint.cause
        strike(world, target, hit, Blow(attacker.id, RAM, damage, origin, angle, length, cause=cause, actor=attacker))
