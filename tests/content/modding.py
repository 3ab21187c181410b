"""Mods for tests."""

from pathlib import Path

from game.content.specs.content import ModStamp

SAMPLE = Path(__file__).parent / "samples" / "version-1"


def stamps(*names):
    return tuple(ModStamp(name, "", "") for name in names)


def write_mod(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder
