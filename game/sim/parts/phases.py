"""The course of a boss fight: its entrance, its phases, its health bar, and how it guards the border."""

from collections import Counter
from dataclasses import replace

from game.content.constants import DT, ticks
from game.content.specs import Beam, Phase, Traits
from game.sim.border import inset_of, narrowed, widest_zone
from game.sim.combat.beams import beam_arms, blow_along, emitter_of, first_touch, obstacles_of
from game.sim.combat.damage import scuttle, strike
from game.sim.events import PhaseChanged
from game.sim.parts.assembly import fit_parts, parts_of
from game.sim.spawning.arrivals import announce
from game.sim.spawning.groups import send_group
from game.sim.spawning.pickups import apply_pickup
from game.sim.spawning.units import child_blueprint, equip
from game.sim.unit import Holder, Unit
from game.sim.world import World

PHASE_SHIELD = ticks(1.5)
PATROL_EVERY = ticks(6)
PATROL_SIZE = 7
BORDER = 140.0  # A player this near the edge of the field draws a patrol.
BURN_SPREAD = 27.0 * DT  # A tick. This is slow enough for a player to get out from behind a wall.


def assemble_newcomers(world: World) -> None:
    """Fits the parts of the units that have just arrived, and begins their entrances."""
    if world.units and world.units[-1].age:
        return  # The newest unit is the last.
    for unit in [unit for unit in world.units if not unit.age and not unit.is_part and unit.core > 0]:
        unit.sealed = unit.spec.sealed
        if unit.spec.parts:
            fit_parts(world, unit, unit.spec.parts)
        if unit.spec.boss_fight.entrance or unit.spec.boss_fight.phases:
            _take_a_breath(world, unit, ticks(unit.spec.boss_fight.entrance))


def run_phases(world: World, unit: Unit) -> None:
    """Begins a unit's next phase once the present one is beaten."""
    guard_border(world, unit)
    if unit.phase < len(unit.spec.boss_fight.phases) and unit.core > 0 and not phase_left(world, unit):
        _begin(world, unit, unit.spec.boss_fight.phases[unit.phase])


def phase_left(world: World, unit: Unit) -> float:
    """The share of the present phase's work that is still to do: vital parts to destroy, or core to burn."""
    phases = unit.spec.boss_fight.phases
    following = phases[unit.phase] if unit.phase < len(phases) else None
    if following and following.parts_left is not None:
        shares = sorted(part.core / part.full_core for part in _vital_parts(world, unit))
        to_go = shares[: max(len(shares) - following.parts_left, 0)]
        at_start = unit.holder.vital_parts if unit.holder else 0
        return sum(to_go) / max(at_start - following.parts_left, len(to_go), 1)
    start = min((phase.below for phase in phases[: unit.phase] if phase.parts_left is None), default=1.0)
    end = following.below if following else 0.0
    return min(max(unit.core / unit.full_core - end, 0.0) / (start - end), 1.0)


def whole_left(world: World, unit: Unit) -> float:
    """Returns the share of a boss's health bar that is left. Each phase has an equal stretch of the bar."""
    later = len(unit.spec.boss_fight.phases) - unit.phase
    return (later + phase_left(world, unit)) / (len(unit.spec.boss_fight.phases) + 1) if unit.core > 0 else 0.0


def _vital_parts(world: World, unit: Unit) -> list[Unit]:
    return [part for part in parts_of(world, unit) if part.is_vital_part]


def _begin(world: World, unit: Unit, phase: Phase) -> None:
    unit.holder = unit.holder or Holder()
    unit.holder.phase += 1
    unit.sealed = phase.sealed
    equip(world.content, unit, phase.plates, phase.mounts, phase.turn_rate)
    for part in parts_of(world, unit):
        if part.spec.name in phase.drops:
            scuttle(part)
    fit_parts(world, unit, phase.parts)
    _take_a_breath(world, unit, PHASE_SHIELD)
    for kind in phase.pickups:
        apply_pickup(unit, kind, world.content.rules.pickups)
    world.events.append(PhaseChanged(unit.id, unit.team, unit.box.center, unit.phase, phase.hint))
    for escort in phase.escorts:
        announce(world, child_blueprint(world.content, unit, escort, unit.blueprint.cause, rewarding=True))


def _take_a_breath(world: World, unit: Unit, duration: int) -> None:
    """Shields a unit and holds its fire and its parts' fire, while it arrives or changes shape."""
    unit.status.shield = max(unit.status.shield, duration)
    if unit.holder:
        unit.holder.vital_parts = len(_vital_parts(world, unit))
    copies: Counter[str] = Counter()
    for each in (unit, *parts_of(world, unit)):
        delay = ticks(each.joint.spec.stagger * copies[each.spec.name]) if each.joint else 0
        copies[each.spec.name] += 1
        for gun in each.guns:
            gun.stage = "cooling"
            gun.left = gun.duration = max(duration + delay, 1)


def burn_backfire(world: World, unit: Unit) -> None:
    """Damages a boss and its parts with its own beam, where a mirror sends the beam back.

    The boss's damage trait is left out, because a boss on a harder difficulty would otherwise kill itself sooner.
    """
    for gun in unit.guns:
        if gun.stage == "burning" and isinstance(beam := gun.weapon, Beam) and beam.backfire:
            arms = beam_arms(obstacles_of(world), unit.box, emitter_of(unit, gun, beam))
            returned = [lane for arm in arms for lane in arm.lanes if lane.mirrors]
            for target in (unit, *parts_of(world, unit)):
                if touch := first_touch(returned, target.box):
                    lane, hit = touch
                    strike(world, target, hit, blow_along(lane, unit, beam, beam.damage * beam.backfire * DT))


def guard_border(world: World, boss: Unit) -> None:
    """Attacks a player who circles along the border, where the boss's guns would never reach."""
    if boss.team == "red":
        _burn_border(world, boss)
        _send_patrol(world, boss)


def _burn_border(world: World, boss: Unit) -> None:
    """Spreads the burning border inward to the depth that a phase asks for. It goes out when the boss dies."""
    if not (asked := max((phase.burns_border for phase in boss.spec.boss_fight.phases[: boss.phase]), default=0.0)):
        return
    half_x, half_y = widest_zone(world.floor.outline)
    depth = half_x - world.safe_zone.half_size[0] if world.safe_zone else 0.0
    if boss.core <= 0:
        world.safe_zone = None
    elif depth < asked:
        depth = min(depth + BURN_SPREAD, asked)
        world.safe_zone = narrowed(world.safe_zone, (max(half_x - depth, 0.0), max(half_y - depth, 0.0)))


def _send_patrol(world: World, boss: Unit) -> None:
    """Every few seconds, send a stream of fodder at a player who is near the border."""
    patrol = boss.spec.boss_fight.patrol
    if not patrol or boss.age % PATROL_EVERY or boss.core <= 0 or boss.status.shield or world.safe_zone:
        return
    hulls = [unit.box.center for unit in world.units if unit.team != boss.team and unit.spec.role.protected]
    if any(inset_of(world.floor.outline, hull) < BORDER for hull in hulls):
        pilot, traits = world.content.rules.autopilot, Traits(damage=boss.traits.damage)
        for arrival in send_group(world, patrol, PATROL_SIZE, pilot, traits):
            # The patrol dies with the boss. It scores nothing, because a player could farm it for ever.
            arrival.blueprint = replace(arrival.blueprint, parent=boss.id, bounty=0)
