"""Mods for tests."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from game.content.specs.content import ModStamp

SAMPLE = Path(__file__).parent / "samples" / "version-1"
NEWCOMER = """
[tock]
title = "Tock"
emblem = "unknown"
hull = "fighter"
family = "dash"
habit = { kind = "orbit", way = "right" }
scouting = "Only goes clockwise."
lines = { entrance = ["Tick."], turn = ["Tock."], won = ["Time."], lost = ["Stopped."], back = ["Again."] }
"""
MISSION = """title = "Point blank"
briefing = "It is close."
objective = "Destroy it"
par = 2
limit = 2
blue = [{ hull = "fighter", at = [300, 390] }]
red = [{ hull = "gnat", at = [500, 390], core = 5 }]
"""


def stamps(*names):
    return tuple(ModStamp(name, "", "") for name in names)


def write_mod(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def write_zip(path, files):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path
