"""The one place where armor is lowered. Shots, beams, rams, cards and the closing boundary all call `strike`."""

import math
from dataclasses import replace

from msgspec import Struct, structs

from game.collision import Hit
from game.collision.shapes import SIDES, Point, Side
from game.content.constants import ticks
from game.content.specs.effects import Means, TriggerKind
from game.sim.combat.angles import better_side, hit_kind, reward_hit
from game.sim.combat.stalls import is_weak_side, land_attack, ticks_open, wake
from game.sim.combat.triggers import report_trigger
from game.sim.events import BLADE, BLAST, LIGHTNING, REND, Attacked, PlateBroke, ShotHistory, Struck
from game.sim.unit import OWN, Cause, Unit
from game.sim.vectors import ahead, edge_middle
from game.sim.world import Actor, Shot, Trigger, World, owner_of

FINISHING = ticks(1.5)  # The build has this long to finish an enemy that the pilot has opened.
BAR_SHIELD = ticks(0.8)  # So a unit with three bars outlasts any build for 1.6 s.
_DUST = 1e-9  # Less armor than this counts as none, so that a rounding error cannot keep a unit alive.


class Blow(Struct, frozen=True, gc=False):
    """One attack as it arrives: who dealt it, with what, how hard and from where.

    The geometry's `Hit` says where on the hull it lands, and the event `Struck` says what came of it. Every kind of
    attack is described this way, so armor, scores and cards need only one rule for them all.
    """

    shooter: int  # A unit's id, or 0 for the boundary.
    weapon: str
    damage: float
    origin: Point  # With `angle` and `length`, the line that the kill-cam draws.
    angle: float
    length: float
    beam: bool = False
    bounces: int = 0
    first: bool = False  # This is a fired shot's first hit, which counts toward accuracy.
    cause: Cause = OWN
    actor: Actor | None = None  # The unit or the shot whose effects the blow sets off.
    # A card may answer a hit by striking the same target again. Such a second strike names that hit here, and keeps
    # its bank and its side. Otherwise the card would steal the kill, and the reward for the player's good angle.
    follows: Trigger | None = None

    @property
    def means(self) -> Means:
        if self.weapon in (BLAST, LIGHTNING, BLADE):
            return "blast"
        if isinstance(self.actor, Shot):
            return "shot"
        return "beam" if self.beam else "ram"

    def hurts_enemy(self, target: Unit) -> bool:
        """Whether the target is on the other side. It is not for a baited beam, a mirror's wear or the boundary."""
        return self.actor is not None and self.actor.team != target.team


def strike(world: World, target: Unit, hit: Hit, blow: Blow) -> None:
    """Land a blow: the plate on the struck side takes what it can, and the core takes the rest.

    This also raises `Struck`, queues the triggers of both sides' cards, and rewards a good angle. A unit whose core is
    gone stays in the world until the tick ends, so that two units can destroy each other.
    """
    if target.core <= 0 or target.status.shield or hit.side in target.sealed or world.ceasefire:
        return
    side = SIDES.index(hit.side)
    opening = _is_opening(world, target, side, blow)
    damage = _damage_after_aim(world, target, side, blow, opening)
    _settle_stalls(world, target, side, blow, opening)
    plate_loss = min(target.plates[side], damage)
    floor = _end_of_bar(target)
    core_loss = min(target.core - floor, damage - plate_loss)
    target.plates[side] -= plate_loss
    target.core -= core_loss
    if floor and target.core < floor + _DUST:
        target.core, target.status.shield, target.status.stall = floor, BAR_SHIELD, 0
        target.status.opened = 0
    target.since_hit = 0
    earned_side, bounces = hit.side, blow.bounces
    if first := blow.follows:
        earned_side, bounces = better_side(first.side or hit.side, hit.side), first.bounces
    kind = hit_kind(earned_side, bounces, by_own_side=blow.actor is not None and blow.actor.team == target.team)
    struck = Struck(
        unit=blow.shooter,
        team=target.team,
        target=target.id,
        weapon=blow.weapon,
        side=hit.side,
        damage=plate_loss + core_loss,
        core_damage=core_loss,
        point=hit.point,
        normal=hit.normal,
        origin=blow.origin,
        angle=blow.angle,
        length=blow.length,
        beam=blow.beam,
        bounces=bounces,
        first=blow.first,
        card=blow.cause.card,
        kind=kind,
        plated=any(target.full_plates),
        aimed=blow.cause.aimed,
        opening=opening,
    )
    world.events.append(struck)
    broke = plate_loss > 0 and target.plates[side] < _DUST
    if broke:
        target.plates[side] = 0.0
        world.events.append(PlateBroke(target.id, target.team, hit.side, _edge(target, hit.side)))
    rewarded = struck
    if target.core < _DUST:
        if first:  # A kill by a second strike counts as the first hit's, for scores, challenges and cards.
            rewarded = structs.replace(
                struck,
                weapon=first.weapon,
                side=earned_side,
                beam=first.by == "beam",
                card=first.cause.card,
                aimed=first.cause.aimed,
                opening=first.opening,
            )
        if target.status.opened and blow.hurts_enemy(target):  # Or escorts would steal the pilot's best kills.
            rewarded = structs.replace(rewarded, aimed=True, opening=True)
        target.core, target.fatal_blow = 0.0, rewarded
    _report_triggers(world, target, struck, blow, broke)
    if blow.actor and blow.hurts_enemy(target):
        world.card_events.append(Attacked(owner_of(blow.actor), struck, _history(blow)))
    reward_hit(world, target, rewarded)


