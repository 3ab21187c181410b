"""What every test gets: no window, no sound, the shipped content, and property tests that repeat exactly."""

import os

import pytest
from hypothesis import HealthCheck, settings

from game.content.loading import load_content

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

settings.register_profile(
    "quick", max_examples=60, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
# For a search with fresh examples: pytest --hypothesis-profile thorough
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=3000, derandomize=False)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def dummy_sound(monkeypatch):
    """Importing PettingZoo sets a driver of its own, which would leave every later test with no mixer."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.fixture(scope="session")
def content():
    return load_content()
