"""tactics.json: medals, and the battle in progress. A change to its format raises the version, and adds a sample."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from game.content.specs import ArenaSpec
from game.content.specs.missions import MAX_SQUAD, Medal
from game.content.specs.orders import Order
from game.files.errors import DataError
from game.files.reading import read_json
from game.files.schema import salvage
from game.modes.setup import Seat
from game.modes.tactics.position import MOST_TURNS, Position

VERSION = 2

Squad = Annotated[tuple[Seat, ...], Meta(max_length=MAX_SQUAD)]
TurnOrders = tuple[tuple[int, Order], ...]  # Each with its unit's id.


class SavedBattle(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A position, and the orders of any turns that have begun since.

    A turn's orders are saved as it starts to play, so that leaving cannot take it back. A battle of version 1 has no
    position, and so has the orders of all its turns. It stays in that form until another turn is played.
    """

    mission: str = ""  # If it has none, it has squads.
    blue: Squad = ()
    red: Squad = ()
    arena: ArenaSpec | None = None
    seed: int
    mods: tuple[str, ...] = ()
    position: Position | None = None
    turns: Annotated[tuple[TurnOrders, ...], Meta(max_length=MOST_TURNS)] = ()
    cores: tuple[int, ...] = ()  # In version 1, what the turns left of each unit.

    @property
    def turn(self) -> int:
        """The one that is next to plan."""
        return (self.position.turn if self.position else 1) + len(self.turns)


class TacticsFile(Struct, kw_only=True, forbid_unknown_fields=True):
    medals: dict[str, tuple[Medal, ...]] = {}  # By mission.
    battle: SavedBattle | None = None

    def add_medals(self, medals: dict[str, tuple[Medal, ...]]) -> None:
        for mission, won in medals.items():
            self.medals[mission] = tuple(dict.fromkeys((*self.medals.get(mission, ()), *won)))


def read_tactics(path: Path, skipped: list[DataError]) -> TacticsFile:
    """Given a list for `skipped`, it leaves out only what is damaged. A battle is kept whole or not at all."""
    _, table = read_json(path, VERSION)
    return salvage(path, table, TacticsFile, skipped, whole=(SavedBattle,))


def tactics_to_json(file: TacticsFile) -> bytes:
    return msgspec.json.encode({"version": VERSION, **msgspec.to_builtins(file)}) + b"\n"
