"""Nothing that a player does on the screens of Tactics drops a battle, takes a turn back or spends one by accident."""

import shutil

import pytest
from msgspec.structs import replace

from game.ui.scenes.tactics.missions import POSITION_DIFFERS
from tests.storage.test_tactics import OURS, SAMPLE
from tests.ui.scenes.planning.test_planning import begin


def end_turn(game):
    scene, turn = game.scene, game.scene.session.match.mode.turn
    game.wait(0.3)
    game.tap("enter")
    game.wait_until(lambda: scene.session.match.mode.turn > turn or scene.session.match.outcome)


def win(game):
    for (order,) in game.scene.session.match.mode.mission.spec.solution:
        game.scene.input.editor.plan.give(order)
        end_turn(game)
    game.wait_for("ResultsScene")
    game.wait(0.6)


def title_of(game, mission):
    return game.content.missions[mission].title


def from_the_list(game):
    game.choose("Tactics", title_of(game, "contact"))


def from_a_free_battle(game):
    game.choose("Tactics", "Free battle", "Launch")


def from_restart(game):
    game.choose("Tactics", "Continue")
    game.tap("escape")
    game.choose("Restart")


def from_next_mission(game):
    game.choose("Tactics", title_of(game, "bank"), "Replace it")
    win(game)
    game.choose("Next mission", "Launch")


@pytest.mark.parametrize("start", [from_the_list, from_a_free_battle, from_restart, from_next_mission])
@pytest.mark.parametrize("agrees", [False, True])
def test_a_new_battle_asks_before_it_replaces_the_saved_one(game, start, agrees):
    game.app.store.save_tactics(OURS, {})
    start(game)
    assert game.screen == "Question"
    if agrees:
        game.choose("Replace it")
        assert game.scene.session.match.mode.turn == 1
        end_turn(game)
        assert game.app.store.tactics.battle.turn == 2
    else:
        game.tap("enter")  # The answer that a double press gives.
        assert game.screen != "BattleScene"
        assert game.app.store.tactics.battle == OURS


def test_a_retry_does_not_ask_twice_about_one_saved_battle(game):
    game.app.store.save_tactics(OURS, {})
    game.choose("Tactics", title_of(game, "bank"), "Replace it")
    win(game)
    game.choose("Retry")
    assert game.screen == "BattleScene"


def test_leaving_during_playback_does_not_take_the_turn_back(launch):
    game = launch()
    scene = begin(game)
    game.wait(0.3)
    game.tap("enter")
    game.wait_until(lambda: scene.session.match.world.tick > 10)
    game.tap("escape")
    game.choose("Leave")
    game = launch()
    game.choose("Tactics", "Continue")
    assert game.scene.session.match.mode.turn == 2


def test_a_winning_turn_that_was_broken_off_goes_on_to_its_debriefing(launch):
    game = launch()
    game.choose("Tactics", title_of(game, "bank"))
    game.scene.input.editor.plan.give(game.scene.session.match.mode.mission.spec.solution[0][0])
    game.wait(0.3)
    game.tap("enter")
    game.wait_until(lambda: game.scene.session.match.world.tick)
    game = launch()
    game.choose("Tactics", "Continue")
    game.app.draw()
    game.wait_for("ResultsScene")
    assert "won" in game.app.store.tactics.medals["bank"]


def test_a_second_window_cannot_continue_a_battle_that_has_ended(launch):
    first = launch()
    first.app.store.save_tactics(OURS, {})
    second = launch()
    second.choose("Tactics")
    first.app.store.save_tactics(None, {})
    second.choose("Continue")
    assert second.screen == "MissionsScene"
    assert "Continue" not in [item.label for item in second.scene.menu.items]


def test_an_old_battle_says_so_only_if_its_position_differs(launch, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(SAMPLE, tmp_path / "data")
    for differs in (False, True):
        game = launch()
        if differs:
            game.app.store.save_tactics(replace(game.app.store.tactics.battle, cores=(1, 1)), {})
        game.choose("Tactics", "Continue")
        game.wait(0.1)
        assert (game.scene.session.match.mode.turn, game.app.notices.showing == POSITION_DIFFERS) == (2, differs)


def launched(game):
    from_the_list(game)


def after_a_playback(game):
    begin(game)
    end_turn(game)


def after_a_pause(game):
    begin(game)
    game.wait(1)
    game.tap("escape")
    game.choose("Resume")


def after_a_handover(game):
    begin(game, red="fighter:p2")
    game.wait(1)
    game.tap("enter")


@pytest.mark.parametrize("lead_in", [launched, after_a_playback, after_a_pause, after_a_handover])
def test_a_double_press_of_enter_does_not_end_a_turn_that_has_just_opened(game, lead_in):
    lead_in(game)
    desk = game.scene.input.editor
    for _ in range(2):
        game.wait(0.08)
        game.tap("enter")
        assert game.scene.input.editor is desk is not None
    game.wait(0.3)
    game.tap("enter")
    assert game.scene.input.editor is None
