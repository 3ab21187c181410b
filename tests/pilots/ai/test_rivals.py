"""Each habit can be baited, and is not set off by a player who does something else."""

import math

import pytest
from msgspec.structs import replace

from game.collision.shapes import moved
from game.content.constants import ticks
from game.modes.rivals.duelists import champion_of, rival_blueprint
from game.pilots.ai.perception import Memory
from game.pilots.dispatch import Dispatcher
from game.sim.combat.stalls import has_locked_aim
from game.sim.command import Command
from game.sim.events import Dashed, Fired, Struck
from game.sim.spawning.pickups import drop
from game.sim.spawning.units import blueprint_of, spawn
from game.view.wedge import sweep_left
from tests.scenario import Scene, only, shipped

RIVALS = shipped().rivals


class Bout(Scene):
    """A rival against a player who cannot be worn down."""

    def __init__(self, rival, pilot="keys", cards=()):
        super().__init__()
        content, self.dispatcher = shipped(), Dispatcher({})
        self.rival = spawn(self.world, rival_blueprint(content, rival, cards, 1), (900, 390), math.pi)
        self.own = spawn(self.world, blueprint_of(content.units["fighter"], "blue", pilot), (560, 390), 0.0)
        self.own.core = self.own.full_core = 1e6

    def fly(self, seconds, until=lambda: False, held=None):
        events = []
        for _ in range(ticks(seconds)):
            commands = self.dispatcher.commands(self.world, 1, 1)
            events += self.step(commands | {self.own.id: held} if held else commands)
            if until():
                break
        return events

    def stalls(self, seconds, held=None):
        self.fly(seconds, lambda: self.rival.status.stall, held)
        return self.rival.status.stall > 0


@pytest.mark.parametrize("name", RIVALS)
def test_the_answer_to_a_habit_stalls_the_rival(name):
    bout = Bout(RIVALS[name])
    drop(bout.world, "overdrive", (1250, 200))
    assert bout.stalls(15)
    bout.rival.status.stall = 0  # As an opening that is taken at once would leave it.
    assert not bout.stalls(1 / 60)


@pytest.mark.parametrize("name", RIVALS)
def test_a_player_who_only_holds_the_fire_key_takes_no_opening(name):
    events = Bout(RIVALS[name], "idle").fly(5, held=Command(fire=True))
    assert [hit for hit in only(Struck, events) if hit.opening] == []


@pytest.mark.parametrize("name", ["cushion", "dervish"])
def test_coming_near_stalls_a_rival_only_if_the_fire_is_held(name):
    def stalls(fire):
        bout = Bout(RIVALS[name], "idle")
        bout.own.box = moved(bout.own.box, (900 - RIVALS[name].habit.near * 0.6, 390), math.pi / 2)
        bout.fly(0.7, lambda: bout.rival.status.stall, Command(fire=fire))
        bout.own.box = moved(bout.own.box, (560, 390), math.pi / 2)
        return bout.stalls(3, Command(fire=fire))

    assert stalls(fire=False)
    assert not stalls(fire=True)


def test_a_shielded_rival_takes_no_bait():
    bout = Bout(RIVALS["cushion"])
    bout.rival.status.shield = ticks(8)
    assert not bout.stalls(8)


def test_a_rival_does_not_pin_a_player_in_a_corner():
    bout, touching = Bout(RIVALS["gallant"], "idle"), []
    own, rival = bout.own, bout.rival
    own.box = moved(own.box, (40, 40), -math.pi / 2)
    bout.fly(12, lambda: touching.append(math.dist(own.box.center, rival.box.center) < own.radius + rival.radius + 10))
    assert sum(touching) < ticks(0.5)


def test_a_rival_that_orbits_goes_only_its_own_way():
    bout, sideways = Bout(RIVALS["southpaw"], "idle"), []
    bout.fly(6, lambda: sideways.append(bout.rival.command.slide))
    assert max(sideways) <= 0 and min(sideways) < -0.5


def test_a_bank_rival_hits_only_by_way_of_a_wall():
    hits = only(Struck, Bout(RIVALS["cushion"], "idle").fly(8))
    assert hits and all(hit.bounces for hit in hits)


def test_any_rival_banks_once_its_build_lets_it():
    def shoots_at_a_wall(cards):
        shots = only(Fired, Bout(RIVALS["ditto"], "idle", cards).fly(5))
        return any(abs(math.sin(shot.angle)) > 0.8 for shot in shots)

    assert shoots_at_a_wall(["bank"])
    assert not shoots_at_a_wall([])


def test_a_sniper_saves_its_laser_for_a_target_that_stops():
    def lasers(held):
        events = Bout(RIVALS["verdict"], "idle").fly(5, held=held)
        return [shot for shot in only(Fired, events) if shot.weapon == shipped().rules.power_up]

    assert lasers(Command())
    assert not lasers(Command(thrust=1.0, turn=0.6))


@pytest.mark.parametrize("hull", [name for name, spec in shipped().units.items() if spec.role.playable])
def test_a_champion_fights_in_any_hull(hull):
    build = ["wake", "wingman", "wide_beam", "tracer"]
    bout = Bout(champion_of(shipped(), hull, build), "idle", build)
    assert {hit.card for hit in only(Struck, bout.fly(6))} >= {"", "wingman"}


def test_a_rival_fires_more_when_it_is_behind_than_when_it_is_ahead():
    def shots(own_core, rival_core):
        bout = Bout(RIVALS["ditto"], "idle")
        bout.own.core *= own_core
        bout.rival.core *= rival_core
        return len(only(Fired, bout.fly(5)))

    assert shots(1.0, 0.6) > shots(1.0, 1.0) > shots(0.6, 1.0)


def test_a_rival_that_is_ahead_keeps_its_laser():
    def fires_laser(own_core):
        bout = Bout(RIVALS["southpaw"], "idle")
        bout.own.core *= own_core
        bout.rival.laser.charges, bout.world.tick = 1, ticks(20)
        return shipped().rules.power_up in [shot.weapon for shot in only(Fired, bout.fly(4))]

    assert fires_laser(1.0) and not fires_laser(0.6)


@pytest.mark.parametrize("dodges", [True, False])
def test_a_rival_hops_out_of_the_line_of_fire_unless_its_habit_forbids(dodges):
    magpie = RIVALS["magpie"]
    bout = Bout(replace(magpie, habit=replace(magpie.habit, dodges=dodges)), "idle")
    assert bool(only(Dashed, bout.fly(8, held=Command(fire=True)))) == dodges


def test_a_long_burn_lets_a_rival_sweep_and_pilots_see_how_far():
    def sweep_seen(cards):
        bout, memory = Bout(RIVALS["verdict"], "idle", cards), Memory()
        bout.fly(8, lambda: has_locked_aim(bout.rival))
        memory.record(bout.world)
        (gun,) = (gun for gun in bout.rival.guns if gun.mount.trigger == "laser")
        assert memory.recall(0)[bout.rival.id].threat == sweep_left(gun, bout.rival.traits.beam_time)
        return memory.recall(0)[bout.rival.id].threat

    assert sweep_seen(["long_burn"]) > sweep_seen([]) == 0
