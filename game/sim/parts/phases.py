"""The course of a boss fight: its entrance, its phases, and how much of the whole is left."""

from collections import Counter

from game.content.constants import ticks
from game.content.specs import Phase
from game.sim.combat.damage import scuttle
from game.sim.events import PhaseChanged
from game.sim.parts.assembly import fit_parts, parts_of
from game.sim.parts.perimeter import guard_border
from game.sim.spawning.arrivals import announce
from game.sim.spawning.units import child_blueprint, equip
from game.sim.world import Holder, Unit, World

PHASE_SHIELD = ticks(1.5)


def assemble_newcomers(world: World) -> None:
    for unit in [unit for unit in world.units if not unit.age and not unit.is_part and unit.core > 0]:
        unit.sealed = unit.spec.sealed
        if unit.spec.parts:
            fit_parts(world, unit, unit.spec.parts)
        if unit.spec.boss_fight.entrance or unit.spec.boss_fight.phases:
            _take_a_breath(world, unit, ticks(unit.spec.boss_fight.entrance))


def run_phases(world: World, unit: Unit) -> None:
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
    """What a boss's bar shows. Each phase has an equal stretch of it."""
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
    world.events.append(PhaseChanged(unit.id, unit.team, unit.box.center, unit.phase, phase.hint))
    for escort in phase.escorts:
        announce(world, child_blueprint(world.content, unit, escort, unit.blueprint.cause, rewarding=True))


def _take_a_breath(world: World, unit: Unit, duration: int) -> None:
    """While it changes shape it neither takes harm nor does any."""
    unit.status.shield = duration
    if unit.holder:
        unit.holder.vital_parts = len(_vital_parts(world, unit))
    copies: Counter[str] = Counter()
    for each in (unit, *parts_of(world, unit)):
        delay = ticks(each.joint.spec.stagger * copies[each.spec.name]) if each.joint else 0
        copies[each.spec.name] += 1
        for gun in each.guns:
            gun.stage = "cooling"
            gun.left = gun.duration = max(duration + delay, 1)
