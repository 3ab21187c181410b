"""A duel's bars and captions, which know only what the snapshots say."""

from msgspec.structs import replace

from game.sim.events import DuelEnded, DuelStarted, DuelTurned
from game.ui.hud.band import CLOSING_WARNING
from game.view.views import DuelView, RivalView, Status
from tests.ui.scenery import picture, scene, unit, watch, words_in

STRANGER = RivalView(1, "from_a_mod", "Stranger", 1.0, "Hello {0}.", core_bars=6, emblem="not_an_icon", tint="rose")
LINE = '"Hello {0}."'


def duel(phase="fight", rivals=(STRANGER,), events=(), closes_in=60):
    status = Status("FINAL", duel=DuelView(phase, rivals, closes_in=closes_in))
    return scene(units=(unit(),), status=status, events=events)


def test_the_turn_and_the_finish_are_announced():
    turn = duel("turned", events=(DuelTurned(1, "from_a_mod", (400, 300)),))
    assert "SECOND WIND" in words_in(*watch(turn, seconds=1))
    assert LINE in words_in(*watch(turn, seconds=2))
    finish = duel("won", events=(DuelEnded("from_a_mod", "blue"),))
    assert {"FINAL WON", "KNOCKED OUT", LINE} <= set(words_in(*watch(turn, finish, seconds=1)))


def test_the_band_shows_the_rivals_core_and_counts_down_to_the_boundary():
    hurt = duel(rivals=(replace(STRANGER, core=0.3),))
    assert (picture(*watch(hurt)) != picture(*watch(duel()))).any()
    assert f"CLOSES IN {CLOSING_WARNING}" in words_in(*watch(duel(closes_in=CLOSING_WARNING)))
    assert not any("CLOSES" in word for word in words_in(*watch(duel(closes_in=CLOSING_WARNING + 1))))


def test_in_a_large_duel_the_fallen_make_way():
    rivals = tuple(replace(STRANGER, unit=n, call_sign=f"R{n}", core=float(n > 1), line="") for n in range(1, 5))
    assert [word for word in words_in(*watch(duel(rivals=rivals))) if word.startswith("R")] == ["R2", "R3"]


def test_a_second_try_is_numbered():
    again = duel("entrance", events=(DuelStarted("from_a_mod", "open", "FINAL", "Stranger", attempt=2),))
    assert "FINAL: TRY 2" in words_in(*watch(again, seconds=1))
