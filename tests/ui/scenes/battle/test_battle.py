import gc
import json
import weakref

import pygame
import pytest
from msgspec.structs import replace

from game.content.constants import ticks
from game.modes.setup import Seat, Setup
from game.play.match import Match
from game.sim.events import RoundStarted
from game.storage.trace import Trace
from game.ui.effects.particles import BOSS_DEATH_SECONDS
from game.ui.garbage import calm_garbage_collector
from game.ui.hud.battle import BattleView
from game.ui.scenes.battle.timing import COUNTDOWN
from tests.scenario import destroy as shoot
from tests.scenario import team_of
from tests.ui.driver import clear_round, destroy, record_inputs, shoot_down, take_first_choices


def test_the_countdown_holds_the_match_for_under_two_seconds(game):
    game.tap("enter", "enter", "enter")
    game.wait(COUNTDOWN - 0.1)
    assert game.scene.session.match.ticks == 1
    game.wait(1.9 - COUNTDOWN)
    assert game.scene.session.match.ticks > 1


def test_a_win_gets_its_best_shot_is_summed_up_and_can_be_retried_at_once(game):
    battle = game.fly()
    shoot_down(game, battle, "red")
    game.wait_for("BestShot")
    game.tap("enter")
    game.wait(0.6)
    game.tap("space", "j")
    assert game.screen == "BestShot"
    game.tap("enter")
    assert game.screen != "BestShot"
    game.wait_for("ResultsScene")
    assert game.scene.verdict == "VICTORY"
    assert game.scene.summary.facts()["KILLS"] == "1"
    assert game.scene.summary.facts()["SEED"] == "1"
    game.wait(0.6)
    game.tap("enter")
    assert (game.scene.session.match.ticks, game.scene.session.match.setup, len(game.app.stack.scenes)) == (
        0,
        replace(battle.session.match.setup, seed_given=True),  # The seed of `--seed` holds for a retry too.
        2,
    )


def test_the_results_lead_back_to_the_set_up_screen_even_after_a_retry(game):
    game.choose("Skirmish", "Launch", "Just play")
    for button in ("Play again", "Set-up"):
        clear_round(game, game.scene, "ResultsScene")
        game.choose(button)
    assert game.screen == "SidesSetup"
    game.go_home()
    clear_round(game, game.fly(), "ResultsScene")
    assert [item.label for item in game.scene.menu.items] == ["Play again", "Replay", "Title"]


def test_a_player_who_leaves_during_the_kill_cam_comes_back_to_a_pause(game):
    match = game.fly(red="", mode="survival").session.match
    shoot(match, *team_of(match, "blue"))
    game.wait_for("KillCam")
    game.send(pygame.WINDOWFOCUSLOST)
    game.wait_until(lambda: game.screen != "KillCam")
    assert game.screen == "PauseScene"


def test_the_screen_after_a_fight_is_deaf_for_half_a_second_and_fire_never_confirms(game):
    game.app.settings.kill_cam = False
    shoot_down(game, game.fly(red="fighter:ace"), "blue")
    game.wait_for("ResultsScene")
    game.down("enter")
    game.wait(0.4)
    game.tap("escape")
    game.wait(0.5)
    game.tap("space", "j", "f", "c")
    assert game.scene.verdict == "DEFEAT"


@pytest.mark.parametrize("speed", [0.5, 1])
def test_a_boss_bursts_before_its_last_blow_is_shown_again(game, speed):
    game.app.settings.game_speed = speed
    battle = game.fly(red="warden:idle")
    game.wait(0.2)
    shoot(battle.session.match, *team_of(battle.session.match, "red"))
    struck_at = battle.session.match.ticks
    game.wait_for("BestShot")
    assert ticks(BOSS_DEATH_SECONDS + 0.8) < battle.session.match.ticks - struck_at


