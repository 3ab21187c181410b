"""When an enemy stalls. `openings.py` says what a hit can then do to it.

An enemy whose attack misses stalls for the `recovery` in its table, and the AI holds it still. If the attack lands,
there is no stall. So a pilot who dodges earns the time to get round it.

An attack is a volley, a beam or a charge that has a warning. A rival flies a player's hull, whose cannon and dodge have
none, so its only attacks are its laser and its charge.
"""

from game.content.constants import ticks
from game.content.specs import Beam
from game.sim.combat.blows import Blow
from game.sim.spawning.units import scaled
from game.sim.unit import Gun, Unit
from game.sim.world import World

RAM_LOCK = ticks(0.45)  # A rammer's line stops tracking this long before it charges.

# What counts as an attack.


def gun_is_attack(gun: Gun) -> bool:
    return gun.weapon.warning > 0 and gun.mount.trigger != "auto"


def blow_is_attack(unit: Unit, blow: Blow) -> bool:
    """Whether a blow that the unit deals means that its attack has landed.

    What its cards add does not count, and nor does a beam that came back off a mirror: the pilot did dodge the attack.
    """
    own = unit.blueprint.cause
    if (blow.cause.card, blow.cause.depth) != (own.card, own.depth) or (blow.beam and blow.bounces):
        return False
    return all(gun_is_attack(gun) for gun in unit.guns if gun.weapon.name == blow.weapon)


# How a stall begins, and how a unit is spared it.


def stall_seconds(unit: Unit) -> float:
    return scaled(unit.spec.ai.recovery, unit.traits.stall_time)


def begin_attack(unit: Unit) -> None:
    unit.status.landed = False


def end_attack(unit: Unit, flight: int = 0) -> None:
    """Stalls the unit unless its attack has landed. A charge stalls it after its `flight`, in ticks."""
    if unit.spec.ai.recovery and not unit.status.landed:
        unit.status.stall = flight + ticks(stall_seconds(unit))


def falter(unit: Unit) -> None:
    """Stalls a rival that has been caught out by its own habit."""
    unit.status.stall = max(unit.status.stall, ticks(stall_seconds(unit)))


def land_blow(world: World, target: Unit, blow: Blow) -> None:
    """Spares a unit its stall if its attack has reached a player. Shots land late, so a stall that has begun ends too.

    A boss stalls whatever happens, because some of its many guns would always have hit.
    """
    attacker = world.unit(blow.shooter) if target.spec.role.protected else None
    if attacker and attacker.spec.gives_openings and blow_is_attack(attacker, blow):
        attacker.status.landed, attacker.status.stall = True, 0


# What the rules, the AI and the aim line ask.


def ticks_open(unit: Unit) -> int:
    """How much longer the unit gives an opening, by a stall or a stun. It gives none in the middle of a charge."""
    if not unit.spec.gives_openings or unit.dash.left:
        return 0
    return max(unit.status.stall, unit.status.stunned)


def will_be_stalled(unit: Unit, after: int) -> bool:
    """Whether the unit will be stalled in so many ticks, if its attack misses. A shot takes time to arrive."""
    if not unit.spec.gives_openings:
        return False
    if unit.status.stall:
        return unit.dash.left <= after < unit.status.stall
    return not unit.status.landed and any(_is_ending(unit, gun) and gun.left <= after for gun in unit.guns)


def may_soon_be_stalled(unit: Unit) -> bool:
    """Whether `will_be_stalled` holds for any number of ticks. If it holds for nobody, no shot can wake anyone."""
    return unit.spec.gives_openings and (unit.status.stall > 0 or any(_is_ending(unit, gun) for gun in unit.guns))


def _is_ending(unit: Unit, gun: Gun) -> bool:
    """Whether a gun is in the last stage of an attack."""
    return gun.stage == ("burning" if isinstance(gun.weapon, Beam) else "warning") and gun_is_attack(gun)


def can_be_stunned(unit: Unit, interrupts: bool) -> bool:
    """Whether a stun takes hold. One that `interrupts` needs a wind-up, and none holds a boss.

    Cards must not win a duel alone, so a rival is `steady`: any other stun can only add to its stall.
    """
    if unit.is_boss or not unit.has_pilot:
        return False
    if interrupts:
        return is_winding_up(unit)
    return unit.status.stall > 0 or not unit.traits.steady


def is_winding_up(unit: Unit) -> bool:
    return unit.dash.windup > 0 or any(gun.stage == "warning" and gun.weapon.warning for gun in unit.guns)


def charge_is_locked(unit: Unit) -> bool:
    """Whether a unit that is winding up a charge has stopped tracking its target."""
    return unit.dash.windup <= scaled(RAM_LOCK, unit.traits.lock_time)


def has_locked_aim(unit: Unit) -> bool:
    """Whether a unit is in the last part of a warning, when its line is solid and it stands planted."""
    if unit.dash.windup:
        return charge_is_locked(unit)
    return any(gun.stage == "warning" and gun.left <= ticks(gun.weapon.lock) for gun in unit.guns)
