"""Tells what kind of file a player has handed over, so that it is opened as that, or refused in plain words."""

import os
from pathlib import Path
from typing import Literal

from game.content.layout import ARENAS, MISSIONS
from game.content.mods.archive import is_zip
from game.content.mods.folder import folder_for, is_mod_file
from game.storage.replays.layout import SUFFIX
from game.storage.replays.reading import is_replay

FileKind = Literal["mod", "replay", "mission", "arena", "mod's file"]


def kind_of(path: Path) -> FileKind | None:
    """Goes by a file's name and its keys, and does not check it. An arena or a mission that is not TOML has no kind."""
    if os.path.isdir(path) or is_zip(path):  # noqa: PTH112 (Path.is_dir can raise)
        return "mod"
    if path.suffix.lower() == SUFFIX or is_replay(path):
        return "replay"
    folder = folder_for(path)
    if folder == MISSIONS:
        return "mission"
    if folder == ARENAS:
        return "arena"
    return "mod's file" if is_mod_file(path) else None
