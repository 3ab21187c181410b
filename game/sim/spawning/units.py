"""Making units from specs, and what time does to them: timers and regrowth."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import Any

from msgspec.structs import asdict, astuple, replace

from game.collision import Box
from game.collision.shapes import Point
from game.content.constants import DT, ticks
from game.content.specs import (
    MAIN_WEAPON,
    Beam,
    Cannon,
    CardBase,
    Content,
    Mount,
    Plates,
    Team,
    Traits,
    UnitSpec,
    WeaponSpec,
)
from game.sim.events import Regrown, Spawned
from game.sim.unit import Blueprint, CardState, Cause, FodderCourse, Gun, HeldEffect, HeldEffects, Unit
from game.sim.world import World

REGROW_DELAY = ticks(4)
_FLAGS = [trait for trait, default in asdict(Traits()).items() if default is False]


def add_traits(*all_traits: Traits) -> Traits:
    """Adds traits together. Numbers are summed, and a flag is set if any of them sets it."""
    totals = map(sum, zip(*map(astuple, all_traits), strict=True))
    added: dict[str, Any] = dict(zip(Traits.__struct_fields__, totals, strict=True))
    return Traits(**added | {flag: bool(added[flag]) for flag in _FLAGS})


def blueprint_of(spec: UnitSpec, team: Team, pilot: str, *bonuses: Traits, cards: Iterable[CardBase] = ()) -> Blueprint:
    """Returns the blueprint of a hull with these bonuses and cards, for either side."""
    cards = tuple(cards)
    traits = add_traits(spec.traits, *bonuses, *(card.traits for card in cards))
    mounts = tuple((card.name, mount) for card in cards for mount in card.mounts)
    escorts = [(device, Cause(depth=1, aimed=False)) for device in spec.cards.devices]
    escorts += [(device, Cause(card.name, 1, card.color, aimed=False)) for card in cards for device in card.devices]
    return Blueprint(
        spec,
        team,
        pilot,
        traits,
        mounts,
        _effects_of(spec, cards),
        bounty=spec.score,
        escorts=tuple(escorts),
        cards=cards,
    )


def _effects_of(spec: UnitSpec, cards: Iterable[CardBase] = ()) -> HeldEffects:
    """Returns the hull's own effects, and then each card's in the order in which the cards were first taken."""
    levels = Counter(cards)
    own = [HeldEffect(effect, card="", level=1) for effect in spec.cards.effects]
    held = [HeldEffect(effect, card.name, n, card.color) for card, n in levels.items() for effect in card.effects]
    return HeldEffects(own + held)


def child_blueprint(content: Content, parent: Unit, name: str, cause: Cause, rewarding: bool) -> Blueprint:
    """Returns the blueprint of a unit that another launches or calls.

    It takes its parent's bonus to damage, and so follows the difficulty. Only a `rewarding` one is worth any score.
    """
    spec = content.units[name]
    traits = add_traits(spec.traits, Traits(damage=parent.traits.damage))
    pilot = parent.blueprint.pilot if parent.blueprint.pilot in content.pilots else content.rules.autopilot
    bounty = spec.score if rewarding else 0
    return Blueprint(spec, parent.team, pilot, traits, (), _effects_of(spec), cause, parent.id, bounty)


def scaled(base: float, share: float) -> float:
    """Applies a trait to a base value: a share of 0.25 adds a quarter.

    Penalties add up, so at least a tenth is kept.
    """
    return base * (1.0 + share if share > -0.9 else 0.1)


def half_size(blueprint: Blueprint) -> Point:
    share = blueprint.traits.size
    return scaled(blueprint.spec.length / 2, share), scaled(blueprint.spec.width / 2, share)


def spawn(world: World, blueprint: Blueprint, point: Point, angle: float) -> Unit:
    """Puts a new unit in the world at once. `arrivals.announce` shows a marker first."""
    box = Box(point, half_size(blueprint), angle)
    unit = Unit(world.next_id(), blueprint, blueprint.team, blueprint.spec, blueprint.traits, box, before=box)
    apply_blueprint(world.content, unit, blueprint)
    skill = world.content.pilots.get(blueprint.pilot)
    # Fodder steers itself only in place of a fighting AI. A player or a bot flies it like any other hull.
    if blueprint.spec.fodder and skill and skill.script == "fight":
        unit.course = FodderCourse(angle, blueprint.focus or point, point)
    world.units.append(unit)
    world.events.append(Spawned(unit.id, unit.team, unit.spec.name, blueprint.pilot, point, unit.is_hazard))
    return unit


def apply_blueprint(content: Content, unit: Unit, blueprint: Blueprint) -> None:
    """Fits a unit out, with fresh plates and the same share of its core."""
    spec, share = blueprint.spec, unit.core / unit.full_core
    unit.blueprint = blueprint
    if unit.card_state:
        unit.card_state.escorts_out, unit.card_state.clocks = 0, {}
    elif blueprint.effects or blueprint.escorts:
        unit.card_state = CardState()
    unit.traits = add_traits(blueprint.traits, content.rules.angles) if spec.role.takes_pickups else blueprint.traits
    unit.box = unit.before = Box(unit.box.center, half_size(blueprint), unit.box.angle)
    unit.radius = math.hypot(*unit.box.half_size)
    unit.full_core = _toughened(unit, scaled(spec.core, unit.traits.core))
    unit.core = unit.full_core * share
    unit.laser.charges = max(unit.laser.charges, unit.traits.charges)
    equip(content, unit, spec.plates, spec.mounts, spec.turn_rate)


def equip(content: Content, unit: Unit, plates: Plates, mounts: tuple[Mount, ...], turn_rate: float) -> None:
    """Gives a unit fresh plates and guns: those of its hull or of a phase, and those of its cards."""
    unit.full_plates = tuple(_toughened(unit, scaled(plate, unit.traits.plates)) for plate in astuple(plates))
    unit.plates = list(unit.full_plates)
    unit.turn_rate = math.radians(turn_rate)
    cannons = [mount.weapon for mount in mounts if isinstance(content.weapons[mount.weapon], Cannon)]
    main = cannons[0] if cannons else content.rules.spare_cannon
    fitted = [(mount, unit.blueprint.cause) for mount in mounts]
    for card, mount in unit.blueprint.card_mounts:
        fitted.append((replace(mount, weapon=main) if mount.weapon == MAIN_WEAPON else mount, Cause(card)))
    has_own_laser = unit.is_rival and any(mount.trigger == "laser" for mount in mounts)
    if unit.spec.role.takes_pickups and not has_own_laser:
        fitted.append((Mount(weapon=content.rules.power_up, trigger="laser"), unit.blueprint.cause))
    unit.guns = [Gun(mount, _as_carried(content, unit, mount), cause) for mount, cause in fitted]


def _as_carried(content: Content, unit: Unit, mount: Mount) -> WeaponSpec:
    """Puts the unit's timing into its weapon, so that the rules, the warning lines and the AI all read one number."""
    weapon = content.weapons[mount.weapon]
    if unit.is_rival and isinstance(weapon, Beam):  # A player's laser fires at once, and a rival's must be announced.
        laser = content.duels.laser
        sweep = laser.sweep * min(unit.traits.beam_time, 1.0)
        return replace(weapon, holds_hull=True, warning=laser.warning, lock=laser.lock, sweep=sweep)
    return replace(weapon, lock=scaled(weapon.lock, unit.traits.lock_time)) if unit.traits.lock_time else weapon


