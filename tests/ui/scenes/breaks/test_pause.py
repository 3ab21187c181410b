import pytest

from game.ui.scenes.breaks import pause
from tests.ui.driver import clear_round


@pytest.fixture
def builds_drawn(monkeypatch):
    """The titles in each build that the pause screen draws, and whether it is on the left."""
    drawn = []

    def record(_canvas, content, build, rect):
        drawn.append(([content.upgrades[name].title.upper() for name in build], rect.left < 800))

    monkeypatch.setattr(pause, "draw_build", record)
    return drawn


@pytest.mark.parametrize("mode", ["tournament", "survival"])
def test_a_pick_shows_at_once_and_under_its_own_player(launch, short, builds_drawn, mode):
    game = launch(short)
    clear_round(game, game.fly("fighter:p2,bulwark:p1", "", mode=mode))
    picked = game.scene.menu.focus.label.upper()
    game.tap("enter")
    game.wait(0.6)
    game.tap("escape")
    game.app.draw()
    assert builds_drawn == [([picked], True)]
