"""What effects can do: make or change shots, strike an area, or help the hull."""

from collections.abc import Callable
from typing import Any

from game.content.specs import effects
from game.sim.combat.actions import areas, hull, shots
from game.sim.combat.actions.context import ActionContext

ACTIONS: dict[type[effects.Action], Callable[[Any, ActionContext], None]] = {
    effects.Fire: shots.fire,
    effects.Burst: shots.burst,
    effects.Split: shots.split,
    effects.Boost: shots.boost,
    effects.Wipe: shots.wipe,
    effects.Rend: areas.rend,
    effects.Blast: areas.blast,
    effects.Arc: areas.arc,
    effects.Ray: areas.ray,
    effects.Trail: areas.trail,
    effects.Stun: areas.stun,
    effects.Restore: hull.restore,
    effects.Deploy: hull.deploy,
}


def perform(action: effects.Action, context: ActionContext) -> None:
    ACTIONS[type(action)](action, context)
