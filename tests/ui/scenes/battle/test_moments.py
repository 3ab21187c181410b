"""When the shows come in a match, and what the keys do in them."""

import pytest
from msgspec.structs import replace

from game.modes.catalog import resuming
from game.modes.setup import Seat, Setup
from game.sim.vectors import ahead
from game.storage.store import Store
from tests.modes.rounds.staging import brief
from tests.scenario import destroy, team_of
from tests.ui.driver import shoot_down, take_first_choices

SOLO = (Seat("fighter", "p1"),)


def win_round_from_behind(game):
    match = game.scene.session.match
    game.wait_until(lambda: team_of(match, "red"))
    enemy = team_of(match, "red")[0]
    destroy(match, enemy)
    shot, (x, y), (dx, dy) = match.world.shots[-1], enemy.box.center, ahead((0, 0), enemy.box.angle, 1)
    shot.x, shot.y, shot.dx, shot.dy = x - 50 * dx, y - 50 * dy, 60 * dx, 60 * dy
    game.wait_for("BestShot")
    game.wait(0.6, fps=10)


def test_a_continued_run_ends_on_its_winning_shot_a_podium_and_a_reel_of_both_sittings(launch, content):
    short = brief(content, rounds=2)
    game = launch(short)
    game.start(Setup(mode="tournament", blue=SOLO, seed=1))
    win_round_from_behind(game)
    game.tap("k")
    assert game.screen == "BestShot", "a late press of the laser opens nothing"
    game.tap("x")
    assert game.screen == "KillCam"
    game.wait_for("CardScene")
    game.app.close()

    game = launch(short)
    game.start(resuming(game.app.store.tournament.run))
    game.wait_for("CardScene")
    take_first_choices(game)
    win_round_from_behind(game)
    game.tap("enter")
    assert game.screen == "Podium"
    assert game.scene.show.finishers[0].is_player
    game.tap("enter")
    assert game.screen == "Reel"
    game.wait_for("ResultsScene")
    assert sorted(each.round for each in game.scene.battle.reel) == [1, 2]
    game.wait(0.6, fps=10)
    game.choose("Reel")
    game.wait(0.6, fps=10)
    game.tap("c")
    assert game.screen == "Reel", "a dash saves nothing"
    game.tap("r")
    assert game.screen == "SavingClipScene"


def test_a_lost_run_ends_on_the_kill_cam_and_a_podium_and_one_key_skips_both(launch, short):
    game = launch(short)
    game.start(Setup(mode="tournament", blue=SOLO, seed=1))
    match = game.scene.session.match
    match.mode._squad.lives = 1
    game.wait(2, fps=10)
    destroy(match, *team_of(match, "blue"))
    game.wait_for("KillCam")
    assert [item.name for item in game.scene._waiting] == ["podium"]
    game.wait(0.6, fps=10)
    game.tap("escape")
    game.wait(0.1, fps=10)
    assert game.screen == "ResultsScene"


@pytest.mark.parametrize("setup", [{"mode": "tournament", "first_round": 4}, {"mode": "duel"}], ids=["boss", "rival"])
def test_an_entrance_takes_no_time_from_the_fight_or_its_countdown(game, setup):
    game.start(Setup(blue=(*SOLO, Seat("fighter", "p2")), seed=1, **setup))
    match = game.scene.session.match
    game.wait_for("Entrance")
    game.tap("enter")
    game.wait(0.6, fps=10)
    game.tap("space", "j", "k", "c")
    assert game.screen == "Entrance"
    game.wait_until(lambda: game.screen == "BattleScene")
    game.wait(1.4, fps=10)
    assert match.ticks == 1
    game.wait(0.3, fps=10)
    assert match.ticks > 1


def test_the_option_turns_the_shows_off(game):
    game.app.settings.shows = False
    shoot_down(game, game.fly(), "red")
    game.wait_until(lambda: game.screen != "BattleScene")
    assert game.screen == "ResultsScene"


def test_a_reel_belongs_to_one_try_at_one_seed_and_a_damaged_one_costs_only_itself(launch, short):
    game = launch(short)
    game.start(Setup(mode="tournament", blue=SOLO, seed=1))
    win_round_from_behind(game)
    folder = game.app.store.folder
    slot = Store(folder).tournament
    assert len(slot.reel.load(slot.run)) == 1
    assert slot.reel.load(replace(slot.run, seed=2)) == slot.reel.load(replace(slot.run, cleared=0)) == []

    data = bytearray((folder / "run.reel").read_bytes())
    data[data.index(b"packed") + 40] ^= 0xFF
    (folder / "run.reel").write_bytes(data)
    store = Store(folder)
    assert store.tournament.reel.load(store.tournament.run) == []
    assert "run.reel is damaged" in store.take_notices()[0]


def test_an_entrance_is_heard_once(game, monkeypatch):
    heard = []
    game.start(Setup(mode="duel", blue=SOLO, seed=1))
    game.wait_for("Entrance")
    monkeypatch.setattr(game.app.services.hardware.audio, "cue", heard.append)
    game.wait_until(lambda: game.screen == "BattleScene")
    assert heard == ["entrance", "entrance_slam"]
