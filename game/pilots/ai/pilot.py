"""An AI pilot thinks a few times a second, and flies its plan in between.

A thought picks a target, asks a tactic for a plan, and bends the plan's course away from danger and walls
(avoidance.py). Flying the plan means aiming (gunnery.py) and working the controls (controls.py).
"""

import math
from random import Random

from game.collision.shapes import SIDES
from game.content.constants import CROWD, ticks
from game.content.specs import PilotSpec
from game.pilots.ai.avoidance import avoid_obstacles, evade
from game.pilots.ai.blackboard import Blackboard, Plan, Situation
from game.pilots.ai.controls import KeyLimiter, push_along, turn_toward
from game.pilots.ai.duels.challenger import challenge
from game.pilots.ai.duels.rival import fight_as_rival, rival_controls
from game.pilots.ai.enemy_tactics import ENEMY_TACTICS
from game.pilots.ai.gunnery import aim_along_curve, as_aimed_at, leads_along_curve, read_curve, take_aim
from game.pilots.ai.hunting.hunt import hunt
from game.pilots.ai.lazy import LAZY_SCRIPTS
from game.pilots.ai.maneuvers import wait_for_enemies
from game.pilots.ai.perception import LOOK_EVERY, Memory, Sighting, Sightings, line_of_fire
from game.pilots.ai.tactics import TACTICS
from game.sim.command import IDLE, Command
from game.sim.unit import Unit
from game.sim.vectors import bearing
from game.sim.world import World

_THINK_EVERY = 6  # Ticks. Pilots take turns, so that a crowd does not all think in one tick.
_EVERY_TACTIC = TACTICS | ENEMY_TACTICS
_SPIN = Command(turn=1.0, fire=True)

_NEW_SLIP_CHANCE = 0.3  # In each thought. A slip that lasts a while looks like a hand's, and not like noise.
_MOOD_SECONDS = (0.7, 2.2)
_PATIENCE = ticks(8)
_NEAREST, _FURTHEST = 175.0, 1.6  # A plated enemy attacks from between this distance and this many times its range.

# A pilot goes for the enemy that seems nearest. These scale the true distance.
_MINE_SCALE, _MINE_EXTRA = 2.5, 100.0
_DEAD_WEIGHT_EXTRA = 1000.0  # For a part, or a passing visitor, that nothing can hurt.
_MENDER_SCALE = 0.5
_SAME_TARGET_SCALE = 0.7  # Without this, it would dither between two enemies at one distance.


class Pilot:
    """A pilot flies one unit. It has dice of its own, so that its choices never disturb the rules' random numbers."""

    def __init__(self, skill: PilotSpec, rng: Random) -> None:
        self._board = Blackboard(skill, rng, Plan())
        self._delay = ticks(skill.reaction)
        self._key_limiter = KeyLimiter(ticks(skill.key_hold)) if skill.key_hold else None
        # A stick can be set to arrive at the next look. A key is all or nothing, and must be let go on the very tick.
        self._hold = 1 if self._key_limiter else LOOK_EVERY
        self._turn_to_think = rng.randrange(_THINK_EVERY) // self._hold * self._hold
        self._controls = _SPIN if skill.script == "spin" else IDLE

    def command(self, world: World, unit: Unit, memory: Memory) -> Command:
        """Sets the controls whenever there is something new to see, and holds them in between."""
        if world.tick % self._hold or (board := self._board).skill.script in ("idle", "spin"):
            return self._controls
        seen = memory.recall(self._delay)
        if world.tick % _THINK_EVERY == self._turn_to_think and not _skips_thought(world, unit):
            board.plan = _think(world, unit, board, seen)
        command = _fly_plan(unit, board, seen, self._hold)
        if unit.is_rival:
            command = rival_controls(board.plan, command)
        elif self._key_limiter:
            command = self._key_limiter.press(command)
        self._controls = IDLE if command.falter else command  # A second falter would stall a rival that was just woken.
        return command


