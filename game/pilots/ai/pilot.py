"""An AI pilot: it thinks a few times a second, and flies its plan every tick."""

import math
from random import Random

from game.content.constants import ticks
from game.content.specs import PilotSpec
from game.pilots.ai.controls import Fingers, push_along, turn_toward
from game.pilots.ai.evasion import evade
from game.pilots.ai.gunnery import take_aim
from game.pilots.ai.mind import Mind, Plan, Situation
from game.pilots.ai.perception import Memory, Scene, Sighting
from game.pilots.ai.routes import room_at, shun_bars, swerve
from game.pilots.ai.tactics import TACTICS
from game.sim.command import IDLE, Command
from game.sim.vectors import ahead, bearing
from game.sim.walls import first_wall
from game.sim.world import Unit, World

THINK_EVERY = 6  # Ticks. Pilots take turns, so that a crowd costs the same in every tick.
CROWD = 60  # Units. Past this, each thinks half as often: a thought looks at every unit and shot.
STUCK_AFTER = ticks(1.0)
PATIENCE = ticks(8)
HEADWAY = 45.0
SPIN = Command(turn=1.0, fire=True)


class Pilot:
    def __init__(self, skill: PilotSpec, rng: Random) -> None:
        self._mind = Mind(skill, rng, Plan())
        self._delay = ticks(skill.reaction)
        self._turn_to_think = rng.randrange(THINK_EVERY)
        self._fingers = Fingers(ticks(skill.key_hold)) if skill.key_hold else None

    def command(self, world: World, unit: Unit, memory: Memory) -> Command:
        mind = self._mind
        if mind.skill.script != "fight":
            return SPIN if mind.skill.script == "spin" else IDLE
        scene = memory.recall(self._delay)
        thought, turn = divmod(world.tick, THINK_EVERY)
        if turn == self._turn_to_think and (len(world.units) <= CROWD or (thought + unit.id) % 2):
            mind.plan = _think(world, unit, mind, scene)
        command = _fly(unit, mind, scene.get(mind.target))
        return self._fingers.press(command) if self._fingers else command


def _fly(unit: Unit, mind: Mind, target: Sighting | None) -> Command:
    plan = mind.plan
    thrust, slide = push_along(unit, plan.course, plan.effort * mind.skill.pace)
    if target is None:
        return Command(thrust, slide)
    if plan.facing is not None:
        return Command(thrust, slide, turn_toward(unit, plan.facing), plan.trigger, False, plan.dash)
    aim = take_aim(unit, mind, target)
    fire = plan.trigger or (plan.shoot and aim.on_target)
    dash = plan.dash or (plan.charge and aim.on_target)
    return Command(thrust, slide, turn_toward(unit, aim.angle), fire, plan.shoot and aim.laser, dash)


def _think(world: World, unit: Unit, mind: Mind, scene: Scene) -> Plan:
    _shift_mood(world, mind)
    if (target := _pick_target(unit, mind, scene)) is None:
        mind.anchored_at = world.tick
        return Plan()
    _watch_for_lull(world, unit, mind, target)
    mind.target = target.id
    here, point = unit.box.center, target.after(mind.skill.reaction)
    blocker = first_wall(world, here, target.point)
    shootable = blocker is None or blocker[0].spec.kind == "cover"
    now = Situation(
        world, unit, mind, scene, target, point, math.dist(here, point), bearing(here, point), not blocker, shootable
    )
    plan = TACTICS[unit.spec.tactic](now)
    if not unit.spec.speed:
        return plan
    if unit.spec.wary:  # Common enemies are there to be hit.
        evade(now, plan)
    _work_free(now, plan)
    if plan.effort:
        if now.visible or not mind.restless:  # The only way to the target may lead past a bar.
            plan.course = shun_bars(world, unit, plan.course)
        if not plan.routed:
            wanted, plan.course = plan.course, swerve(world, unit, plan.course, mind.orbit)
            if abs(plan.course - wanted) > 1:
                mind.orbit, plan.dash = -mind.orbit, False
    return plan


def _shift_mood(world: World, mind: Mind) -> None:
    rng, skill = mind.rng, mind.skill
    if rng.random() < 0.3:
        mind.aim_slip = rng.gauss(0, math.radians(skill.aim_error))
    if world.tick >= mind.mood_until:
        mind.mood_until = world.tick + ticks(rng.uniform(0.7, 2.2))
        mind.orbit = rng.choice((-1, 1))
        mind.sharp = rng.random() < skill.cunning


def _watch_for_lull(world: World, unit: Unit, mind: Mind, target: Sighting) -> None:
    armor = sum(target.plates) + target.core
    if target.id != mind.target or armor < mind.target_armor:
        mind.last_hit_at = world.tick
    mind.target_armor = armor
    mind.restless = min(world.tick - mind.last_hit_at, unit.since_hit) > PATIENCE


def _pick_target(unit: Unit, mind: Mind, scene: Scene) -> Sighting | None:
    here, team = unit.box.center, unit.team
    best, least = None, math.inf
    for other in scene.values():
        if other.team == team:
            continue
        cost = math.dist(here, other.point)
        if other.spec.hazard:  # Only the hulls that a player can fly bother with mines.
            cost = cost * 2.5 + 100 if unit.spec.wary else math.inf
        elif mind.sharp and other.spec.tactic == "mend":
            cost *= 0.5
        if other.id == mind.target:
            cost *= 0.7
        if cost < least:
            best, least = other, cost
    return best


def _work_free(now: Situation, plan: Plan) -> None:
    """Whatever has held the hull in one place, a second of it is enough: head for more room."""
    unit, mind = now.unit, now.mind
    here, tick = unit.box.center, now.world.tick
    if math.dist(here, mind.anchor) > HEADWAY:
        mind.anchor, mind.anchored_at = here, tick
    if tick - mind.anchored_at <= STUCK_AFTER:
        return
    if tick >= mind.escape_until:
        ways = [mind.rng.uniform(-math.pi, math.pi) for _ in range(6)]
        mind.escape = max(ways, key=lambda way: _room_toward(now, way))
        mind.escape_until, mind.errand = tick + STUCK_AFTER * 2 // 3, None
    plan.course, plan.effort, plan.routed = mind.escape, 1.0, True
    if any(gun.weapon.lock for gun in unit.guns):
        plan.shoot = False  # Firing would pin the hull again.


def _room_toward(now: Situation, way: float) -> float:
    point = ahead(now.unit.box.center, way, now.unit.radius + HEADWAY)
    gaps = [math.dist(point, other.point) - other.radius for other in now.scene.values() if other.id != now.unit.id]
    return min([room_at(now.world.floor, point), *gaps])
