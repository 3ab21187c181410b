"""How bosses move. A gait is a pattern for the player to learn, so unlike an AI pilot it has no moods or chance."""

import math
from collections.abc import Callable

from game.collision.shapes import Point
from game.content.constants import DT, FIELD_CENTER, ticks
from game.content.specs.units import Gait
from game.pilots.ai.controls import push_along, turn_toward
from game.pilots.ai.perception import Memory, line_of_fire
from game.sim.border import off_the_border
from game.sim.command import IDLE, Command
from game.sim.motion.routes import course_to
from game.sim.steering import arrive, nearest
from game.sim.unit import Unit
from game.sim.vectors import ahead, bearing, wrap
from game.sim.walls import first_wall
from game.sim.world import World

REACTION = 0.15  # Seconds by which it sees its target late.
ON_TARGET = math.radians(10)
ROOM = 250.0  # A boss keeps this far from the border, so that every side of it can be reached.
WEAVE, WEAVE_PERIOD = math.radians(75), 6.4
PATIENCE = ticks(4)  # A boss also fires this often unaimed, or it could track a hull for ever without a shot.
SURE_CHARGE = math.radians(14)  # A weaving boss charges only when it points this near to its target.
SLOWING_DISTANCE = 80.0


def follow_gait(world: World, unit: Unit, gait: Gait, memory: Memory) -> Command:
    """Returns this tick's controls for a boss. It goes for the nearest player, or else any other enemy."""
    here = unit.box.center
    seen = [other for other in memory.recall(ticks(REACTION)).values() if other.team != unit.team]
    opponents = [other for other in seen if not other.is_hazard]
    hulls = [other for other in seen if other.spec.role.protected] or opponents
    target = nearest(here, [other.after(REACTION) for other in hulls]) if hulls else FIELD_CENTER
    return IDLE if unit.core <= 0 or unit.status.stall else GAITS[gait.kind](world, unit, gait, target)


def _stalk(world: World, unit: Unit, gait: Gait, target: Point) -> Command:
    """Faces the target and holds the boss's range from it. Charge once lined up, if the gait allows that."""
    here = unit.box.center
    direct = bearing(here, target)
    clear = line_of_fire(world, here, target) != "blocked"
    goal = off_the_border(world.floor.outline, ahead(target, direct, -unit.spec.ai.range), ROOM) if clear else target
    thrust, slide = _arrive_at(world, unit, goal, gait.pace)
    aimed = clear and abs(wrap(direct - unit.box.angle)) < ON_TARGET
    fire = aimed or (clear and unit.age % PATIENCE == 0)
    return Command(
        thrust, slide, turn_toward(unit, direct), fire, dash=aimed and gait.charges and not unit.status.shield
    )


def _weave(world: World, unit: Unit, gait: Gait, target: Point) -> Command:
    """Never stop, and wind toward the target."""
    here = unit.box.center
    error = abs(wrap(bearing(here, target) - unit.box.angle))
    strikes = (
        gait.charges and not unit.dash.wait and not unit.status.shield and math.dist(here, target) < unit.spec.ai.range
    )
    if strikes or unit.dash.windup:
        course = bearing(here, target)
    elif first_wall(world, here, ahead(here, unit.box.angle, ROOM * 0.8)):
        course = course_to(world, unit, FIELD_CENTER)
    else:
        course = course_to(world, unit, off_the_border(world.floor.outline, target, ROOM))
        course += WEAVE * math.sin(unit.age * DT * math.tau / WEAVE_PERIOD)
    turn = 0.0 if unit.dash.left else turn_toward(unit, course)
    return Command(gait.pace, 0.0, turn, error < ON_TARGET, dash=strikes and error < SURE_CHARGE)


def _whirl(world: World, unit: Unit, gait: Gait, target: Point) -> Command:
    """Swings whichever end is nearer onto the target, and drifts round the middle of the field."""
    direct = bearing(unit.box.center, target)
    error = math.remainder(direct - unit.box.angle, math.pi)
    lap = unit.age * DT * 0.3
    goal = FIELD_CENTER[0] + 260 * math.sin(lap), FIELD_CENTER[1] + 50 * math.sin(2 * lap)  # A figure of eight.
    thrust, slide = _arrive_at(world, unit, goal, gait.pace)
    return Command(thrust, slide, turn_toward(unit, unit.box.angle + error), abs(error) < 2 * ON_TARGET)


def _hold(world: World, unit: Unit, gait: Gait, target: Point) -> Command:
    """Takes the middle of the field, and turns on the spot."""
    direct = bearing(unit.box.center, target)
    thrust, slide = _arrive_at(world, unit, FIELD_CENTER, gait.pace)
    return Command(thrust, slide, turn_toward(unit, direct), abs(wrap(direct - unit.box.angle)) < ON_TARGET / 2)


def _arrive_at(world: World, unit: Unit, goal: Point, pace: float) -> tuple[float, float]:
    effort = arrive(math.dist(unit.box.center, goal), SLOWING_DISTANCE) * pace
    return push_along(unit, course_to(world, unit, goal), effort) if effort > 0.02 else (0.0, 0.0)


GAITS: dict[str, Callable[[World, Unit, Gait, Point], Command]] = {
    "stalk": _stalk,
    "weave": _weave,
    "whirl": _whirl,
    "hold": _hold,
}