def _end_of_bar(unit: Unit) -> float:
    """How much core is left when the present bar is gone. With no bars, that is none."""
    if not (bars := unit.traits.bars):
        return 0.0
    whole_bars = math.ceil(unit.core / unit.full_core * bars - _DUST) - 1
    return unit.full_core * (max(whole_bars, 0) / bars)


def _is_opening(world: World, target: Unit, side: int, blow: Blow) -> bool:
    """Whether a blow takes an opening. A second strike never does, as it is a share of one that was multiplied."""
    return ticks_open(target) > 0 and finds_weak_side(world, target, side, blow)


def finds_weak_side(world: World, target: Unit, side: int, blow: Blow) -> bool:
    """Whether a blow would take an opening, were its target stalled. The aim line asks this too."""
    if not (blow.cause.aimed and blow.actor) or blow.follows:
        return False
    by_laser, shooter = blow.beam and not blow.cause.depth, world.unit(blow.shooter)
    is_near = shooter is not None and math.dist(shooter.box.center, target.box.center) < shooter.traits.pry
    pried = is_near and not blow.cause.card
    return is_weak_side(target.full_plates, side, trick_shot=blow.bounces > 0 or by_laser or pried)


def _damage_after_aim(world: World, target: Unit, side: int, blow: Blow, opening: bool) -> float:
    """An opening multiplies a blow, and a plate shrugs off most of an unaimed one. The boundary burns through all."""
    rules, plate = world.content.rules.hits, target.plates[side]
    if opening:
        return blow.damage * rules.opening
    if plate and blow.actor and not blow.cause.aimed:
        return min(blow.damage * rules.unaimed, plate)
    # Escorts would decide a duel by themselves, so a core with bars resists as a plate does, until it is opened.
    if target.traits.bars and blow.actor and not (blow.cause.aimed or target.status.opened):
        return blow.damage * rules.unaimed
    return blow.damage


def _settle_stalls(world: World, target: Unit, side: int, blow: Blow, opening: bool) -> None:
    """A blow that lands spares its dealer a stall, and a straight one on thick armor wakes its target."""
    if not blow.hurts_enemy(target):
        return
    if opening:
        target.status.opened = FINISHING
    attacker = world.unit(blow.shooter) if target.spec.role.protected else None
    if attacker and (not attacker.blueprint.rival or (blow.means in ("beam", "ram") and not blow.cause.depth)):
        land_attack(attacker)  # Of all that a rival does, only its laser and its charge count as attacks.
    if not opening and ticks_open(target) and rings_on_armor(target, side, blow):
        wake(world, target)


def rings_on_armor(target: Unit, side: int, blow: Blow) -> bool:
    """Whether a blow that takes no opening would wake its target, were that stalled. The aim line asks this too.

    Only the hull's own weapons wake an enemy. A late build's extra guns would otherwise wake the whole field.
    """
    return blow.cause.aimed and not (blow.cause.card or blow.bounces) and target.plates[side] > 0


def _history(blow: Blow) -> ShotHistory | None:
    shot = blow.actor
    if not isinstance(shot, Shot) or shot.weapon != blow.weapon:  # A rend acts for a shot, but is not that shot.
        return None
    return ShotHistory(
        damage=shot.damage,
        boosts=shot.boosts,
        from_gun=not blow.cause.depth,
        bounced=shot.bounces > 0,
        pierced=bool(shot.pierced),
        curved=shot.curved,
    )


def _report_triggers(world: World, target: Unit, struck: Struck, blow: Blow, broke: bool) -> None:
    """Queue the triggers of the unit that was struck, and then those of whatever struck it."""
    if target.effects and target.core > 0:
        hurts: tuple[TriggerKind, ...] = ("hurt", "plate_lost") if broke else ("hurt",)
        for name in hurts:
            report_trigger(world, Trigger(name, target, blow.cause, target.box.center, blow.angle, struck.normal))
    if blow.actor and blow.actor.effects:
        hit = Trigger("hit", blow.actor, blow.cause, struck.point, blow.angle, struck.normal, blow.bounces, blow.means)
        hit.target, hit.side, hit.damage, hit.weapon = target, struck.side, struck.damage, blow.weapon
        # A player never stalls, so for a rival's cards the weak side alone makes an opening.
        by_rival = (shooter := world.unit(blow.shooter)) is not None and shooter.blueprint.rival is not None
        hit.opening = struck.opening or (by_rival and finds_weak_side(world, target, SIDES.index(struck.side), blow))
        if blow.weapon != REND:  # A rend repeats a hit, and must not count as one more, or it would set itself off.
            report_trigger(world, hit)
        first = blow.follows or hit
        if broke:
            broken = replace(hit, kind="plate_broken", bounces=first.bounces, by=first.by, opening=first.opening)
            report_trigger(world, broken)
        if target.fatal_blow:
            side, opening = target.fatal_blow.side, target.fatal_blow.opening
            report_trigger(world, replace(first, kind="kill", point=target.box.center, side=side, opening=opening))
        elif target.traits.bars and target.status.shield:  # It has just lost a bar, which cards count as a kill.
            report_trigger(world, replace(first, kind="kill", point=target.box.center))


def scuttle(unit: Unit) -> None:
    """Destroy a unit with no blow, so that nobody scores it: a spent mine, or a target that is no longer needed."""
    unit.core = 0.0


def _edge(unit: Unit, side: Side) -> tuple[Point, Point]:
    middle, outward = edge_middle(unit.box, side)
    along = unit.box.half_size[1 - SIDES.index(side) % 2]
    return ahead(middle, outward - math.pi / 2, along), ahead(middle, outward + math.pi / 2, along)
