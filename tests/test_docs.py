import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from docs.tables import PLACE, tables, with_current_tables
from game.cli.arguments import parse
from game.cli.lineup import window_setup
from game.content.loading import load_content
from game.modes.rounds.plans import draw_plans
from game.modes.rounds.script import roster
from game.storage.settings import ACTIONS, TACTICS_ACTIONS, Settings
from tests import scenario

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def read(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_names_only_source_files_that_exist(page):
    text = page.read_text(encoding="utf-8")
    paths = re.findall(r"`((?:game|tests|assets)/[\w/.]*|\w+/[\w/]+\.py)`", text)
    assert [path for path in paths if not any((top / path).exists() for top in (ROOT, ROOT / "game"))] == []


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_tables_from_the_assets_are_all_shown_and_current():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert {place[2] for place in PLACE.finditer(manual)} == set(tables(load_content()))
    assert with_current_tables(manual) == manual, "Run: python -m docs.tables"


def test_the_command_line_s_page_names_every_hull_and_pilot():
    content = load_content()
    names = [*content.pilots, *(name for name, unit in content.units.items() if unit.role.playable)]
    assert [name for name in names if f"`{name}`" not in read("command-line.md")] == []


def test_the_page_of_files_names_every_setting_and_action():
    names = [*Settings.__struct_fields__, *TACTICS_ACTIONS, *ACTIONS["turn"], *ACTIONS["mouse"]]
    assert [name for name in names if not re.search(rf"`\[?{name}\]?`", read("files.md"))] == []


@pytest.fixture(scope="module")
def with_tortoise(tmp_path_factory):
    """The content of a copy of the assets, to which the walk-through's blocks are added."""
    clone = tmp_path_factory.mktemp("clone")
    shutil.copytree(ROOT / "assets", clone / "assets", ignore=shutil.ignore_patterns("sound"))
    for name, block in re.findall(r"```toml\n# (\S+)\n(.*?)```", read("contributing.md"), re.DOTALL):
        text = (clone / name).read_text(encoding="utf-8")
        if block.splitlines()[0] not in text:  # A reader who followed the walk-through has the entry already.
            (clone / name).write_text(f"{text}\n{block}", encoding="utf-8")
    return load_content(clone / "assets")


def test_the_walk_through_s_own_tests_pass(with_tortoise, monkeypatch):
    monkeypatch.setattr(scenario, "shipped", lambda: with_tortoise)
    (source,) = re.findall(r"```python\n(.*?)```", read("contributing.md"), re.DOTALL)
    names = {}
    exec(source, names)
    tests = [test for name, test in names.items() if name.startswith("test_")]
    assert tests
    for test in tests:
        for case in test.pytestmark[0].args[1] if hasattr(test, "pytestmark") else [()]:
            test(*case)


def test_the_walk_through_s_enemy_can_be_fought_and_comes_in_the_tournament(with_tortoise):
    (call,) = re.findall(r"^python main.py (.*)", read("contributing.md"), re.MULTILINE)
    assert [seat.hull for seat in window_setup(parse(shlex.split(call)), with_tortoise).red] == ["tortoise"]
    plans = (plan for seed in range(40) for plan in draw_plans(with_tortoise, seed, 2, 3))
    assert any(roster(with_tortoise, plan).get("tortoise") for plan in plans)
    assert "| Tortoise |" in tables(with_tortoise)["enemies"]


def test_the_readme_s_example_runs():
    assert doctest.testfile(str(ROOT / "README.md"), module_relative=False, encoding="utf-8") == (0, 2)
