import pytest

from tests.net.rig import Rig


@pytest.fixture
def rig(content):
    made = Rig(content)
    yield made
    made.close()


@pytest.fixture
def served(content):
    """A host that has no seat of its own."""
    made = Rig(content, name=None, seats=(1, 2))
    yield made
    made.close()
