"""The rewards for a good angle: a kill from the flank, from behind, by a bank or by a bait fills the laser meter.

Every amount is a trait, so cards can raise it.
"""

from game.collision.shapes import Point, Side
from game.sim.events import Charged, ChargeSource, HitKind, Struck
from game.sim.unit import Unit
from game.sim.world import World

_KIND_OF_SIDE: dict[Side, HitKind] = {"front": "front", "right": "flank", "rear": "rear", "left": "flank"}
_FULL = 1 - 1e-9  # Ten tenths add up to a little under 1.


def hit_kind(side: Side, bounces: int, by_own_side: bool) -> HitKind:
    """Names a hit. Where several names fit, the one that takes the most skill wins."""
    if by_own_side:
        return "bait"
    return "bank" if bounces else _KIND_OF_SIDE[side]


def better_side(first: Side, second: Side) -> Side:
    """Chooses the side that earns more: the rear, then a flank, then the front."""
    return second if second == "rear" or first == "front" else first


def reward_hit(world: World, target: Unit, struck: Struck) -> None:
    """Rewards a good kill, or a good hit on a boss. The shooter earns it, or for a bait all the target's enemies."""
    killed = target.fatal_blow is struck
    if not struck.by_angle or target.is_hazard or not (killed or _is_of_a_boss(world, target)):
        return
    if struck.kind == "bait":
        earners = [unit for unit in world.units if unit.team != target.team]
    else:
        earners = [unit for unit in world.units if unit.id == struck.unit]
    for earner in earners:
        returns_dash = killed and struck.plated and struck.side == "rear" and struck.kind != "bait"
        if returns_dash and earner.traits.dash_return:
            earner.dash.wait = 0
        if not (target.status.countered or _spent_a_charge(earner, struck)):
            worth = _worth(earner, struck, killed) * (1 + target.traits.charge_worth)
            fill_meter(world, earner, worth, struck.point, struck.kind)


def reward_glance(world: World, unit: Unit, point: Point) -> None:
    fill_meter(world, unit, unit.traits.glance_charge, point, "glance")


def fill_meter(world: World, unit: Unit, amount: float, point: Point, source: ChargeSource) -> None:
    """Adds a share of a laser charge, earned at `point`. A hull that holds all the charges it can gains nothing."""
    room = world.content.rules.pickups.most_charges - unit.laser.charges
    if amount <= 0 or room <= 0 or unit.core <= 0:
        return
    amount *= 1 + unit.traits.charge_rate
    gained = min(int((unit.laser.meter + amount) / _FULL), room)
    unit.laser.charges += gained
    unit.laser.meter = max(unit.laser.meter + amount - gained, 0.0) if gained < room else 0.0
    world.events.append(Charged(unit.id, point, source, amount, gained))


def _is_of_a_boss(world: World, unit: Unit) -> bool:
    return (world.unit(unit.body_id) or unit).is_boss


def _worth(earner: Unit, struck: Struck, killed: bool) -> float:
    """The share of a laser charge that this hit earns."""
    traits = earner.traits
    if not killed:
        # Hits by cards earn nothing, or a late build's extra guns would give a charge every second with no aim.
        earns = struck.kind != "flank" and not struck.card
        return traits.boss_charge * struck.damage / 100 if earns else 0.0
    if not struck.plated:
        # With no plates one side is as good as another, so only a bank or a bait took any skill.
        return traits.fodder_charge if struck.kind in ("bank", "bait") else 0.0
    return traits.flank_charge if struck.kind == "flank" else traits.kill_charge


def _spent_a_charge(unit: Unit, struck: Struck) -> bool:
    """Whether the laser dealt this hit. Such a hit earns no charge, or the laser could fire for ever."""
    return struck.unit == unit.id and any(
        gun.mount.trigger == "laser" and gun.weapon.name == struck.weapon for gun in unit.guns
    )
