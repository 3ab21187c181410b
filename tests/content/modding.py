"""Mods for tests."""

from pathlib import Path

SAMPLE = Path(__file__).parent / "samples" / "version-1"


def write_mod(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder
