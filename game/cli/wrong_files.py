"""What a command says to a file that is meant for another. Reading it anyway would blame one of its keys."""

import os
from pathlib import Path

from game.cli.arguments import UsageError
from game.storage.file_kinds import FileKind, kind_of

_WHAT_IT_IS: dict[FileKind, str] = {
    "mod": "a mod; to play with it, use --mod",
    "replay": "a replay; to watch it, use the replay command",
    "mission": "a mission; to play it, use --mission",
    "arena": "an arena, with no briefing, objective or par; to play in it, use --arena",
    "mod's file": "one file of a mod; to play with it, give its folder to --mod",
}


def require_kind(wanted: FileKind, file: Path, asker: str) -> None:
    """Raises UsageError for a file that is plainly of another kind. `asker` is the command or the option."""
    if os.path.isfile(file) and (kind := kind_of(file)) and kind != wanted:  # noqa: PTH113 (Path.is_file can raise)
        raise UsageError(f"{asker}: {file} is {_WHAT_IT_IS[kind]}")
