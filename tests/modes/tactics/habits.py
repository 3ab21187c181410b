"""Blind habits: ways to play a mission that never read the preview, a plate or a wall. After mission 3 none should win.

python -m tests.modes.tactics.habits [HABITS_A_MISSION [SEED [MISSION ...]]]
"""

import sys
from itertools import product
from random import Random
from typing import NamedTuple

from game.content.specs.orders import NEAREST, Order
from game.pilots.turns.flying import nearest_enemy
from game.pilots.turns.orders import compass
from game.sim.vectors import bearing
from tests.modes.tactics.battles import mission_match, play_turn
from tests.scenario import shipped


class Habit(NamedTuple):
    """What every unit of the squad is told.

    `once` gives one order and then only ends turns, and `always` gives the same order in every turn. `relative`
    measures its course from the line to the nearest enemy, so 0 charges, 90 and 270 orbit, and 180 flees.
    """

    kind: str
    course: int = 0
    pace: int = 4
    bend: int = 0
    tracks: bool = True
    action: str = "fire"

    def order(self, match, unit):
        enemy = nearest_enemy(match.world, unit)
        if self.kind == "enter" or (self.kind == "once" and match.mode.turn > 1):
            return match.mode.standing[unit.id]
        line = compass(bearing(unit.box.center, enemy.box.center)) if enemy and self.kind == "relative" else 0
        target = (enemy.id if enemy else NEAREST) if self.tracks else 0
        course = (line + self.course) % 360
        return Order(course=course, pace=self.pace, bend=self.bend, target=target, action=self.action)


def play(mission, habit):
    """Returns the finished match."""
    match = mission_match(mission)
    while not match.outcome:
        play_turn(match, {unit: habit.order(match, match.world.unit(unit)) for unit in match.mode.squad_of(1)})
    return match


def some_habits(count, rng):
    """The plainest habits, and then others drawn at random."""
    habits = [Habit("enter"), Habit("always", pace=0)]
    habits += [Habit("relative", course, pace) for course, pace in product((0, 75, 90, 180, 270, 285), (4, 3))]
    while len(habits) < count:
        kind = rng.choice(("once", "once", "always", "relative", "relative"))
        action = rng.choice(("fire", "fire", "fire", "hold", "dash", "laser"))
        pace = rng.choice((1, 2, 3, 4, 4, 4))
        habits.append(Habit(kind, rng.randrange(0, 360, 15), pace, rng.randint(-2, 2), rng.random() < 0.8, action))
    return habits[:count]


if __name__ == "__main__":
    count, seed = map(int, [*sys.argv[1:], *["100", "0"][len(sys.argv) - 1 :]][:2])
    for name in sys.argv[3:] or list(shipped().missions)[3:]:
        winners = [habit for habit in some_habits(count, Random(seed)) if play(name, habit).mode.medals]
        print(f"{name}: {len(winners)} of {count} habits win", *map(tuple, winners), sep="\n  ", flush=True)