def _skips_thought(world: World, unit: Unit) -> bool:
    """A thought looks at every unit and shot, so pilots in a crowd think only a half or a third as often."""
    if len(world.units) <= CROWD:
        return False
    return (world.tick // _THINK_EVERY + unit.id) % (2 if len(world.units) <= CROWD * 3 // 2 else 3) != 1


def _think(world: World, unit: Unit, board: Blackboard, seen: Sightings) -> Plan:
    _shift_mood(world, board)
    if (target := _pick_target(unit, board, seen)) is None:
        board.anchored_at = world.tick  # Waiting for an enemy is not being stuck.
        return wait_for_enemies(world, unit)
    if leads_along_curve(unit):
        read_curve(board, target, world.tick)
    if unit.status.stall:
        board.anchored_at = world.tick
        return Plan(facing=unit.box.angle)
    _watch_for_lull(world, unit, board, target)
    board.target = target.id

    situation = _size_up(world, unit, board, seen, target)
    if lazy_script := LAZY_SCRIPTS.get(board.skill.script):
        plan = lazy_script(situation)
    elif unit.blueprint.rival:
        plan = fight_as_rival(situation, unit.blueprint.rival.habit)
    elif unit.spec.ai.wary and target.rival:
        plan = challenge(situation, target.rival.habit)
    elif unit.spec.ai.wary and not target.spec.ai.wary:
        plan = hunt(situation)
    else:
        plan = _EVERY_TACTIC[unit.spec.ai.tactic](situation)
        if _holds_attack(situation):
            plan.shoot = plan.fire_blind = plan.charge = False
        if unit.spec.speed and unit.spec.ai.wary:  # Common enemies are there to be hit.
            evade(situation, plan)
    if unit.spec.speed:
        avoid_obstacles(situation, plan)
    return plan


def _holds_attack(situation: Situation) -> bool:
    """Whether a plated enemy should find a better range before it attacks, since an attack plants it.

    From too near, its target could get behind it while it is locked, so hugging an enemy opens nothing. From too far,
    it would attack and stall for ever without coming into the fight.
    """
    spec = situation.unit.spec
    if not spec.gives_openings:
        return False
    too_far = situation.distance > spec.ai.range * _FURTHEST
    return too_far or situation.distance < min(_NEAREST, spec.ai.range * 0.8)


def _size_up(world: World, unit: Unit, board: Blackboard, seen: Sightings, target: Sighting) -> Situation:
    here, target_point = unit.box.center, target.after(board.skill.reaction)
    line = line_of_fire(world, here, target.point)
    distance, direction = math.dist(here, target_point), bearing(here, target_point)
    visible, shootable = line == "clear", line != "blocked"
    return Situation(world, unit, board, seen, target, target_point, distance, direction, visible, shootable)


def _fly_plan(unit: Unit, board: Blackboard, seen: Sightings, hold: int) -> Command:
    """Returns the controls for the next `hold` ticks."""
    plan, aim_point = board.plan, board.plan.aim_point
    target = seen.get(aim_point.unit if aim_point else board.target)
    thrust, slide = push_along(unit, plan.course, plan.effort * board.skill.pace)
    if target is None:
        return Command(thrust, slide, dash=plan.dash)
    if plan.facing is not None:
        return Command(thrust, slide, turn_toward(unit, plan.facing, hold), fire=plan.fire_blind, dash=plan.dash)
    if leads_along_curve(unit) and not aim_point:
        aim = aim_along_curve(unit, board, target)
    else:
        aim = take_aim(unit, board, as_aimed_at(target, aim_point) if aim_point else target)
    lasing = aim_point is not None and aim_point.laser
    turn = turn_toward(unit, aim.laser_angle if lasing else aim.angle, hold)
    fire = plan.fire_blind or (plan.shoot and aim.on_target)
    laser = (lasing if aim_point else plan.shoot) and aim.laser_on_target
    if aim_point and aim_point.counter and not target.locked:
        laser = False
    return Command(thrust, slide, turn, fire, laser, plan.dash or (plan.charge and aim.on_target))


def _shift_mood(world: World, board: Blackboard) -> None:
    """Redraws the pilot's aim error, orbit and cunning now and then, so that it is not predictable."""
    rng, skill = board.rng, board.skill
    if rng.random() < _NEW_SLIP_CHANCE:
        board.aim_slip = rng.gauss(0, math.radians(skill.aim_error))
    if world.tick >= board.mood_until:
        board.mood_until = world.tick + ticks(rng.uniform(*_MOOD_SECONDS))
        board.orbit = rng.choice((-1, 1))
        board.cunning = rng.random() < skill.cunning


def _watch_for_lull(world: World, unit: Unit, board: Blackboard, target: Sighting) -> None:
    """Makes a pilot restless once neither it nor its target has been hit for a while, which ends stalemates."""
    armor = sum(target.plates) + target.core_share
    if target.id != board.target or armor < board.target_armor:
        board.target_hit_at = world.tick
    board.target_armor = armor
    board.restless = min(world.tick - board.target_hit_at, unit.since_hit) > _PATIENCE


def _pick_target(unit: Unit, board: Blackboard, seen: Sightings) -> Sighting | None:
    """Returns the enemy that seems nearest, after weighting each distance by how much that enemy matters."""
    if unit.blueprint.prey:
        return seen.get(unit.blueprint.prey)
    here, team, wary = unit.box.center, unit.team, unit.spec.ai.wary
    target, least = None, math.inf
    for enemy in seen.values():
        if enemy.team == team:
            continue
        seeming = math.dist(here, enemy.point)
        if seeming > least and enemy.id != board.target and enemy.spec.ai.tactic != "mend":
            continue  # Nothing could make it seem the nearest.
        if enemy.is_hazard and not wary:
            continue  # Only a player's hull shoots mines.
        if (enemy.is_part or enemy.spec.lifetime) and len(enemy.sealed) == len(SIDES):
            seeming += _DEAD_WEIGHT_EXTRA
        elif enemy.is_hazard:
            seeming = seeming * _MINE_SCALE + _MINE_EXTRA
        elif board.cunning and enemy.spec.ai.tactic == "mend":
            seeming *= _MENDER_SCALE
        if enemy.id == board.target:
            seeming *= _SAME_TARGET_SCALE
        if seeming < least:
            target, least = enemy, seeming
    return target
