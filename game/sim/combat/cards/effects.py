"""Runs effects: each trigger is matched against the effects that its unit or shot holds."""

import math
from collections.abc import Callable
from typing import Any

from game.content.constants import ticks
from game.content.specs import Cannon
from game.content.specs.effects import Boost, Burst, CardAction, Effect, Fire, Ray, Rend, Split, TriggerKind
from game.sim.combat.cards.actions import perform
from game.sim.combat.cards.actions.context import ActionContext
from game.sim.combat.cards.burns import age_burns, pulse_burns
from game.sim.combat.cards.devices import send_out_escorts, work_devices
from game.sim.combat.cards.threats import announce_or_perform, carry_out_threats
from game.sim.combat.reach import gap_to
from game.sim.combat.triggers import report_trigger
from game.sim.events import EffectRan
from game.sim.spawning.units import scaled
from game.sim.unit import CardState, Cause, EffectClock, Unit
from game.sim.world import Shot, Trigger, World, owner_of

EFFECTS_A_TICK = 200  # Any more are dropped, so that no combination of cards can hang a tick.
WIDEST_AIM = 45.0  # Degrees. A wider fan of shots covers an area.
LONGEST_AIM = 0.1  # Seconds. A ray that lingers for longer is a trap, and no longer follows the pilot's aim.
UNPOINTED: set[TriggerKind] = {"hurt", "plate_lost", "glance", "bump", "mine"}  # These happen to the hull.

# For each field of `Conditions`, a test of the trigger and the hull against the value that the card asks for.
CONDITIONS: dict[str, Callable[[Trigger, Unit, Any], bool]] = {
    "by": lambda trigger, _, wanted: trigger.by == wanted,
    "sides": lambda trigger, _, wanted: trigger.cause.aimed and trigger.side in wanted,
    "opening": lambda trigger, _, wanted: trigger.opening == wanted,
    "plated": lambda trigger, _, wanted: bool(trigger.target and any(trigger.target.full_plates)) == wanted,
    "pierced": lambda trigger, _, wanted: isinstance(trigger.actor, Shot) and len(trigger.actor.pierced) == wanted,
    "bounces": lambda trigger, _, wanted: trigger.bounces == wanted,
    "banked": lambda trigger, _, wanted: (trigger.cause.aimed and trigger.bounces > 0) == wanted,
    "direct": lambda trigger, _, wanted: (trigger.cause.depth == 0) == wanted,
    "within": lambda trigger, hull, wanted: _distance(trigger, hull) <= wanted,
    "beyond": lambda trigger, hull, wanted: _distance(trigger, hull) > wanted,
    "firing": lambda _, hull, wanted: hull.command.fire == wanted,
    "faster": lambda _, hull, wanted: _speed_ahead(hull) > wanted * _full_speed(hull),
    "slower": lambda _, hull, wanted: math.hypot(hull.vx, hull.vy) < wanted * _full_speed(hull),
    "dashed": lambda _, hull, wanted: _dashed_within(hull, wanted),
    "rested": lambda trigger, _, wanted: trigger.rested >= ticks(wanted),
}


def work_cards(world: World) -> None:
    """Runs the cards' phase of a tick: the triggers of flying, then devices, then lines that burn.

    It comes after hulls have moved, so that a device that is fixed to a hull is drawn where it acts.
    """
    if world.burns:
        age_burns(world)
    if world.threats:
        carry_out_threats(world)
    owners = {device.owner for device in world.devices} if world.devices else set()
    for hull in world.units:
        if cards := hull.card_state:
            if hull.blueprint.effects:
                _report_flight(world, hull, cards)
                run_effects(world)
            if cards.escorts_out < len(hull.blueprint.escorts):
                send_out_escorts(world, hull)
                cards.escorts_out = len(hull.blueprint.escorts)
        if hull.id in owners:
            owners.remove(hull.id)
            work_devices(world, hull)
    if owners:  # These hulls are gone, and their devices go with them.
        world.devices = [device for device in world.devices if device.owner not in owners]
    pulse_burns(world)
    run_effects(world)


