"""The player's progress in Tactics: the medals won, and the battle in progress."""

from contextlib import suppress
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
from game.storage import disk
from game.storage.folder import DataFolder, StoredFile

TACTICS, OTHER_TACTICS = "tactics.json", "tactics.other*.json"
VERSION = 2  # A change to the format raises this, and adds a sample to the tests.

Seats = Annotated[tuple[Seat, ...], Meta(max_length=MAX_SQUAD)]
TurnOrders = tuple[tuple[int, Order], ...]  # Each with its unit's id.


class SavedBattle(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A position, and the orders of any turns that have begun since.

    A turn's orders are saved as it starts to play, so that leaving cannot take it back. A battle of version 1 has no
    position, and so has the orders of all its turns. It stays in that form until another turn is played.
    """

    mission: str = ""  # A free battle has no mission, but has squads and an arena.
    blue: Seats = ()
    red: Seats = ()
    arena: ArenaSpec | None = None
    seed: int
    mods: tuple[str, ...] = ()
    position: Position | None = None
    turns: Annotated[tuple[TurnOrders, ...], Meta(max_length=MOST_TURNS)] = ()
    cores: tuple[int, ...] = ()  # In version 1, what the turns left of each unit.

    @property
    def turn(self) -> int:
        """The number of the turn that the player plans next."""
        return (self.position.turn if self.position else 1) + len(self.turns)


class TacticsFile(Struct, kw_only=True, forbid_unknown_fields=True):
    medals: dict[str, tuple[Medal, ...]] = {}  # By mission.
    battle: SavedBattle | None = None

    def add_medals(self, medals: dict[str, tuple[Medal, ...]]) -> None:
        for mission, won in medals.items():
            self.medals[mission] = tuple(dict.fromkeys((*self.medals.get(mission, ()), *won)))


def read_tactics(path: Path, skipped: list[DataError]) -> TacticsFile:
    """Leaves out what is damaged, and adds its errors to `skipped`. A battle is kept whole or not at all."""
    _, table = read_json(path, VERSION)
    return salvage(path, table, TacticsFile, skipped, whole=(SavedBattle,))


def tactics_to_json(file: TacticsFile) -> bytes:
    return msgspec.json.encode({"version": VERSION, **msgspec.to_builtins(file)}) + b"\n"


_FILE = StoredFile(TACTICS, read_tactics, tactics_to_json)


class TacticsSlot:
    """Loads and saves tactics.json. Medals merge with another copy's, and its battle is kept in tactics.other.json."""

    def __init__(self, folder: DataFolder) -> None:
        self.progress = TacticsFile()
        self._folder = folder
        self._our_battle: SavedBattle | None = None  # If the file later holds any other battle, another copy wrote it.
        self.refresh()
        if any(folder.path.glob(OTHER_TACTICS)):
            with suppress(OSError), disk.locked(folder.path):
                self._share_medals()

    def refresh(self) -> None:
        """Reads the file again, unless it is out of date because our last save failed."""
        if TACTICS not in self._folder.unsaved:
            saved = self._folder.load(_FILE) or TacticsFile()
            self.progress.battle = self._our_battle = saved.battle
            self.progress.add_medals(saved.medals)

    def save(self, battle: SavedBattle | None, medals: dict[str, tuple[Medal, ...]]) -> None:
        self.progress.battle = battle
        self.progress.add_medals(medals)  # If the disk fails, the next save that works will carry them.

        def write(path: Path) -> None:
            saved = self._folder.read(_FILE) or TacticsFile()
            self.progress.add_medals(saved.medals)
            written, kept = battle, None
            if saved.battle not in (None, self._our_battle, battle):  # Another copy saved this battle.
                if battle in (None, self._our_battle):
                    written = saved.battle  # We have no new turn to save, so theirs stays.
                else:
                    kept = self._folder.path_for_other(_FILE, lambda file: file.battle == self._our_battle)
            disk.write_atomically(path, tactics_to_json(TacticsFile(medals=self.progress.medals, battle=written)), kept)
            if kept:
                self._folder.tell(f"Another copy of the game saved a battle. It is kept in {kept.name}.")
            self._our_battle = battle  # Not `written`: a battle of theirs that stays must still be known as theirs.
            self._share_medals()

        self._folder.save(TACTICS, write)

    def _share_medals(self) -> None:
        """Gives the other copies' files every medal, so that renaming one to continue its battle loses none."""
        for path in list(self._folder.path.glob(OTHER_TACTICS)):
            skipped: list[DataError] = []
            with suppress(DataError):
                other = read_tactics(path, skipped)
                before = dict(other.medals)
                other.add_medals(self.progress.medals)
                if other.medals != before and not skipped:
                    disk.write_atomically(path, tactics_to_json(other))
