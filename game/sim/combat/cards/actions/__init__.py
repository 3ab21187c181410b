"""Actions are what an effect does: make or change shots, strike an area, or help the hull.

Each has two halves: a spec, which holds the numbers that a card's table gives, and a function that takes that spec and
an `ActionContext`. `Blast` and `areas.blast` are a short pair to copy.

To add an action:
1. In `game/content/specs/effects.py`, write its spec with a new tag, and add that to `CardAction`. If it needs a
   target or a shot in flight, say so in NEEDS there, so that loading refuses it on a trigger that has none.
2. Write its function in `shots.py`, `areas.py` or `hull.py`. Put `context.cause` on whatever it makes. Each copy of
   the card should add as much again, so multiply its damage, count or strength by `context.level`. Fodder sets its own
   velocity in every tick, so a push does not move it.
3. List the pair in ACTIONS below. A test fails if an action is missing from it. Its damage is unaimed, unless you add
   a case to `_is_aimed` in `game/sim/combat/cards/effects.py`.
4. If it names a weapon or a device, check that name in `game/content/checks/`. If the pick screen should show one of
   its numbers, add a case to `_amount` in `game/view/cards.py`.
5. Use it in a card in `assets/families/`, and describe it in `docs/modding.md`. `docs/contributing.md` lists what the
   tests ask of a new card.
"""

from collections.abc import Callable
from typing import Any

from game.content.specs import effects
from game.sim.combat.cards.actions import areas, hull, shots
from game.sim.combat.cards.actions.context import ActionContext

ACTIONS: dict[type[effects.CardAction], Callable[[Any, ActionContext], None]] = {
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
    effects.Spin: areas.spin,
    effects.Restore: hull.restore,
    effects.Deploy: hull.deploy,
}


def perform(action: effects.CardAction, context: ActionContext) -> None:
    ACTIONS[type(action)](action, context)