@pytest.mark.parametrize("go_on", [lambda game: game.fly(), lambda game: game.wait(0.1)], ids=["flown", "title"])
def test_an_abandoned_battle_is_freed_when_the_next_one_starts(game, go_on):
    thresholds = gc.get_threshold()
    calm_garbage_collector()
    gc.disable()
    try:
        finished = weakref.ref(game.fly())
        game.tap("escape")  # The pause menu is a cycle that holds the battle.
        game.go_home()
        go_on(game)
        assert finished() is None
    finally:
        gc.enable()
        gc.unfreeze()
        gc.set_threshold(*thresholds)


def test_a_player_whose_wingman_fights_on_can_retry(game):
    battle = game.fly(blue="fighter:p1,fighter:idle")
    destroy(battle, lambda unit: unit.blueprint.pilot == "p1")
    game.wait(0.1)
    game.tap("enter")
    assert game.scene.session.match.ticks == 0


def test_hit_stop_and_slow_motion_leave_the_outcome_alone(game, content):
    battle = game.fly(red="fighter:ace")
    inputs = record_inputs(battle)
    game.down("space")
    game.wait(5)
    assert len(inputs) < 300
    del battle.session.match.tick  # The recorder is no part of the state.
    plain = Match(content, battle.session.match.setup)
    for given in [{}, *inputs]:
        plain.tick(given)
    assert plain.digest() == battle.session.match.digest()


def test_the_trace_holds_the_match_and_nothing_of_the_titles(launch, tmp_path):
    trace = Trace(tmp_path / "trace")
    game = launch(trace=trace)
    game.wait(0.1)
    destroy(game.fly(), lambda unit: unit.team == "red")
    game.wait_for("ResultsScene")
    trace.close()
    events = [json.loads(line)["event"] for line in trace.path.read_text().splitlines()]
    assert (events.count("spawned"), events[-1]) == (2, "ended")


def test_a_run_is_saved_continued_and_won(launch, short):
    game = launch(short)
    game.choose("Tournament", "Launch", "Just play")
    clear_round(game, game.scene)
    offered = [card.label for card in game.scene.menu.items]

    game = launch(short)  # As if the first had been killed.
    game.choose("Continue")
    battle = game.scene
    clear_round(game, battle)
    assert [card.label for card in game.scene.menu.items] == offered
    for cleared in (2, 3, 3, 4):  # The duel before the boss is not a round.
        assert game.app.store.profile.unlocked == []
        take_first_choices(game)
        clear_round(game, battle)
        assert game.app.store.tournament.run.cleared == cleared
    take_first_choices(game)
    clear_round(game, battle, "ResultsScene")
    assert (game.scene.verdict, game.scene.summary.remarks()) == ("CHAMPION", ["NEW BEST"])
    assert len(battle.session.match.outcome.builds[0]) >= 5

    store = launch(short).app.store
    assert (store.tournament.run, store.profile.unlocked) == (None, ["gunship"])
    assert store.profile.best("tournament", "normal").points == battle.session.match.outcome.record.score


def test_each_of_two_players_picks_an_upgrade(launch, short):
    game = launch(short)
    clear_round(game, game.fly("fighter:p1,bulwark:p2", "", mode="tournament"))
    for player in (1, 2):
        assert game.scene.heading == f"Player {player} picks"
        game.wait(0.6)
        game.tap("enter")
    assert [len(entrant.cards) for entrant in game.app.store.tournament.run.entrants] == [1, 1]
    assert game.screen == "RouteScene"


def test_the_first_picture_after_a_pick_is_of_the_next_round(launch, short, monkeypatch):
    game = launch(short)
    battle = game.fly(red="", mode="tournament")
    clear_round(game, battle)
    shown = []
    monkeypatch.setattr(BattleView, "feed", lambda _, snapshot: shown.extend(snapshot.events))
    take_first_choices(game)
    game.app.update(0)
    assert [event.number for event in shown if isinstance(event, RoundStarted)] == [2]


def test_restarting_from_the_upgrade_pick_leaves_nothing_of_the_old_run(launch, short):
    game = launch(short)
    clear_round(game, game.fly(red="", mode="tournament"))
    game.tap("escape")
    game.choose("New run", "Start again")
    game.wait(0.1)
    assert (len(game.app.stack.scenes), game.app.store.tournament.run.cleared) == (2, 0)