def _toughened(unit: Unit, armor: float) -> float:
    """Applies the toughness trait to armor. Fodder and mines are left out, so that they always die to one hit."""
    return armor if unit.spec.is_minor else scaled(armor, unit.traits.toughness)


def repair(unit: Unit, amount: float) -> None:
    """Mends the core first, then shares what is left among the plates."""
    if unit.core <= 0:
        return  # It is destroyed, and only waits for the tick's end to be removed.
    to_core = min(amount, unit.full_core - unit.core)
    unit.core += to_core
    if total := sum(unit.full_plates):
        restore_plates(unit, (amount - to_core) / total)


def age(world: World, unit: Unit) -> None:
    """Runs a unit's timers for one tick, and regrows its plates if it has not been hit for a while."""
    unit.age += 1
    unit.since_hit += 1
    unit.since_fired += 1
    status = unit.status
    if status.shield:
        status.shield -= 1
    if status.overdrive:
        status.overdrive -= 1
    if status.stunned:
        status.stunned -= 1
    if status.stall:
        status.stall -= 1
    if status.finishing:
        status.finishing -= 1
    if status.countered and not (status.stunned or status.stall):
        status.countered = False
    if status.ram_wait:
        status.ram_wait -= 1
    if unit.since_hit * (1 + unit.traits.regrow) >= REGROW_DELAY and tuple(unit.plates) != unit.full_plates:
        regrown = restore_plates(unit, scaled(unit.spec.regrow, unit.traits.regrow) * DT)
        world.card_events.append(Regrown(unit.id, regrown))


def restore_plates(unit: Unit, share: float) -> float:
    """Gives each plate back a share of its full strength, and returns how much armor that added."""
    before = sum(unit.plates)
    unit.plates = [min(plate + full * share, full) for plate, full in zip(unit.plates, unit.full_plates, strict=True)]
    return sum(unit.plates) - before
