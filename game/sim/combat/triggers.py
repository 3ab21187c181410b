"""Triggers are how the rules tell cards that something has happened, without knowing of any card.

A trigger is only queued here. `cards/effects.py` acts on it once the contact or the phase is settled, because an effect
that ran at once could change a shot or a hull that the rules are in the middle of handling.

To add a trigger:
1. Name it in `TriggerKind` in `game/content/specs/effects.py`, and in KNOWS there if it has a target or a shot.
2. Call `report_trigger` where it happens, behind `if unit.effects` so that units with no effects pay nothing.

To add a condition, give `Conditions` a field in that same file, and CONDITIONS in `cards/effects.py` a line. Add to
`Trigger` whatever it must know. The steps for an action are in `cards/actions/__init__.py`.
"""

from game.sim.world import Trigger, World

LONGEST_CHAIN = 8  # Effects can set each other off without end, so a chain stops at this many.


def report_trigger(world: World, trigger: Trigger) -> None:
    if trigger.cause.depth < LONGEST_CHAIN:
        world.triggers.append(trigger)
