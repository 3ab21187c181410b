"""Finds the example bots, and the player's own in the data folder. Nothing here runs one."""

from pathlib import Path

from game.files.assets import ASSETS

EXAMPLES = ASSETS / "bots"
STARTER = "hunter"
BOTS = "bots"  # In the data folder.


def bot_files(folder: Path) -> list[Path]:
    """Lists the bots in a folder. A name that starts with a dot or an underscore is an editor's file or a helper."""
    try:
        files = [file for file in folder.iterdir() if file.suffix.lower() == ".py" and file.name[0] not in "._"]
        return sorted(filter(Path.is_file, files), key=lambda file: (file.name.casefold(), file.name))
    except OSError:
        return []
