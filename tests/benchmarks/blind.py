"""A pilot that sees only where units and walls are. It never reads a plate, a heading, a shot or a warning.

It has a bot's eyes and hands, which are better than those of `keys`. All that it does is set by a `Habit`, which
`exploits.py` tunes.
"""

import math
from dataclasses import dataclass, replace

from game.content.constants import DT, ticks
from game.pilots.ai.controls import push_along, turn_toward
from game.sim.command import Command
from game.sim.motion.routes import course_to, is_clear
from game.sim.vectors import ahead, bearing, clamp
from game.sim.walls import in_sight
from tests.scenario import shipped

REACTION = 0.15
SHOT_SPEED = 900.0
THINK_EVERY = 6
LAP = ((120, 120), (1420, 120), (1420, 660), (120, 660))
LONGEST_LEG = ticks(5)  # An outline may keep it from a corner.


@dataclass(frozen=True)
class Habit:
    hull: str = "fighter"
    range: float = 150.0  # The distance that it keeps from its target.
    strafe: float = 1.0  # How hard it slides round the target, from 0 to 1.
    reverse_every: float = 3.3  # Seconds between two changes of direction.
    shyness: float = 0.0  # How hard it backs away from everything else that is near.
    prefers_large: float = 1.0  # Above 1 it goes for large enemies first, and below 1 for small ones.
    fire_within: float = 2000.0
    fire_share: float = 1.0  # Of each second and a half, the part in which it fires.
    laser_within: float = 2000.0
    dash_within: float = 2000.0
    laps: bool = False  # It flies round the field, whatever its target does.
    fetch_within: float = 0.0  # How far it goes for a pickup.
    cards: tuple[str, ...] = ()  # In the order in which it likes them.
    family: str = "plate"  # Its next choice of cards.
    route: str = "first"  # Or "last", or the route that pays a "repair" or its "family".


HABITS = {
    "rammer": Habit(range=0, cards=("juggernaut", "aegis", "ram", "bash", "mothership", "redline"), route="family"),
    "weaver": Habit(range=110, reverse_every=1.5, shyness=0.5, dash_within=200, fetch_within=250, family="bank"),
    "kiter": Habit(range=350, reverse_every=1.0, shyness=1.5, dash_within=90, fetch_within=250, family="beam"),
    "racer": Habit(laps=True, family="bank", route="family"),
}
# The best that exploits.py has found.
HABITS["searched"] = replace(HABITS["weaver"], laser_within=120, cards=("heliograph",), family="plate")


def of_family(pick, family):
    """A card of this family if one is offered, and otherwise the one that an AI pilot would take."""
    cards = sorted(pick.options, key=lambda card: card != pick.default)
    return next((card for card in cards if shipped().cards[card].family == family), pick.default)


class BlindPilot:
    """A controller, for the seats whose pilot is named "blind"."""

    def __init__(self, habit):
        self.habit = habit
        self.way = 1
        self.target = 0
        self.course = 0.0
        self.leg = 0

    def choose(self, pick):
        habit = self.habit
        if pick.kind == "route":
            ending = habit.family if habit.route == "family" else habit.route
            liked = [route for route in pick.options if route.endswith(ending)]
            return (liked or pick.options)[-1 if habit.route == "last" else 0]
        liked = [card for card in habit.cards if card in pick.options]
        return liked[0] if liked else of_family(pick, habit.family)

    def fly(self, moment, units):
        seen = moment.memory.recall(ticks(REACTION))
        return {unit.id: self._command(moment.world, unit, seen) for unit in units}

    def _command(self, world, unit, seen):
        habit, here = self.habit, unit.box.center
        if world.tick % ticks(habit.reverse_every) == 0:
            self.way = -self.way
        if world.tick % LONGEST_LEG == 0 or math.dist(here, LAP[self.leg]) < 90:
            self.leg = (self.leg + 1) % len(LAP)
        if world.tick % THINK_EVERY == 0 or self.target not in seen:
            self._think(world, unit, seen)
        if (target := seen.get(self.target)) is None:
            return Command(fire=True)
        distance = math.dist(here, target.point)
        aim = bearing(here, target.after(REACTION + distance / SHOT_SPEED))
        fire = distance < habit.fire_within and world.tick * DT / 1.5 % 1 < habit.fire_share
        laser, dash = distance < habit.laser_within, distance < habit.dash_within
        return Command(*push_along(unit, self.course, 1.0), turn_toward(unit, aim), fire, laser, dash)

    def _think(self, world, unit, seen):
        habit, here = self.habit, unit.box.center
        # Anyone soon learns which shapes cannot be hurt at all.
        enemies = [each for each in seen.values() if each.team != unit.team and len(each.spec.sealed) < 4]
        if not enemies:
            self.target = 0
            return

        def seeming(enemy):
            return math.dist(here, enemy.point) / (habit.prefers_large if enemy.radius > 22 else 1)

        target = min(enemies, key=seeming)
        self.target = target.id
        errands = [each.box.center for each in world.pickups if math.dist(here, each.box.center) < habit.fetch_within]
        if world.goal and math.dist(here, world.goal.point) > world.goal.radius + (200 if world.goal.unit else 0):
            errands.append(world.goal.point)
        if habit.laps:
            errands.append(LAP[self.leg])
        if errands or not in_sight(world, here, target.point):
            self.course = course_to(world, unit, errands[0] if errands else target.point)
            return
        closing = clamp((math.dist(here, target.point) - target.radius - habit.range) / 100)
        toward = bearing(here, target.point)
        pull = ahead(ahead((0, 0), toward, closing), toward + math.pi / 2, habit.strafe * self.way)
        for enemy in enemies:
            if enemy is not target and (gap := math.dist(here, enemy.point)) < 200:
                pull = ahead(pull, bearing(enemy.point, here), habit.shyness * (1 - gap / 200))
        self.course = math.atan2(pull[1], pull[0])
        if not is_clear(world.floor, here, ahead(here, self.course, 50), 12):
            self.way = -self.way
