"""What the crowd makes of a fight."""

import pytest
from msgspec.structs import replace

from game.sim.events import Destroyed, Ricochet, RoundStarted
from game.view.mood import BETWEEN_GASPS, REACTION_TICKS, Mood
from game.view.views import DuelView, RivalView, ShotView, Status
from tests.ui.scenery import BLOW, BOSS_FELL, scene, unit

PLAYER = unit(id=2, team="blue", player=1)
QUIET = scene(units=(PLAYER,))
PASSING = ShotView(PLAYER.x + 5, PLAYER.y + 40, 9, 0, "red", 26, 20)


def kill(banks=0, aimed=True):
    blow = replace(BLOW, unit=PLAYER.id, side="front", kind="bank" if banks else "front", aimed=aimed, shot=7)
    bounces = [Ricochet(PLAYER.id, "blue", (300 * bank, 0), 0, False, shot=7) for bank in range(banks)]
    return replace(QUIET, events=(*bounces, blow, Destroyed(1, "red", "fighter", (400, 300), blow)))


def after(*snapshots):
    mood = Mood()
    for snapshot in snapshots:
        mood.feed(snapshot)
    return mood


def test_a_double_bank_gets_a_roar_and_a_plain_or_unaimed_kill_gets_nothing():
    assert Mood().feed(kill(banks=2)).kind == "roar"
    assert Mood().feed(kill(banks=1)).kind == "cheer"
    assert Mood().feed(kill()) is None
    assert Mood().feed(kill(banks=2, aimed=False)) is None


def test_a_roar_is_not_cut_short_by_a_cheer_and_then_dies_down():
    mood = after(replace(QUIET, events=(BOSS_FELL,)))
    assert mood.feed(kill(banks=1)) is None
    assert mood.excitement > 0.7
    for _ in range(REACTION_TICKS * 6):
        mood.feed(QUIET)
    assert mood.reaction is None
    assert mood.excitement < 0.2


def test_no_reaction_is_carried_into_a_new_round():
    assert after(kill(banks=2), replace(QUIET, events=(RoundStarted(2, ""),))).reaction is None


def test_the_crowd_gasps_at_a_near_miss_but_not_at_each_one():
    mood, missed = Mood(), scene([PASSING], units=(PLAYER,))
    gasps = [tick for tick in range(BETWEEN_GASPS + 1) if mood.feed(missed)]
    assert (gasps, mood.reaction.kind) == ([0, BETWEEN_GASPS], "gasp")


@pytest.mark.parametrize("change", [{"dx": -9}, {"team": "blue"}, {"damage": 4}, {"y": 500}])
def test_a_shot_that_is_closing_friendly_light_or_far_is_no_near_miss(change):
    assert Mood().feed(scene([replace(PASSING, **change)], units=(PLAYER,))) is None


def test_the_crowd_hushes_while_a_player_is_nearly_out():
    assert after(*[scene(units=(replace(PLAYER, core=0.2),))] * 90).hush > 0.9
    assert after(*[QUIET] * 90).hush == 0


def test_in_a_duel_the_crowd_goes_over_to_the_leader_and_the_rivals_fans_roar_at_a_win():
    def duel(ours, theirs):
        status = Status(duel=DuelView("fight", (RivalView(1, "vex", "VEX", theirs),)))
        return scene(units=(replace(PLAYER, core=ours),), status=status)

    assert after(*[duel(1, 0.4)] * 200).favor > 0.3 > -0.3 > after(*[duel(0.4, 1)] * 200).favor
    lost = (Destroyed(2, "blue", "fighter", (0, 0), BLOW),)
    assert after(QUIET).feed(replace(duel(0, 1), events=lost)).team == "red"


def test_the_crowd_groans_for_a_player_and_not_for_a_wingman():
    def loss(number):
        return after(QUIET).feed(scene(events=(Destroyed(number, "blue", "fighter", (0, 0), BLOW),)))

    assert (loss(PLAYER.id).kind, loss(PLAYER.id + 1)) == ("groan", None)
