"""The files in samples/version-1, and what they mean. Every later release must open them whole."""

import shutil
from pathlib import Path

from game.content.specs import ArenaSpec, SpawnSpec, WallSpec
from game.modes.setup import Entrant, Prize, Run, Scorecard
from game.storage.profile import Profile, Score
from game.storage.settings import Controls, Settings

FOLDER = Path(__file__).with_name("samples") / "version-1"
ARENA_TEXT = (FOLDER / "arenas/yard.toml").read_text("utf-8")
SETTINGS_TEXT = (FOLDER / "settings.toml").read_text("utf-8")

ARENA = ArenaSpec(
    name="yard",
    title="Café Yard",
    blurb="One mirror, and a bar that turns.",
    blue=(SpawnSpec(at=(160, 390)),),
    red=(SpawnSpec(at=(1360, 390), angle=180),),
    pickups=((760, 120),),
    walls=(
        WallSpec(center=(500, 390), size=(24, 220), angle=22.5, kind="mirror"),
        WallSpec(center=(1000, 390), size=(200, 16), spin=-20),
    ),
)
SETTINGS = Settings(
    music_volume=0.25,
    effects_volume=0.5,
    full_screen=True,
    vsync=True,
    frame_cap=144,
    quality="low",
    shake=0,
    reduced_flashing=True,
    palette="tritanopia",
    aim_line=False,
    kill_cam=False,
    game_speed=0.75,
    solo=Controls(scheme="twin_stick", auto_fire=True, keys={"twin_stick": {"dash": ["space", "left shift"]}}),
    p1=Controls(auto_fire=True),
    p2=Controls(keys={"turn": {"fire": ["/"]}}),
)
PROFILE = Profile(
    old_scores={
        "tournament": {"hard": [Score(points=48200, round=9, seed=71)]},
        "survival": {"easy": [Score(points=9100, round=6, slowed=True, seed=5, players=2)]},
    },
    unlocked=["gunship"],
    school_offered=True,
)
RUN = Run(
    seed=71,
    difficulty="normal",
    entrants=[Entrant(hull="fighter", pilot="p1", cards=["pierce"], core=0.5, prizes=(Prize(),))],
    lives=2,
    cleared=2,
    choosing=True,
    record=Scorecard(score=3100, kills=14, shots=210, hits=66, ticks=5400, chain=7, bonuses={"BANK SHOT": 3}),
)

# What editors and people do to a file, without changing what it says.
SAVED_AS = {
    "as it is": str.encode,
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16 with a mark": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian with a mark": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "UTF-16 big-endian with no mark": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows ANSI": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no-break spaces": lambda text: text.replace(" = ", "\xa0=\xa0").encode(),
    "capitals": lambda text: "".join(
        line if line.startswith(("title", "blurb")) else line.upper() for line in text.splitlines(keepends=True)
    ).encode(),
    "full-width letters": lambda text: text.replace('or"', '\uff4f\uff52"').replace('low"', 'lo\uff57"').encode(),
    "hyphens": lambda text: text.replace("_", "-").encode(),
    "5.0 for 5": lambda text: text.replace("= 144", "= 144.0").replace("version = 1", "version = 1.0").encode(),
    "5 for 5.0": lambda text: text.replace("= 0.0", "= 0").encode(),
}


def copy_to(folder):
    return shutil.copytree(FOLDER, folder, dirs_exist_ok=True)
