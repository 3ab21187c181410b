"""An AI pilot: it thinks a few times a second, and flies its plan every tick.

A thought picks a target (attention.py), asks the hull's tactic for a plan (tactics.py), and then bends the plan's
course away from danger (evasion.py) and from walls (obstacles.py). A player's hull that faces common enemies or
a boss plans in `hunting/` instead.
"""

import math
from random import Random

from game.content.constants import CROWD, ticks
from game.content.specs import PilotSpec
from game.pilots.ai.attention import pick_target, shift_mood, watch_for_lull
from game.pilots.ai.controls import Fingers, push_along, turn_toward
from game.pilots.ai.enemy_tactics import ENEMY_TACTICS
from game.pilots.ai.evasion import evade
from game.pilots.ai.gunnery import as_marked, take_aim
from game.pilots.ai.habits import HABITS
from game.pilots.ai.hunting.hunt import hunt
from game.pilots.ai.maneuvers import wait_for_enemies
from game.pilots.ai.mind import Mind, Plan, Situation
from game.pilots.ai.obstacles import avoid_obstacles
from game.pilots.ai.perception import Memory, Sighting, Sightings
from game.pilots.ai.tactics import TACTICS
from game.sim.command import IDLE, Command
from game.sim.motion.recovery import is_recovering
from game.sim.vectors import bearing
from game.sim.walls import first_wall
from game.sim.world import Unit, World

_THINK_EVERY = 6  # Ticks. Pilots take turns, so that a crowd costs the same in every tick.
_EVERY_TACTIC = TACTICS | ENEMY_TACTICS
_SPIN = Command(turn=1.0, fire=True)


class Pilot:
    def __init__(self, skill: PilotSpec, rng: Random) -> None:
        self._mind = Mind(skill, rng, Plan())
        self._delay = ticks(skill.reaction)
        self._turn_to_think = rng.randrange(_THINK_EVERY)
        self._fingers = Fingers(ticks(skill.key_hold)) if skill.key_hold else None

    def command(self, world: World, unit: Unit, memory: Memory) -> Command:
        mind = self._mind
        if mind.skill.script in ("idle", "spin"):
            return _SPIN if mind.skill.script == "spin" else IDLE
        seen = memory.recall(self._delay)
        if world.tick % _THINK_EVERY == self._turn_to_think and not _skips_thought(world, unit):
            mind.plan = _think(world, unit, mind, seen)
        command = _fly_plan(unit, mind, seen)
        return self._fingers.press(command) if self._fingers else command


def _skips_thought(world: World, unit: Unit) -> bool:
    """A thought looks at every unit and shot. So a crowd has one in two, and half as many again one in three."""
    if len(world.units) <= CROWD:
        return False
    return (world.tick // _THINK_EVERY + unit.id) % (2 if len(world.units) <= CROWD * 3 // 2 else 3) != 1


def _think(world: World, unit: Unit, mind: Mind, seen: Sightings) -> Plan:
    shift_mood(world, mind)
    if (target := pick_target(unit, mind, seen)) is None:
        mind.anchored_at = world.tick  # Waiting for an enemy is not being stuck.
        return wait_for_enemies(world, unit)
    if is_recovering(unit):
        mind.anchored_at = world.tick
        return Plan(facing=unit.box.angle)
    watch_for_lull(world, unit, mind, target)
    mind.target = target.id

    now = _size_up(world, unit, mind, seen, target)
    if habit := HABITS.get(mind.skill.script):
        plan = habit(now)
    elif unit.spec.wary and not target.spec.wary:
        plan = hunt(now)
    else:
        plan = _EVERY_TACTIC[unit.spec.tactic](now)
        if unit.spec.speed and unit.spec.wary:  # Common enemies are there to be hit.
            evade(now, plan)
    if unit.spec.speed:
        avoid_obstacles(now, plan)
    return plan


def _size_up(world: World, unit: Unit, mind: Mind, seen: Sightings, target: Sighting) -> Situation:
    here, target_point = unit.box.center, target.after(mind.skill.reaction)
    blocker = first_wall(world, here, target.point)
    distance, direction = math.dist(here, target_point), bearing(here, target_point)
    visible, shootable = blocker is None, blocker is None or blocker[0].spec.kind == "cover"
    return Situation(world, unit, mind, seen, target, target_point, distance, direction, visible, shootable)


def _fly_plan(unit: Unit, mind: Mind, seen: Sightings) -> Command:
    plan, mark = mind.plan, mind.plan.mark
    target = seen.get(mark.unit if mark else mind.target)
    thrust, slide = push_along(unit, plan.course, plan.effort * mind.skill.pace)
    if target is None:
        return Command(thrust, slide, dash=plan.dash)
    if plan.facing is not None:
        plan.facing += plan.swing
        return Command(thrust, slide, turn_toward(unit, plan.facing), fire=plan.fire_blind, dash=plan.dash)
    aim = take_aim(unit, mind, as_marked(target, mark) if mark else target)
    lasing = mark is not None and mark.laser
    turn = turn_toward(unit, aim.laser_angle if lasing else aim.angle)
    fire = plan.fire_blind or (plan.shoot and aim.on_target)
    laser = (lasing if mark else plan.shoot) and aim.laser_on_target
    return Command(thrust, slide, turn, fire, laser, plan.dash or (plan.charge and aim.on_target))
