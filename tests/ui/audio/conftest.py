import pygame
import pytest

from game.ui.audio.player import open_mixer


@pytest.fixture
def mixer():
    assert open_mixer()
    yield
    pygame.mixer.quit()
