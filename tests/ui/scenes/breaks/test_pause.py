import pytest

from game.ui.scenes.breaks import pause
from tests.ui.driver import clear_round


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
    assert [[short.upgrades[name].title.upper() for name in build] for build in builds] == [[picked]]
    assert [panel.player for panel in game.scene._builds] == [1]  # Player 1 picks first, from the second seat.
