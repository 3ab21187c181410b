"""Running effects: each occasion is matched against the effects that its unit or shot holds."""

import math
from collections.abc import Callable
from typing import Any

from game.content.constants import ticks
from game.content.specs.effects import Effect
from game.sim.combat.actions import perform
from game.sim.combat.actions.context import ActionContext
from game.sim.combat.reach import gap_to
from game.sim.events import EffectRan
from game.sim.spawning.units import scaled
from game.sim.world import Cause, EffectClock, Trigger, Unit, World, owner_of

EFFECTS_A_TICK = 200  # Any more are dropped, so that no combination of cards can hang a tick.

# For each field of `Conditions`, whether an occasion, and the hull whose effect it is, meet the wanted value.
CONDITIONS: dict[str, Callable[[Trigger, Unit, Any], bool]] = {
    "by": lambda trigger, _, wanted: trigger.by == wanted,
    "sides": lambda trigger, _, wanted: trigger.side in wanted,
    "bounces": lambda trigger, _, wanted: trigger.bounces == wanted,
    "banked": lambda trigger, _, wanted: (trigger.bounces > 0) == wanted,
    "direct": lambda trigger, _, wanted: (trigger.cause.depth == 0) == wanted,
    "within": lambda trigger, hull, wanted: _distance(trigger, hull) <= wanted,
    "beyond": lambda trigger, hull, wanted: _distance(trigger, hull) > wanted,
    "firing": lambda _, hull, wanted: hull.command.fire == wanted,
    "faster": lambda _, hull, wanted: _speed_ahead(hull) > wanted * _full_speed(hull),
    "slower": lambda _, hull, wanted: math.hypot(hull.vx, hull.vy) < wanted * _full_speed(hull),
    "rested": lambda trigger, _, wanted: trigger.rested >= ticks(wanted),
}


def run_effects(world: World) -> None:
    """Act on the waiting occasions, oldest first, and on any that this brings about. They end with their hull."""
    while world.triggers:
        trigger = world.triggers.pop(0)
        if (hull := world.unit(owner_of(trigger.actor))) is None:
            continue
        for index, held in enumerate(trigger.actor.effects):
            effect = held.effect
            if effect.trigger != trigger.kind or world.effects_run >= EFFECTS_A_TICK:
                continue
            if _conditions_hold(effect, trigger, hull) and _is_due(effect, hull, index):
                world.effects_run += 1
                world.card_events.append(EffectRan(hull.id, held.card))
                cause = Cause(held.card or trigger.cause.card, trigger.cause.depth + 1, held.color)
                for action in effect.actions:
                    perform(action, ActionContext(world, hull, trigger, cause, held.level))


def _conditions_hold(effect: Effect, trigger: Trigger, hull: Unit) -> bool:
    return all(CONDITIONS[name](trigger, hull, wanted) for name, wanted in effect.conditions.given())


def _is_due(effect: Effect, hull: Unit, index: int) -> bool:
    """Counts the occasion, for an effect that acts only on some."""
    if effect.every == 1 and not effect.rest:
        return True
    assert hull.cards
    clock = hull.cards.clocks.setdefault(index, EffectClock())
    if hull.age < clock.ready_at:
        return False
    clock.count += 1
    if clock.count % effect.every:
        return False
    clock.ready_at = hull.age + ticks(effect.rest)
    return True


def _distance(trigger: Trigger, hull: Unit) -> float:
    """How far from the hull it happened. A kill happens to the whole of its target, however long that is."""
    if trigger.kind == "kill" and trigger.target:
        return gap_to(hull.box.center, trigger.target.box)
    return math.dist(trigger.point, hull.box.center)


def _full_speed(hull: Unit) -> float:
    return scaled(hull.spec.speed, hull.traits.speed)


def _speed_ahead(hull: Unit) -> float:
    return hull.vx * math.cos(hull.box.angle) + hull.vy * math.sin(hull.box.angle)
