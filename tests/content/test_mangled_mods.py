"""Whatever is done to a file of a mod, it is refused with a message, or it loads and can be played."""

import re
import shutil
from random import Random

import pytest

from game.files.errors import DataError
from game.modes.setup import Seat, Setup
from game.play.match import Match
from game.storage.mods import load_mods
from tests.content.modding import SAMPLE
from tests.scenario import play

FILES = sorted(path.relative_to(SAMPLE).as_posix() for path in SAMPLE.rglob("*.toml"))
VALUES = (
    "0",
    "-1",
    "1",
    "0.001",
    "1e9",
    "nan",
    "true",
    '""',
    '"x"',
    '"gnat"',
    "[]",
    "{}",
    '["x"]',
    "[[0]]",
    "{ add = [1] }",
)
VALUE = re.compile(r'"[^"\n]*"|-?\b\d[\d.]*|\btrue\b|\[[^\[\]\n]*\]|\{[^{}\n]*\}')
TRIES = 4


def mangled(text, chance):
    lines, how = text.splitlines(keepends=True), chance.random()
    if how < 0.6:
        start, end = chance.choice([found.span() for at in range(len(text)) if (found := VALUE.match(text, at))])
        return text[:start] + chance.choice(VALUES) + text[end:]
    if how < 0.8:
        del lines[chance.randrange(len(lines))]
        return "".join(lines)
    at = chance.randrange(len(text))
    return text[:at] + chance.choice(("", " ", ",", ";", "x", "\0")) + text[at + 1 :]


@pytest.fixture(scope="module")
def mod(tmp_path_factory):
    return shutil.copytree(SAMPLE, tmp_path_factory.mktemp("mangled") / "mod")


@pytest.mark.parametrize("file", FILES)
def test_a_mangled_file_is_refused_or_plays(mod, file):
    text = (SAMPLE / file).read_text("utf-8")
    try:
        for seed in range(TRIES):
            (mod / file).write_text(mangled(text, Random(f"{file}/{seed}")), "utf-8")
            try:
                content = load_mods([mod])
            except DataError as error:
                assert mod in (error.path, *error.path.parents) and error.cause
            else:
                match = Match(content, Setup(mode="survival", blue=(Seat("fighter", "spinner"),), seed=seed))
                play(match, limit=10)
                assert match.snapshot().units
    finally:
        (mod / file).write_text(text, "utf-8")
