import pytest

from tests.modes.rounds.staging import brief
from tests.ui.driver import Driver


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
