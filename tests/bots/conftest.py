from textwrap import dedent

import pytest

from game.bots.hosting.process import end_processes


@pytest.fixture(scope="session")
def bot_file(tmp_path_factory):
    """Every test writes to this one file, so that one process serves them all."""
    yield tmp_path_factory.mktemp("bots") / "mine.py"
    end_processes()


@pytest.fixture
def bot(bot_file):
    """Writes a bot, and returns the name of its pilot. The given source starts at line 2."""

    def write(source):
        bot_file.write_text("from game.bots import *\n" + dedent(source).lstrip("\n"), encoding="utf-8")
        return str(bot_file)

    return write
