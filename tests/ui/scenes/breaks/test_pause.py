import pytest
from msgspec.structs import replace

from game.content.constants import ticks
from game.sim.events import Announced
from game.ui.scenes.breaks import pause
from tests.ui.driver import clear_round, destroy


@pytest.fixture
def builds_drawn(monkeypatch):
    """The titles in each build that the pause screen draws, and whether it is on the left."""
    drawn = []

    def record(_canvas, content, build, rect):
        drawn.append(([content.upgrades[name].title.upper() for name in build], rect.left < 800))

    monkeypatch.setattr(pause, "draw_build", record)
    return drawn


def test_survival_s_pause_screen_shows_the_gifts_so_far(launch, content, builds_drawn):
    game = launch(replace(content, survival=replace(content.survival, upgrade_every=1)))
    battle = game.fly(red="", mode="survival")
    for _ in range(ticks(60)):
        destroy(battle, lambda unit: unit.team == "red")
        events = battle.match.tick()
        if battle.match.round > 1:
            break
    [gift] = [event for event in events if isinstance(event, Announced)]
    game.tap("escape")
    game.app.draw()
    assert builds_drawn == [([gift.title], True)]


def test_a_pick_shows_at_once_and_under_its_own_player(launch, short, builds_drawn):
    game = launch(short)
    clear_round(game, game.fly("fighter:p2,bulwark:p1", "", mode="tournament"))
    picked = game.scene.menu.focus.label.upper()
    game.tap("enter")
    game.wait(0.6)
    game.tap("escape")
    game.app.draw()
    assert builds_drawn == [([picked], True)]