def run_effects(world: World) -> None:
    """Acts on the waiting triggers, oldest first, and on any that this brings about. A dead hull's are dropped."""
    while world.triggers:
        trigger = world.triggers.pop(0)
        waiting = trigger.actor.effects.by_trigger.get(trigger.kind)
        if not waiting or (hull := world.unit(owner_of(trigger.actor))) is None:
            continue
        for index, held in waiting:
            if world.effects_run >= EFFECTS_A_TICK:
                break
            effect = held.effect
            if _conditions_hold(effect, trigger, hull) and _is_due(effect, hull, index):
                world.effects_run += 1
                world.card_events.append(EffectRan(hull.id, held.card))
                card, depth = held.card or trigger.cause.card, trigger.cause.depth + 1
                act = announce_or_perform if hull.is_rival else perform
                for action in effect.actions:
                    cause = Cause(card, depth, held.color, _is_aimed(world, action, trigger))
                    act(action, ActionContext(world, hull, trigger, cause, held.level))


def _is_aimed(world: World, action: CardAction, trigger: Trigger) -> bool:
    """Whether what an action makes is aimed. It is if it carries on along a line that the pilot pointed."""
    if not trigger.cause.aimed or trigger.kind in UNPOINTED:
        return False
    match action:
        case Rend() | Split() | Boost():
            return True
        case Fire():
            weapon = world.content.weapons[action.weapon]
            return isinstance(weapon, Cannon) and weapon.spacing * (weapon.pellets - 1) <= WIDEST_AIM
        case Burst(aim="on", turn=0):
            return action.shots == 1 or action.spread <= WIDEST_AIM
        case Ray(aim="on", turn=0):
            return action.seconds <= LONGEST_AIM
    return False


def _conditions_hold(effect: Effect, trigger: Trigger, hull: Unit) -> bool:
    for name, wanted in effect.conditions.given():  # noqa: SIM110 (A late build asks this hundreds of times a tick.)
        if not CONDITIONS[name](trigger, hull, wanted):
            return False
    return True


def _is_due(effect: Effect, hull: Unit, index: int) -> bool:
    """Counts this trigger, and says whether an effect with `every` or `rest` acts on it."""
    if effect.every == 1 and not effect.rest:
        return True
    assert hull.card_state
    clock = hull.card_state.clocks.setdefault(index, EffectClock())
    if hull.age < clock.ready_at:
        return False
    clock.count += 1
    if clock.count % effect.every:
        return False
    clock.ready_at = hull.age + ticks(effect.rest)
    return True


def _distance(trigger: Trigger, hull: Unit) -> float:
    """How far from the hull the trigger happened. A kill is measured to the nearest part of its target."""
    if trigger.kind == "kill" and trigger.target:
        return gap_to(hull.box.center, trigger.target.box)
    return math.dist(trigger.point, hull.box.center)


def _full_speed(hull: Unit) -> float:
    return scaled(hull.spec.speed, hull.traits.speed)


def _speed_ahead(hull: Unit) -> float:
    return hull.vx * math.cos(hull.box.angle) + hull.vy * math.sin(hull.box.angle)


def _report_flight(world: World, hull: Unit, cards: CardState) -> None:
    """Reports the triggers of a hull's own movement: each tick, each tick of a dash, and the end of a dash."""
    cause, point = hull.blueprint.cause, hull.box.center
    if "tick" in hull.blueprint.effects.by_trigger:
        report_trigger(world, Trigger("tick", hull, cause, point, hull.box.angle))
    course = math.atan2(hull.vy, hull.vx)
    if hull.dash.just_begun:
        if cards.in_dash:  # A card can make the dash ready early, and the new dash then ends the last one.
            report_trigger(world, Trigger("dash_end", hull, cause, point, course))
            run_effects(world)
        hull.dash.start, cards.in_dash, cards.dashed_at = hull.before.center, True, hull.age
    if cards.in_dash:
        cards.in_dash = hull.dash.left > 0
        report_trigger(world, Trigger("dashing" if cards.in_dash else "dash_end", hull, cause, point, course))


def _dashed_within(hull: Unit, seconds: float) -> bool:
    return hull.card_state is not None and hull.age - hull.card_state.dashed_at <= ticks(seconds)
