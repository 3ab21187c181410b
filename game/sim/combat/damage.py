"""The one place where armor is lowered."""

import math
from dataclasses import replace

from msgspec import Struct, structs

from game.collision import Hit
from game.collision.shapes import SIDES, Point, Side
from game.content.specs.effects import Means, TriggerKind
from game.sim.combat.angles import better_side, hit_kind, reward_hit
from game.sim.combat.triggers import report_trigger
from game.sim.events import BLADE, BLAST, LIGHTNING, REND, Attacked, Flight, PlateBroke, Struck
from game.sim.vectors import ahead, edge_middle
from game.sim.world import OWN, Actor, Cause, Shot, Trigger, Unit, World, owner_of

_DUST = 1e-9  # Sums of a beam's ticks round, and must not leave a unit alive on a crumb.


class Blow(Struct, frozen=True, gc=False):
    shooter: int
    weapon: str
    damage: float
    origin: Point
    angle: float
    length: float
    beam: bool = False
    bounces: int = 0
    first: bool = False
    cause: Cause = OWN
    actor: Actor | None = None  # Whose effects it sets off.
    # For a second strike, the hit that set it off on the same target. It keeps the bank or the side that this earned.
    follows: Trigger | None = None

    @property
    def means(self) -> Means:
        if self.weapon in (BLAST, LIGHTNING, BLADE):
            return "blast"
        return "shot" if isinstance(self.actor, Shot) else "beam" if self.beam else "ram"


def strike(world: World, target: Unit, hit: Hit, blow: Blow) -> None:
    """Take the damage from the struck plate, then from the core."""
    if target.core <= 0 or target.status.shield or hit.side in target.sealed or world.ceasefire:
        return
    side = SIDES.index(hit.side)
    plate_loss = min(target.plates[side], blow.damage)
    core_loss = min(target.core, blow.damage - plate_loss)
    target.plates[side] -= plate_loss
    target.core -= core_loss
    target.since_hit = 0
    earned_side, bounces = hit.side, blow.bounces
    if first := blow.follows:
        earned_side, bounces = better_side(first.side or hit.side, hit.side), first.bounces
    kind = hit_kind(earned_side, bounces, by_own_side=blow.actor is not None and blow.actor.team == target.team)
    # A beam strikes in every tick, and naming so many arguments would double the cost of a blow.
    struck = Struck(
        blow.shooter, target.team, target.id, blow.weapon, hit.side, plate_loss + core_loss, core_loss,
        hit.point, hit.normal, blow.origin, blow.angle, blow.length, blow.beam, bounces, blow.first,
        blow.cause.card, kind, plated=any(target.full_plates),
    )  # fmt: skip
    world.events.append(struck)
    if broke := plate_loss > 0 and target.plates[side] < _DUST:
        target.plates[side] = 0.0
        world.events.append(PlateBroke(target.id, target.team, hit.side, _edge(target, hit.side)))
    earner = struck
    if target.core < _DUST:
        if first:  # What a second strike finishes is the first one's kill, for scores, challenges and cards.
            beam, card = first.by == "beam", first.cause.card
            earner = structs.replace(struck, weapon=first.weapon, side=earned_side, beam=beam, card=card)
        target.core, target.fatal_blow = 0.0, earner
    _set_off_effects(world, target, struck, blow, broke)
    if blow.actor and blow.actor.team != target.team:
        world.card_events.append(Attacked(owner_of(blow.actor), struck, _flight(blow)))
    reward_hit(world, target, earner)


def _flight(blow: Blow) -> Flight | None:
    shot = blow.actor
    if not isinstance(shot, Shot) or shot.weapon != blow.weapon:  # A rend acts for a shot, but is not that shot.
        return None
    return Flight(
        damage=shot.damage,
        boosts=shot.boosts,
        from_gun=not blow.cause.depth,
        bounced=shot.bounces > 0,
        pierced=bool(shot.pierced),
        curved=shot.curved,
    )


def _set_off_effects(world: World, target: Unit, struck: Struck, blow: Blow, broke: bool) -> None:
    """Those of the unit that was struck, and then those of whatever struck it."""
    if target.effects and target.core > 0:
        hurts: tuple[TriggerKind, ...] = ("hurt", "plate_lost") if broke else ("hurt",)
        for name in hurts:
            report_trigger(world, Trigger(name, target, blow.cause, target.box.center, blow.angle, struck.normal))
    if blow.actor and blow.actor.effects:
        facts = (blow.angle, struck.normal, blow.bounces, blow.means, target, struck.side, struck.damage, blow.weapon)
        hit = Trigger("hit", blow.actor, blow.cause, struck.point, *facts)
        if blow.weapon != REND:  # A rend repeats a hit, and must not count as one more, or it would set itself off.
            report_trigger(world, hit)
        first = blow.follows or hit
        if broke:
            report_trigger(world, replace(hit, kind="plate_broken", bounces=first.bounces, by=first.by))
        if target.fatal_blow:
            report_trigger(world, replace(first, kind="kill", point=target.box.center, side=target.fatal_blow.side))


def scuttle(unit: Unit) -> None:
    """Destroy a unit with no blow, so that nobody scores it: a spent mine, or a target that is no longer needed."""
    unit.core = 0.0


def _edge(unit: Unit, side: Side) -> tuple[Point, Point]:
    middle, outward = edge_middle(unit.box, side)
    along = unit.box.half_size[1 - SIDES.index(side) % 2]
    return ahead(middle, outward - math.pi / 2, along), ahead(middle, outward + math.pi / 2, along)
