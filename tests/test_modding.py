"""docs/modding.md: its example is played by its own commands, and it names every key."""

import json
import re
import shlex
from pathlib import Path

import pytest
from msgspec import inspect

from game.cli import main
from game.cli.arguments import parse
from game.cli.lineup import window_setup
from game.content.checks.reserved import NEEDED
from game.content.layout import NAMED, WHOLE
from game.content.mods.folder import Manifest
from game.content.specs import ArenaSpec
from game.content.specs.missions import MissionSpec
from game.files.schema import KeyGroup
from game.modes.rounds.plans import draw_plans
from game.modes.rounds.script import roster
from game.play.match import Match
from game.sim.command import Command
from game.sim.events import Fired
from game.storage.mods import load_mods
from tests.content.modding import write_mod
from tests.scenario import only

GUIDE = (Path(__file__).parent.parent / "docs" / "modding.md").read_text(encoding="utf-8")
CALLS = [shlex.split(line) for line in re.findall(r"^drone-tournament (.*)", GUIDE, re.MULTILINE)]


@pytest.fixture
def jousters(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_mod(Path("jousters"), dict(re.findall(r"```toml\n# (\S+)\n(.*?)```", GUIDE, re.DOTALL)))


def test_check_lists_what_the_example_does(jousters, capsys):
    assert main(CALLS[0]) == 0
    assert "units: adds jouster; changes fighter\n" in capsys.readouterr().out


def test_the_example_s_enemy_card_and_round_open_by_the_guide_s_commands(jousters):
    content = load_mods([jousters])
    duel, card, run = (Match(content, window_setup(parse(call), content)) for call in CALLS[1:4])
    assert (duel.world.arena.title, run.round) == ("Tiltyard", 2)
    fired = only(Fired, card.tick({1: Command(fire=True)}))
    assert sum(event.unit == card.world.units[0].id for event in fired) == 3
    plans = [plan for seed in range(40) for plan in draw_plans(content, seed, 2, 3)]
    assert "tiltyard" in {plan.arena for plan in plans}
    assert {plan.encounter for plan in plans} == {"joust"}
    assert roster(content, plans[0])["jouster"]


def test_the_example_plays_the_same_in_worker_processes(jousters, capsys):
    reports = []
    for jobs in ("1", "2"):
        assert main([*CALLS[4], "--blue", "fighter:idle", "--matches", "2", "--json", "--jobs", jobs]) == 0
        reports.append(json.loads(capsys.readouterr().out)["results"])
    assert reports[0] == reports[1]
    assert {row["winner"] for row in reports[0]} == {"red"}


def types_in(kind, found):
    """Every type that can be reached from this one."""
    if id(kind) not in found:
        found[id(kind)] = kind
        for key in kind.__struct_fields__:
            value = getattr(kind, key)
            for inner in value if isinstance(value, tuple) else [value]:
                if isinstance(inner, inspect.Type | inspect.Field):
                    types_in(inner, found)
    return found.values()


def moddable_types():
    files = [kind for name, kind in (NAMED | WHOLE).items() if name != "challenges"]
    roots = inspect.multi_type_info([*files, ArenaSpec, MissionSpec, Manifest])
    return types_in(inspect.TupleType(roots), {})


def test_the_guide_has_every_key_of_each_table_under_one_heading():
    sections = [set(re.findall(r"`([^`\n]+)`", text)) for text in re.split(r"\n## ", GUIDE)]
    missing = {}
    for table in (kind for kind in moddable_types() if isinstance(kind, inspect.StructType)):
        fields = [field for field in table.fields if not isinstance(field.default, KeyGroup)]
        keys = {field.encode_name for field in fields} - {"name", "elite"} | {table.tag, table.tag_field} - {None}
        if lacking := min((keys - section for section in sections), key=len):
            missing[table.cls.__name__] = lacking
    assert missing == {}


def test_the_guide_has_every_file_every_choice_and_every_name_that_must_stay():
    words = [value for kind in moddable_types() if isinstance(kind, inspect.LiteralType) for value in kind.values]
    words += [f"{kind}.toml" for kind in NAMED | WHOLE] + [name for names in NEEDED.values() for name in names]
    assert [word for word in words if f"`{word}`" not in GUIDE] == []
