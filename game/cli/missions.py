"""A mission on its own: finding the one that a word names, and the `solve` command."""

import os
import sys
from pathlib import Path

import msgspec

from game.cli.arguments import Options, UsageError, path
from game.cli.wrong_files import require_kind
from game.content.specs import Content
from game.content.specs.missions import MissionSpec
from game.content.specs.orders import Order
from game.content.tables import Tables
from game.files.errors import escaped, unknown
from game.files.schema import spelled
from game.play.solver import Line, solve
from game.storage.mods import lay_all, load_mission


def mission_file(text: str, content: Content) -> Path | None:
    """Returns the file that a word names, or None if it is meant as the name of a mission."""
    named_as_file = "/" in text or os.sep in text or text.lower().endswith(".toml")
    unnamed_file = os.path.isfile(text) and not spelled(text, content.missions)  # noqa: PTH113
    return path(text) if named_as_file or unnamed_file else None


def find_mission(flag: str, text: str, tables: Tables, content: Content) -> MissionSpec:
    if file := mission_file(text, content):
        require_kind("mission", file, flag)
        return load_mission(file, tables)
    if name := spelled(text, content.missions) or spelled(text.lstrip("0123456789-"), content.missions):
        return content.missions[name]
    raise UsageError(f"{flag}: {unknown('mission', text, content.missions)}")


def solution_of(options: Options) -> str:
    """Returns a `solution` to paste into the mission's file. The progress goes to standard error."""
    tables, content = lay_all(options.mod or ())
    mission = find_mission("solve", options.mission or "", tables, content)
    line = solve(content, mission, options.seed or 0, _report)
    if line is None:
        raise UsageError(f'solve: found no way to win "{mission.title}"; try another --seed, or make it easier')
    turns = (f"  [{', '.join(map(_inline, orders))}]," for orders in line.turns)
    return "\n".join([escaped(f"# It {verdict_on(line, mission)}."), "solution = [", *turns, "]"])


def verdict_on(line: Line, mission: MissionSpec) -> str:
    """Such as "wins in 3 turns, with every medal"."""
    turns = f"{len(line.turns)} turn{'s' * (len(line.turns) != 1)}"
    if not line.medals:
        return f"loses in {turns}" if line.match.outcome else f"has not won after {turns}"
    missed = " or ".join(f"the {medal}" for medal in mission.medals if medal not in line.medals)
    return f"wins in {turns}, " + (f"without the medal for {missed}" if missed else "with every medal")


def _inline(order: Order) -> str:
    import tomlkit  # It is slow to import, and every command loads this module.

    table = tomlkit.inline_table()
    table.update({key: value for key, value in msgspec.to_builtins(order).items() if value is not None})
    return table.as_string()


def _report(text: str) -> None:
    if sys.stderr:
        print(text, file=sys.stderr, flush=True)
