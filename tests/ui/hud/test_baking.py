"""What is baked during the countdown must be done in time, and be what the fight asks for."""

import pygame
import pytest

from game.ui.gfx import lettering
from game.ui.gfx.color import WHITE
from game.ui.gfx.pen import Pen
from game.ui.hud import band, feed
from game.ui.hud.baking import STEPS_A_FRAME, bake_for_a_fight
from game.ui.scenes.battle.timing import COUNTDOWN


def test_a_countdown_bakes_the_letters_of_scores_and_news(monkeypatch):
    pen = Pen(pygame.Surface((8, 8), 0, 32), 0.77)
    assert len(list(bake_for_a_fight(pen.scale))) <= STEPS_A_FRAME * COUNTDOWN * 60
    monkeypatch.setattr(lettering, "neon", lambda *_: pytest.fail("a glyph was baked in mid-fight"))
    pen.text("1,234,567,890", (0, 0), band.SCORE_SIZE, WHITE)
    pen.text("BANK SHOT, 12 KILLS", (0, 0), feed.SCORE_SIZE, WHITE)
    pen.text("+250 Quick, shoot its back.", (0, 0), feed.TEXT_SIZE, WHITE)
