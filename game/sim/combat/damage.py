"""The one place where armor is lowered. Shots, beams, rams, cards and the closing boundary all call `strike`."""

import math
from dataclasses import replace

from msgspec import structs

from game.collision import Hit
from game.collision.shapes import SIDES, Point, Side
from game.content.specs.effects import TriggerKind
from game.sim.combat.angles import better_side, hit_kind, reward_hit
from game.sim.combat.blows import Blow
from game.sim.combat.cores import DUST, lower_core
from game.sim.combat.off_guard import catch_off_guard
from game.sim.combat.openings import sets_off_opening_cards, settle_stalls, takes_opening
from game.sim.combat.triggers import report_trigger
from game.sim.events import REND, Attacked, PlateBroke, Struck
from game.sim.unit import Unit
from game.sim.vectors import ahead, edge_middle
from game.sim.world import Shot, Trigger, World, owner_of


def strike(world: World, target: Unit, hit: Hit, blow: Blow) -> None:
    """Lands a blow: the plate on the struck side takes what it can, and the core takes the rest.

    A unit whose core is gone stays in the world until the tick ends, so that two units can destroy each other.
    """
    if target.core <= 0 or target.status.shield or hit.side in target.sealed or world.ceasefire:
        return

    # How well the blow was aimed decides what it is worth.
    side = SIDES.index(hit.side)
    catch_off_guard(world, target, side, blow)
    opening = takes_opening(world, target, side, blow)
    damage = _damage_after_aim(world, target, side, blow, opening)
    settle_stalls(world, target, side, blow, opening)

    # The armor takes it.
    plate_loss = min(target.plates[side], damage)
    target.plates[side] -= plate_loss
    core_loss = lower_core(target, damage - plate_loss)
    target.since_hit = 0

    # The mode, the screen and both sides' cards are told, and a good angle is rewarded.
    struck = _struck(target, hit, blow, plate_loss, core_loss, opening)
    world.events.append(struck)
    if broke := plate_loss > 0 and target.plates[side] < DUST:
        _break_plate(world, target, hit.side)
    if not target.core:
        target.fatal_blow = _credit_for_kill(target, struck, blow)
    _tell_targets_cards(world, target, struck, blow, broke)
    _tell_dealers_cards(world, target, struck, blow, broke)
    reward_hit(world, target, target.fatal_blow or struck)


def scuttle(unit: Unit) -> None:
    """Destroys a unit with no blow, so that nobody scores it: a spent mine, or a target that is no longer needed."""
    unit.core = 0.0


def _damage_after_aim(world: World, target: Unit, side: int, blow: Blow, opening: bool) -> float:
    """An opening multiplies a blow, and a plate shrugs off most of an unaimed one. The boundary burns through all."""
    rules = world.content.rules.hits
    if opening:
        return blow.damage * rules.opening
    if not blow.actor:
        return blow.damage
    plate = target.plates[side]
    if blow.cause.aimed:
        # A duel is won by openings, so at other times a rival's core takes only a share of what gets past its plate.
        guard = 0.0 if target.status.finishing else min(max(target.traits.guard, 0.0), 1.0)
        return blow.damage - max(blow.damage - plate, 0.0) * guard
    if plate:
        return min(blow.damage * rules.unaimed, plate)
    # Escorts would decide a duel by themselves, so a core with bars resists too, except just after an opening.
    resists = target.traits.bars and not target.status.finishing
    return blow.damage * rules.unaimed if resists else blow.damage


def _struck(target: Unit, hit: Hit, blow: Blow, plate_loss: float, core_loss: float, opening: bool) -> Struck:
    bounces = (blow.follows or blow).bounces
    by_own_side = blow.actor is not None and blow.actor.team == target.team
    return Struck(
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
        kind=hit_kind(_earned_side(hit.side, blow), bounces, by_own_side),
        plated=any(target.full_plates),
        aimed=blow.cause.aimed,
        opening=opening,
        shot=blow.actor.id if isinstance(blow.actor, Shot) else 0,
    )


def _earned_side(side: Side, blow: Blow) -> Side:
    """The side for which a blow is rewarded. A second strike keeps the first hit's, if that was better."""
    return better_side(blow.follows.side or side, side) if blow.follows else side


def _break_plate(world: World, unit: Unit, side: Side) -> None:
    unit.plates[SIDES.index(side)] = 0.0
    world.events.append(PlateBroke(unit.id, unit.team, side, _edge(unit, side)))


def _edge(unit: Unit, side: Side) -> tuple[Point, Point]:
    middle, outward = edge_middle(unit.box, side)
    along = unit.box.half_size[1 - SIDES.index(side) % 2]
    return ahead(middle, outward - math.pi / 2, along), ahead(middle, outward + math.pi / 2, along)


def _credit_for_kill(target: Unit, struck: Struck, blow: Blow) -> Struck:
    """The hit that a kill counts as, for scores, challenges and cards.

    A kill by a second strike counts as the first hit's, and any kill just after an opening counts as that opening.
    Otherwise a build's escorts and effects would steal the pilot's best kills.
    """
    if first := blow.follows:
        struck = structs.replace(
            struck,
            weapon=first.weapon,
            side=_earned_side(struck.side, blow),
            beam=first.by == "beam",
            card=first.cause.card,
            aimed=first.cause.aimed,
            opening=first.opening,
        )
    if target.status.finishing and blow.hurts_enemy(target):
        struck = structs.replace(struck, aimed=True, opening=True)
    return struck


def _tell_targets_cards(world: World, target: Unit, struck: Struck, blow: Blow, broke: bool) -> None:
    if target.effects and target.core > 0:
        hurts: tuple[TriggerKind, ...] = ("hurt", "plate_lost") if broke else ("hurt",)
        for name in hurts:
            report_trigger(world, Trigger(name, target, blow.cause, target.box.center, blow.angle, struck.normal))


def _tell_dealers_cards(world: World, target: Unit, struck: Struck, blow: Blow, broke: bool) -> None:
    if not (actor := blow.actor):
        return
    if blow.hurts_enemy(target):
        world.card_events.append(Attacked(owner_of(actor), struck, blow.shot_history()))
    if not actor.effects:
        return
    hit = Trigger("hit", actor, blow.cause, struck.point, blow.angle, struck.normal, blow.bounces, blow.means)
    hit.target, hit.side, hit.damage, hit.weapon = target, struck.side, struck.damage, blow.weapon
    hit.opening = struck.opening or sets_off_opening_cards(world, target, SIDES.index(struck.side), blow)
    if blow.weapon != REND:  # A rend repeats a hit, and must not count as one more, or it would set itself off.
        report_trigger(world, hit)
    first = blow.follows or hit
    if broke:
        broken = replace(hit, kind="plate_broken", bounces=first.bounces, by=first.by, opening=first.opening)
        report_trigger(world, broken)
    if fatal := target.fatal_blow:
        kill = replace(first, kind="kill", point=target.box.center, side=fatal.side, opening=fatal.opening)
        report_trigger(world, kill)
    elif target.status.shield:  # The blow has cost it a bar of its core, which cards count as a kill.
        report_trigger(world, replace(first, kind="kill", point=target.box.center))
