"""The default reward. Its parts are counted from a tick's events, so it cannot change how a match plays."""

from collections.abc import Callable, Sequence

from game.bots import Observation
from game.sim.events import Destroyed, Ended, Event, RoundCleared, Struck
from game.sim.unit import Unit

Parts = dict[str, float]
Reward = Callable[[Parts, Observation], float]

# A win comes too seldom to learn from alone, so damage points the way. A kill takes 40 to 80 points of it.
WORTH: Parts = {"dealt": 0.01, "taken": -0.01, "kills": 0.1, "deaths": -1.0, "rounds": 1.0, "win": 1.0}
# A round of a run has dozens of times a duel's damage and kills. At their full worth, it would pay better to draw a
# round out and shoot fodder than to clear it.
RUN_SHARE = 0.01
NO_PARTS: Parts = dict.fromkeys(WORTH, 0.0)


def default_reward(parts: Parts, seen: Observation) -> float:
    return sum(parts.values())


def count(parts: Parts, events: Sequence[Event], unit: Unit, in_run: bool) -> None:
    """Adds what a tick's events are worth to the pilot of a unit."""
    share = RUN_SHARE if in_run else 1.0
    for event in events:
        if isinstance(event, Struck):
            if event.target == unit.id:
                parts["taken"] += event.damage * WORTH["taken"] * share
            elif event.unit == unit.id and event.team != unit.team:
                parts["dealt"] += event.damage * WORTH["dealt"] * share
        elif isinstance(event, Destroyed):
            if event.unit == unit.id:
                parts["deaths"] += WORTH["deaths"]
            elif event.blow and event.blow.unit == unit.id and event.team != unit.team:
                parts["kills"] += WORTH["kills"] * share
        elif isinstance(event, RoundCleared):
            parts["rounds"] += WORTH["rounds"]
        elif isinstance(event, Ended) and event.winner == unit.team:
            parts["win"] += WORTH["win"]
