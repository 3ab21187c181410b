"""Small content for tests that only need rounds to pass, and a round with no mode around it."""

from random import Random

from msgspec.structs import replace

from game.content.constants import ticks
from game.content.specs import EncounterSpec
from game.content.specs.rounds import Beat
from game.modes.placing import place
from game.modes.rounds.plans import arena_of
from game.modes.rounds.runner import Round
from game.modes.scoring import Scorer
from game.modes.setup import RoundPlan, Scorecard
from game.sim.combat.damage import scuttle
from game.sim.spawning.units import blueprint_of
from game.sim.step import step
from game.sim.walls import new_world
from game.view.views import Status
from tests.scenario import without_starting_pick


def brief(content, rounds=12, enemy="scout"):
    """The first `rounds` rounds, each with one enemy or its boss, and no twists or starting pick."""
    encounters = {
        f"lone_{act}": EncounterSpec(name=f"lone_{act}", title="Lone", hint="", act=act, waves=({enemy: 1},))
        for act in range(1, len(content.acts) + 1)
    }
    return replace(
        without_starting_pick(content),
        rounds=tuple(replace(row, fodder=0, plated=1, elites=0) for row in content.rounds[:rounds]),
        pace=replace(content.pace, beats=(Beat(size=1, seconds=10),), rout=0),
        encounters=encounters,
        twists={},
    )


class Bout:
    """One round on a world of its own, where nobody moves or fires unless the test does it for them."""

    def __init__(self, content, number=2, arena="open", encounter="first_contact", twist="", hull="fighter", seed=1):
        plan = RoundPlan(number=number, seed=seed, arena=arena, encounter=encounter, twist=twist)
        self.world = new_world(content, arena_of(content, plan), Random(seed))
        self.player = place(self.world, blueprint_of(content.units[hull], "blue", "p1"), 0)
        self.player.status.shield = 10**6
        self.scorer = Scorer(content, Scorecard())
        self.round = Round(content, plan, 1)

    @property
    def enemies(self):
        return [unit for unit in self.world.units if unit.team == "red" and not unit.spec.role.hazard]

    @property
    def status(self):
        return self.round.status(Status())

    def run(self, seconds, spare=lambda unit: True, until=lambda: False):
        """Play on, destroying each enemy that is not spared. Returns the events."""
        events = []
        for _ in range(ticks(seconds)):
            if self.round.cleared or until():
                break
            for unit in self.enemies:
                if not spare(unit):
                    scuttle(unit)
            events += (new := step(self.world, {}))
            self.round.update(self.world, new, self.scorer)
        return events + self.world.take_events()
