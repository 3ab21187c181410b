"""Traits: standing changes to the rules. What happens only at some moment is an effect."""

from typing import Annotated

from msgspec import Meta

from game.content.specs.base import Amount, Count, Spec


class Traits(Spec, frozen=True, kw_only=True):
    """Changes to the basic rules. All are zero by default, and those of a hull and its cards add up.

    A flag is set if any of them sets it.
    """

    pierce: Count = 0  # Units that a shot passes through.
    bounces: Count = 0  # Ricochets beyond the first.
    bank_angle: Amount = 0.0  # Degrees added to the angle under which shots leave walls.
    seek: Amount = 0.0  # Degrees by which a ricochet bends toward an enemy.
    homing: Amount = 0.0  # Degrees a second by which a shot curves toward an enemy.
    slope: Amount = 0.0  # Degrees added to the angle under which shots glance off the plates.
    mirror: bool = False  # An intact front plate returns shots at any angle.
    ram: Amount = 0.0  # Damage done by driving the front plate into an enemy.
    pry: Amount = 0.0  # Within this distance, the hull's own gun and ram find an opening in a flank too.
    beam_width: Amount = 0.0  # Added to a beam's half-width.
    tripwire: Amount = 0.0  # Damage a second along wires that join the mines.
    charges: Count = 0  # Laser charges at the start of each round.
    bank_damage: Amount = 0.0  # The share added to a shot's damage once it has bounced.
    dash_return: bool = False  # Killing a plated enemy from behind makes the dash ready.
    # The core is cut into this many bars. No blow takes more than one, and losing one shields the hull for a moment.
    bars: Count = 0
    bar_shield: Annotated[float, Meta(ge=0, le=10)] = 0.0  # That shield lasts this many seconds longer.
    # The core shrugs off this share of an aimed hit, unless an opening hit has just landed.
    guard: Annotated[float, Meta(ge=-1, le=1)] = 0.0
    steady: bool = False  # Banks never stun it, and any other stun only adds to a stall or interrupts an attack.
    # What fills the laser meter, in charges.
    kill_charge: Amount = 0.0  # A plated enemy killed from behind, by a bank or by a bait.
    flank_charge: Amount = 0.0  # One killed through a flank.
    fodder_charge: Amount = 0.0  # An enemy with no plates killed by a bank or a bait.
    boss_charge: Amount = 0.0  # Each 100 damage done to a boss from behind, by a bank or by a bait.
    glance_charge: Amount = 0.0  # A shot that glances off the unit's own plate.
    # The rest are shares added to the base value: 0.25 is a quarter more.
    size: Annotated[float, Meta(ge=-0.5, le=1)] = 0.0
    fire_rate: Annotated[float, Meta(ge=-0.9, le=10)] = 0.0
    damage: Annotated[float, Meta(ge=-0.9, le=10)] = 0.0
    plates: Annotated[float, Meta(ge=-0.9, le=10)] = 0.0
    core: Annotated[float, Meta(ge=-0.9, le=10)] = 0.0
    # Toughness multiplies core and plates after their own shares, so that those matter as much in late rounds.
    toughness: Annotated[float, Meta(ge=-0.9, le=20)] = 0.0
    regrow: Amount = 0.0
    dash_rate: Amount = 0.0
    overheat: Annotated[float, Meta(ge=0, le=10)] = 0.0  # The recharge after a dash that was spent at once.
    dash_time: Annotated[float, Meta(ge=0, le=3)] = 0.0
    speed: Annotated[float, Meta(ge=-0.9, le=1)] = 0.0
    beam_damage: Annotated[float, Meta(ge=-0.9, le=100_000)] = 0.0
    beam_time: Annotated[float, Meta(ge=0, le=10)] = 0.0  # How long the laser that spends charges burns.
    escort_rate: Annotated[float, Meta(ge=-0.9, le=100_000)] = 0.0  # How fast devices shoot, cut and burn.
    charge_rate: Amount = 0.0
    charge_worth: Annotated[float, Meta(ge=-1, le=10)] = 0.0  # How much laser a good angle on this unit earns.
    stall_time: Annotated[float, Meta(ge=-0.9, le=10)] = 0.0  # How long an enemy stalls after a miss.
    lock_time: Annotated[float, Meta(ge=-0.9, le=10)] = 0.0  # How long before an attack its aim is locked.
