"""Running effects: each occasion is matched against the effects that its unit or shot holds."""

from collections.abc import Callable
from typing import Any

from game.content.specs.effects import Effect
from game.sim.combat.actions import perform
from game.sim.world import Cause, Occasion, World

EFFECTS_A_TICK = 200  # Any more are dropped, so that no combination of cards can hang a tick.

# For each field of `Conditions`, whether an occasion meets the wanted value.
CONDITIONS: dict[str, Callable[[Occasion, Any], bool]] = {
    "by": lambda occasion, wanted: occasion.by == wanted,
    "bounces": lambda occasion, wanted: occasion.bounces == wanted,
}


def run_effects(world: World) -> None:
    """Act on the waiting occasions, oldest first, and on any that this brings about."""
    while world.occasions:
        occasion = world.occasions.pop(0)
        for held in occasion.actor.effects:
            if world.effects_run < EFFECTS_A_TICK and _applies(held.effect, occasion):
                world.effects_run += 1
                cause = Cause(held.card or occasion.cause.card, occasion.cause.depth + 1)
                for action in held.effect.actions:
                    perform(world, action, held.level, occasion, cause)


def _applies(effect: Effect, occasion: Occasion) -> bool:
    if effect.trigger != occasion.trigger:
        return False
    return all(CONDITIONS[name](occasion, wanted) for name, wanted in effect.conditions.given())
