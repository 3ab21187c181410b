from types import SimpleNamespace

import pytest

from game.net import discovery
from game.ui.scenes.lobby import hosting
from tests.modes.rounds.staging import brief
from tests.net.rig import LOOPBACK
from tests.ui.driver import Driver


@pytest.fixture(autouse=True)
def nearby(monkeypatch):
    """Keeps the game off the real network. It hosts on loopback, and games are announced only in this list."""
    games = []

    def announce(host, invite, addresses):
        games.append(game := discovery.FoundGame(host, invite._replace(secret=b"")))
        return SimpleNamespace(close=lambda: games.remove(game))

    monkeypatch.setattr(discovery, "Announcement", announce)
    monkeypatch.setattr(discovery, "Finder", lambda: SimpleNamespace(games=games, close=lambda: None))
    monkeypatch.setattr(hosting, "EVERY_ADDRESS", LOOPBACK)
    monkeypatch.setattr(hosting, "DEFAULT_PORT", 0)
    monkeypatch.setattr(hosting, "own_addresses", lambda: [LOOPBACK])
    return games


@pytest.fixture
def launch(content, tmp_path):
    """Each call starts the game anew on the same data folder."""
    drivers = []

    def start(content=content, **options):
        drivers.append(Driver(content, tmp_path / "data", **options))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.app.close()


@pytest.fixture
def game(launch):
    return launch()


@pytest.fixture
def short(content):
    """A Tournament of five rounds with one enemy in each: a boss in the fourth."""
    return brief(content, rounds=5)
