"""tactics.json: medals, and the battle in progress. A change to its format raises the version, and adds a sample."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from game.content.specs import ArenaSpec
from game.content.specs.missions import MAX_SQUAD, Medal
from game.content.specs.orders import Order
from game.files.reading import without_version
from game.files.schema import convert
from game.files.syntax import parse_json
from game.files.text import read_text
from game.modes.setup import Seat

VERSION = 1
MOST_TURNS = 200  # The closing boundary and a mission's limit end every battle long before this.

Squad = Annotated[tuple[Seat, ...], Meta(max_length=MAX_SQUAD)]


class SavedBattle(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """How it began and every order since, which is far smaller than its world. A change of balance can void it."""

    mission: str = ""  # If it has none, it has squads.
    blue: Squad = ()
    red: Squad = ()
    arena: ArenaSpec | None = None
    seed: int
    mods: tuple[str, ...] = ()
    turns: Annotated[tuple[tuple[tuple[int, Order], ...], ...], Meta(max_length=MOST_TURNS)]  # Each with its unit's id.
    cores: tuple[int, ...]  # What the turns left of each unit, to tell if they no longer play out the same.


class TacticsFile(Struct, kw_only=True, forbid_unknown_fields=True):
    medals: dict[str, tuple[Medal, ...]] = {}  # By mission.
    battle: SavedBattle | None = None

    def add_medals(self, medals: dict[str, tuple[Medal, ...]]) -> None:
        for mission, won in medals.items():
            self.medals[mission] = tuple(dict.fromkeys((*self.medals.get(mission, ()), *won)))


def read_tactics(path: Path) -> TacticsFile:
    return convert(path, without_version(path, parse_json(path, read_text(path)), VERSION), TacticsFile)


def tactics_to_json(file: TacticsFile) -> bytes:
    return msgspec.json.encode({"version": VERSION, **msgspec.to_builtins(file)}) + b"\n"
