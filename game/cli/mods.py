"""Mods on the command line: which ones the window starts with, and `check DIR`."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from game.cli.arguments import Options
from game.cli.lineup import default_data_dir
from game.content.loading import load_content
from game.content.mod_folder import UNREAD
from game.content.tables import Tables, shipped_tables
from game.files.errors import DataError, escaped
from game.storage.mods import ModList, lay_on
from game.storage.settings_file import SETTINGS, read_settings, to_settings

MOST_NAMED = 8  # `check` lists this many names in a line, and counts the rest.


def window_mods(options: Options) -> ModList:
    """Loads the window's mods. A broken mod of the data folder is left out, but one named by `--mod` raises."""
    folder = options.data_dir or default_data_dir()
    mods = ModList(load_content(), folder, options.mod or ())
    switched_on: Sequence[str] = ()
    with suppress(DataError):  # The store tells of damaged settings.
        switched_on = to_settings(read_settings(folder / SETTINGS).values).mods
    mods.load(() if options.no_mods else switched_on)
    for given in mods.given:
        if given in mods.faults:
            raise mods.faults[given]
    return mods


def check_mod(folder: Path, beneath: Sequence[Path]) -> str:
    """Checks a mod, and lists what it does. The list shows up a misspelt name, which adds an entry with no error."""
    before = shipped_tables()
    for other in beneath:
        before, _ = lay_on(before, other)
    after, _ = lay_on(before, folder)
    lines = [f'{folder}: "{after.mods[-1].title}" is a valid mod']
    for kind in after.definitions:
        changes = [f"{verb} {_listed(names)}" for verb, names in _changes(kind, before, after).items() if names]
        if changes:
            lines.append(f"  {kind}: {'; '.join(changes)}")
    lines += [f"  {name}: ignored, since a mod cannot change it" for name in UNREAD if (folder / name).exists()]
    return "\n".join(map(escaped, lines))


def _changes(kind: str, before: Tables, after: Tables) -> dict[str, list[str]]:
    old, new = before.named(kind), after.named(kind)
    return {
        "adds": [name for name in new if name not in old],
        "changes": [name or "the file" for name in new if name in old and new[name] != old[name]],
        "removes": [name for name in old if name not in new],
    }


def _listed(names: list[str]) -> str:
    more = len(names) - MOST_NAMED
    return ", ".join(names[:MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
