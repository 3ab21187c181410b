"""Which music, and what of the crowd, a fight calls for."""

import pytest
from msgspec.structs import replace

from game.sim import events
from game.ui.audio.conductor import Conductor
from game.ui.audio.crowd import Crowd
from game.view.views import BossView, DuelView, Status, TwistView
from tests.ui.audio.stage import ENEMY, MIDDLE, PLAYER, hit, scene, unit, view

FIELD = (unit(PLAYER, team="blue"), unit(ENEMY, team="red"))


def bands(*snapshots):
    conductor = Conductor()
    return [conductor.band(snapshot) for snapshot in snapshots]


def wave(number, *happened, progress=0.5, units=FIELD):
    return scene(*happened, units=units, status=Status(act=1, waves=(number, 6), wave_progress=progress))


def test_layers_come_in_with_the_waves():
    assert bands(*map(wave, range(1, 7))) == [("reactor", layers) for layers in (2, 3, 3, 3, 4, 4)]


def test_an_arena_s_venue_chooses_the_piece_in_any_act():
    assert bands(scene(units=FIELD, venue="stadium")) == [("stadium", 3)]


def test_layers_drop_out_in_a_rest_but_not_between_waves_that_have_none():
    heard = bands(wave(2), wave(3, progress=0), wave(3), wave(4, progress=0), wave(4, progress=0), wave(4))
    assert [band.layers for band in heard] == [3, 3, 3, 3, 1, 3]


@pytest.mark.parametrize(
    "onward",
    [wave(1, view(events.RoundStarted)), replace(wave(1), tick=-1), scene(status=Status("NEXT", waves=(1, 6)))],
)
def test_the_band_rests_from_the_end_of_a_round_until_another_is_shown(onward):
    heard = bands(wave(6), wave(6, view(events.RoundCleared)), wave(6), onward)
    assert [band.layers for band in heard] == [4, 1, 1, 2]


def test_the_band_rests_while_a_dead_boss_s_escort_is_routed():
    assert bands(wave(6, units=(unit(ENEMY, boss=BossView(0.0)),)), wave(6)) == [None, ("reactor", 1)]


def test_a_goal_has_every_layer_as_it_nears_its_end():
    goals = [scene(units=FIELD, status=Status(twist=TwistView("", "", done, 4))) for done in (1, 3.5)]
    assert [band.layers for band in bands(*goals)] == [3, 4]


@pytest.mark.parametrize(("phases", "layers"), [(1, [3]), (3, [1, 2, 3]), (4, [1, 2, 2, 3])])
def test_a_boss_s_music_rises_with_its_phases_and_stops_as_it_dies(phases, layers):
    bosses = [BossView(0.5, phase, phases) for phase in range(phases)] + [BossView(0.0)]
    heard = bands(*(scene(units=(unit(ENEMY, boss=boss),), status=Status(act=2)) for boss in bosses))
    assert heard == [("stadium_boss", each) for each in layers] + [None]


def test_duels_and_versus_share_a_piece():
    duels = [Status(duel=DuelView(phase, ())) for phase in ("entrance", "fight", "turned")]
    bouts = [Status(wins=wins, wins_needed=3) for wins in ((0, 1), (2, 1))]
    assert bands(*(scene(status=status) for status in duels + bouts)) == [("rival", n) for n in (1, 2, 3, 2, 3)]


def test_the_crowd_murmurs_and_hushes_for_a_pilot_in_danger():
    crowd = Crowd()
    reaction, held = crowd.hear(scene(units=FIELD))
    assert (reaction, list(held), held["murmur"].gain) == ({}, ["murmur"], 1)
    for _ in range(120):
        _, held = crowd.hear(scene(units=(unit(PLAYER, core=0.1),)))
    assert held["murmur"].gain < 0.2


def test_the_crowd_gasps_at_a_near_miss_and_roars_when_a_boss_falls():
    assert list(Crowd().hear(scene(view(events.CloseCall, point=MIDDLE)))[0]) == ["gasp"]
    kill = view(events.Destroyed, unit=ENEMY, team="red", point=MIDDLE, boss=True, blow=hit(PLAYER, ENEMY))
    reaction, held = Crowd().hear(scene(kill))
    assert (list(reaction), list(held)) == (["roar"], ["murmur", "clamor"])
