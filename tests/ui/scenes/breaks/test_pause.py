import pytest

from game.modes.rounds.plans import headline
from game.modes.setup import Setup
from game.ui.scenes.breaks import pause
from tests.ui.driver import clear_round, seats, take_starting_pick
from tests.ui.scenes.pick.test_cards import at_a_pick
from tests.ui.scenes.test_layout import text_faults, texts  # noqa: F401


@pytest.mark.parametrize("mode", ["tournament", "survival"])
def test_a_pick_shows_at_once_and_under_its_own_player(launch, short, monkeypatch, mode):
    builds, ledger = [], pause.Ledger
    monkeypatch.setattr(pause, "Ledger", lambda *given: builds.append(given[1]) or ledger(*given))
    game = launch(short)
    clear_round(game, game.fly("fighter:p2,bulwark:p1", "", mode=mode))
    picked = game.scene.menu.focus.label.upper()
    game.tap("enter")
    game.wait(0.6)
    game.tap("escape")
    assert [[short.cards[name].title.upper() for name in build] for build in builds] == [[picked]]
    assert [panel.player for panel in game.scene._builds] == [1]  # Player 1 picks first, from the second seat.


def test_the_pause_screen_repeats_the_hints_of_the_round_and_its_twist(game, content, texts):  # noqa: F811
    game.start(Setup(mode="tournament", blue=seats("fighter:p1"), seed=13, first_round=10, cards=("wake",)))
    plan = game.scene.session.match.mode._round.plan
    game.tap("escape")
    assert not text_faults(game, texts)
    shown = " ".join(string for string, _, _ in texts)
    assert headline(content, plan)[1] in shown
    assert content.twists[plan.twist].hint in shown


def test_quitting_says_what_continue_will_bring(game):
    game.choose("Daily run")
    take_starting_pick(game)
    game.tap("escape")
    assert "damage" in game.item("Quit to title").hint
    assert game.item("Restart")  # The daily run has no new one to offer.


def test_a_pause_at_a_pick_speaks_of_no_round(game):
    match = at_a_pick(game, [])
    game.tap("escape")
    assert "same cards" in game.item("Quit to title").hint
    assert not match.mode.hints()