def test_a_new_run_asks_before_it_replaces_a_saved_one(launch, short):
    launch(short).fly("bulwark:p1", "", mode="tournament")
    game = launch(short)
    game.choose("Tournament", "Launch", "Keep it")
    assert game.app.store.tournament.run.entrants[0].hull == "bulwark"
    game.choose("Launch", "Start a new run", "Just play")
    game.wait(0.1)
    assert game.app.store.tournament.run.entrants[0].hull == "fighter"


@pytest.mark.parametrize(("answer", "kept"), [("The saved one", "bulwark"), ("This one", "fighter")])
def test_a_run_from_the_command_line_asks_once_it_has_something_to_save(launch, short, answer, kept):
    launch(short).fly("bulwark:p1", "", mode="tournament")
    game = launch(short)
    clear_round(game, game.fly(red="", mode="tournament"), "Question")
    game.choose(answer)
    game.wait_for("CardScene")
    assert launch(short).app.store.tournament.run.entrants[0].hull == kept


def test_a_score_is_kept_at_each_cleared_round_and_marked_if_ever_slowed(launch, short):
    game = launch(short)
    battle = game.fly(red="", mode="tournament")
    game.app.settings.game_speed = 0.9
    game.wait(0.1)
    game.app.settings.game_speed = 1.0
    clear_round(game, battle)
    store = launch(short).app.store
    assert store.profile.best("tournament", "normal").slowed
    assert store.tournament.slowed


def test_a_run_with_no_player_leaves_the_profile_alone(launch, short):
    game = launch(short)
    battle = game.fly("fighter:ace", "", mode="tournament")
    for _ in range(50):
        destroy(battle, lambda unit: unit.team == "red")
        game.wait(0.1, fps=10)
    assert battle.session.match.checkpoint.cleared == 1
    assert (game.app.store.tournament.run, game.app.store.profile.scores) == (None, {})


def test_a_run_with_an_ai_partner_sets_no_record(launch, short):
    game = launch(short)
    clear_round(game, game.fly("fighter:p1,fighter:ace", "", mode="tournament"))
    assert (game.app.store.tournament.run.cleared, game.app.store.profile.scores) == (1, {})


def test_with_a_saved_run_the_title_starts_on_continue(launch, short):
    launch(short).fly(red="", mode="tournament")
    assert launch(short).scene.menu.focus.label == "Continue"


def test_quitting_a_run_leads_back_to_continue(launch, short):
    game = launch(short)
    game.choose("Tournament", "Launch", "Just play")
    game.tap("escape")
    game.choose("Quit to title")
    assert game.scene.menu.focus.label == "Continue"


def test_a_watched_tournament_that_is_lost_has_no_champion(game):
    battle = game.fly(blue="fighter:idle", red="", mode="tournament", difficulty="hard")
    destroy(battle, lambda unit: unit.team == "blue")
    game.wait_for("ResultsScene")
    assert game.scene.verdict == "KNOCKED OUT"


def test_a_player_on_blue_keeps_the_score_against_a_player_on_red(game):
    assert game.fly(blue="fighter:p1", red="fighter:p2").session.match.snapshot().status.score == 0


def test_a_player_on_red_is_not_shown_blue_s_record(game):
    battle = game.fly(blue="fighter:idle", red="fighter:p1")
    assert battle.session.match.snapshot().status.score is None
    destroy(battle, lambda unit: unit.team == "blue")
    game.wait_for("ResultsScene")
    assert (game.scene.verdict, list(game.scene.summary.facts())) == ("VICTORY", ["TIME", "SEED"])


@pytest.mark.parametrize("closes_window", [False, True])
def test_leaving_in_the_middle_of_a_wave_keeps_the_score(game, closes_window):
    game.start(Setup(mode="survival", blue=(Seat("fighter", "p1"),)))
    match = game.scene.session.match
    game.wait_until(lambda: team_of(match, "red"))
    shoot(match, team_of(match, "red")[0])
    game.wait(0.1)
    if closes_window:
        game.send(pygame.QUIT)
    else:
        game.tap("escape")
    assert game.app.store.profile.best("survival", "normal").points == match.snapshot().status.score > 0
