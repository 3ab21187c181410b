"""Which cards get the credit for a blow, on the side that struck it and on the side that took it."""

import math

from game.content.specs import Beam
from game.sim.events import RAM, Struck
from game.sim.tally import credit, credit_armor, credit_evenly, credit_gain
from game.sim.world import Actor, Cause, Shot, Unit, World, owner_of

_WOULD_HAVE_MISSED = math.radians(4)  # A shot that has curved this far owes its hit to the curve.


def credit_blow(world: World, target: Unit, struck: Struck, actor: Actor | None, cause: Cause) -> None:
    if target.blueprint.grants:
        _credit_defence(target, struck)
    if actor is None or actor.team == target.team:
        return
    unit = world.unit(owner_of(actor))
    if unit and (unit.blueprint.grants or cause.card):
        _credit_attack(world, unit, struck, actor, cause)


def _credit_defence(unit: Unit, struck: Struck) -> None:
    credit_armor(unit, "plates", struck.damage - struck.core_damage)
    credit_armor(unit, "core", struck.core_damage)
    for trait, card, amount in unit.blueprint.grants:
        if trait == "size" and amount < 0:
            # Hits go by a hull's width, so this is an estimate of those that missed.
            credit(unit, card, prevented=struck.damage * -amount / (1 + amount))


def _credit_attack(world: World, unit: Unit, struck: Struck, actor: Actor, cause: Cause) -> None:
    """Each multiplier takes its part in turn, and what is left goes to the card that made the blow at all."""
    rest = struck.damage
    shot = actor if isinstance(actor, Shot) and actor.weapon == struck.weapon else None
    if shot:
        for card, added in shot.boosts:
            credit(unit, card, dealt=struck.damage * added / shot.damage)
            rest -= struck.damage * added / shot.damage
        if shot.bounces:
            rest = credit_gain(unit, "bank_damage", rest)
        if not cause.depth:
            rest = credit_gain(unit, "fire_rate", rest)
    rest = credit_gain(unit, "damage", rest)
    if struck.beam:
        rest = credit_gain(unit, "beam_damage", rest)
    if isinstance(beam := world.content.weapons.get(struck.weapon), Beam):
        rest = credit_gain(unit, "beam_width", rest, base=beam.half_width + unit.box.half_size[1])
        rest = credit_gain(unit, "charge_rate", credit_gain(unit, "beam_time", rest))
    if struck.weapon == RAM:
        credit_gain(unit, "ram", rest, base=0.0)
    elif cause.card:
        credit(unit, cause.card, dealt=rest)
    elif shot:
        credit_evenly(unit, _what_brought(shot), dealt=rest)


def _what_brought(shot: Shot) -> tuple[str, ...]:
    """The traits that brought a shot of the hull's own gun to its target."""
    if shot.pierced:
        return ("pierce",)
    if shot.bounces:
        return "bank_angle", "bounces", "seek"
    return ("homing",) if shot.curved > _WOULD_HAVE_MISSED else ()
