"""Whatever happens to a file, reading it gives a result or a clear message."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.files.errors import DataError
from game.storage.arenas import load_arena
from game.storage.store import Store
from tests.storage.sampled import FOLDER

ODD_VALUES = [
    *(b"nan", b"-inf", b"1e999", b"-1", b"0", b"2.5", b"2000", b"9" * 30, b"true", b"null", b"1979-05-27"),
    *(b"[]", b"{}", b"[[]]", b"[{}]", b'""', b'"\\u0000"', b'"\\ud800"', b'"\\u001b[2J"', b'"' + b"x" * 300 + b'"'),
]
SPLINTERS = [b"", b"\n", b'"', b"'''", b'"""', b"\\", b"[", b"]", b"{", b"}", b",", b"=", b".", b"#", b"\xff\xfe"]


@st.composite
def mangled(draw, name):
    """Swapping a value keeps the syntax and so reaches the schema; splicing bytes breaks it."""
    data = (FOLDER / name).read_bytes()
    for _ in range(draw(st.integers(1, 3))):
        values = [found.span() for found in re.finditer(rb'"[^"]*"|-?\b[\d.]+|true|false|\[[^\[\]]*\]', data)]
        if values and draw(st.integers(0, 2)):
            (start, end), patch = draw(st.sampled_from(values)), draw(st.sampled_from(ODD_VALUES))
        else:
            start = draw(st.integers(0, len(data)))
            end, patch = start + draw(st.sampled_from([0, 1, 9, 999])), draw(st.sampled_from(SPLINTERS) | st.binary())
        data = data[:start] + patch + data[end:]
    return data


@pytest.fixture(autouse=True)
def no_wait_for_the_disk(monkeypatch):
    """These tests save some two hundred times, and none is about a power cut."""
    monkeypatch.setattr("os.fsync", lambda descriptor: None)


def assert_plain(message, name):
    assert name in message
    assert message.isprintable()
    assert len(message) < 500


@given(mangled("arenas/yard.toml"))
def test_an_arena_loads_or_is_refused(data):
    with TemporaryDirectory() as folder:
        path = Path(folder, "yard.toml")
        path.write_bytes(data)
        try:
            arena = load_arena(path)
        except DataError as error:
            assert_plain(str(error), "yard.toml")
        else:
            assert arena.name == "yard"
            assert not re.search(r"[\x00-\x1f]", arena.title + arena.blurb)


@pytest.mark.parametrize("name", ["settings.toml", "profile.json", "run.json"])
@given(draws=st.data())
def test_the_game_starts_and_the_next_save_is_sound(name, draws):
    data = draws.draw(mangled(name))
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(data)
        store = Store(Path(folder))
        notices = store.take_notices()
        for notice in notices:
            assert_plain(notice, name)
        store.save_settings() if name == "settings.toml" else store.mark_school_offered()
        again = Store(Path(folder))
        assert (again.settings, again.tournament.run) == (store.settings, store.tournament.run)
        if notices:
            assert data in [kept.read_bytes() for kept in Path(folder).glob(f"{path.stem}*")]
