"""The file of a run in progress. A change to its format raises the version, and adds a migration and a sample."""

import re
from pathlib import Path

import msgspec
from msgspec import Struct

from game.files.errors import DataError
from game.files.reading import version_of, without_version
from game.files.salvage import salvage
from game.files.syntax import parse_json
from game.files.text import read_text
from game.modes.setup import Prize, Route, Run

VERSION = 2
LEAST_CORE_IN_1 = 0.5  # Version 1 began no round with less, whatever the file said.

# The keys whose defaults would make it another run. An unknown key, whose fault is that of `run`, may be one of them.
_ESSENTIAL = re.compile(r"run(\.(cleared|choosing|tier|day|mods.*|entrants\[\d+\](\.hull|\.pilot)?))?")


class SavedRun(Struct, kw_only=True, forbid_unknown_fields=True):
    run: Run
    slowed: bool = False


def read_run(path: Path, faults: list[DataError]) -> SavedRun:
    """A bad part that the run can go on without, such as a card or a tally, is left out and added to `faults`."""
    table = parse_json(path, read_text(path))
    saved = salvage(path, without_version(path, table, VERSION), SavedRun, faults, whole=(Route, Prize))
    for fault in faults:
        if _ESSENTIAL.fullmatch(fault.where):
            raise fault
    if version_of(path, table) == 1:
        _migrate_from_1(saved.run)
    return saved


def run_to_json(saved: SavedRun) -> bytes:
    return msgspec.json.format(msgspec.json.encode({"version": VERSION, **msgspec.to_builtins(saved)})) + b"\n"


def _migrate_from_1(run: Run) -> None:
    """Version 2 only adds keys. In version 1, `choosing` meant that every seat was owed one card."""
    for entrant in run.entrants:
        entrant.core = max(entrant.core, LEAST_CORE_IN_1)
        entrant.prizes = (Prize(),) if run.choosing else ()
