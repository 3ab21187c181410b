"""Where the rules report that something has happened. `effects.py` acts on it once the contact or phase is settled.

To add one of these, name it in `game/content/specs/effects.py`, and then:
- for a trigger, call `trigger` where it happens, behind `if actor.effects` so that other units pay nothing;
- for a condition, add its line to CONDITIONS in `effects.py`, and to `Occasion` whatever it must know;
- for an action, write its function in `actions/`, and list it in ACTIONS there.
"""

from game.sim.world import Trigger, World

LONGEST_CHAIN = 8  # What this many effects in a row have made sets off no more.


def report_trigger(world: World, trigger: Trigger) -> None:
    if trigger.cause.depth < LONGEST_CHAIN:
        world.triggers.append(trigger)
