"""The cache of the shipped content must never be older than its sources, and never stop a launch."""

import os
import sys

import pytest

from game.content.cache import cached
from game.content.loading import content_of, load_content
from game.content.tables import shipped_tables


@pytest.fixture(autouse=True)
def compiled_files_are_written(monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)


@pytest.fixture
def load(tmp_path):
    """Loads through a cache a stand-in for the content, which is the number of times that it has been made."""
    (tmp_path / "arenas").mkdir()
    (tmp_path / "arenas/pit.toml").write_text("a = 1")
    times = iter(range(1, 10))
    return lambda file="cache": cached(lambda: next(times), [tmp_path], tmp_path / file)


def test_the_cached_content_is_the_content(tmp_path):
    cached(load_content, [], tmp_path / "cache")
    assert cached(pytest.fail, [], tmp_path / "cache") == content_of(shipped_tables())


@pytest.mark.parametrize("name", ["arenas/pit.toml", "arenas/new.TOML", "reader.py"])
def test_a_changed_or_new_source_is_read_again(load, tmp_path, name):
    assert (load(), load()) == (1, 1)
    (tmp_path / name).write_text("a = 22")
    assert (load(), load()) == (2, 2)


def test_an_edit_that_keeps_a_file_s_size_and_time_is_noticed(load, tmp_path):
    source = tmp_path / "arenas/pit.toml"
    load()
    before = source.stat()
    source.write_text("a = 2")
    os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert load() == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Making a link needs a privilege there.")
def test_an_editor_s_lock_on_a_source_stops_no_launch(load, tmp_path):
    (tmp_path / "arenas/.#pit.toml").symlink_to("nowhere")
    assert (load(), load()) == (1, 1)


@pytest.mark.parametrize("ending", [b"", b"\x07."], ids=["cut short", "a sound pickle of another number"])
def test_a_damaged_cache_is_made_again(load, tmp_path, ending):
    load()
    (tmp_path / "cache").write_bytes((tmp_path / "cache").read_bytes()[:-2] + ending)
    assert (load(), load()) == (2, 2)


def test_a_cache_that_cannot_be_written_is_done_without(load):
    assert (load("arenas/pit.toml/cache"), load("arenas/pit.toml/cache")) == (1, 2)


def test_nothing_is_written_where_python_may_write_no_compiled_files(load, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    load()
    assert not (tmp_path / "cache").exists()
