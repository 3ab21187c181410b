"""Writes a replay as it is played. A chunk is packed a little at a time while the next one fills."""

import gc
import math
import time
from collections import deque
from collections.abc import Iterator, Sequence
from enum import IntEnum

import msgspec
from msgspec.structs import replace

from game import __version__
from game.content.loading import load_content
from game.content.specs import Content
from game.files.output import Output
from game.sim.events import Destroyed, DuelStarted, Ended, RoundStarted, Turn
from game.storage.replays.art import pack_art
from game.storage.replays.coder import COLUMNS, encode
from game.storage.replays.layout import (
    CHUNK_FRAMES,
    MAGIC,
    MOST_ART_BYTES,
    MOST_CHUNKS,
    Build,
    ChunkSummary,
    Header,
    TimelineMark,
    block,
    opening,
)
from game.view.views import Snapshot, UnitView

PACKING_TIME = 0.0003  # Seconds of a frame, after which no further step of packing is begun.
HURRY = 5  # Once packing is late its time grows, by so many times that for each half of a chunk that waits.


class Merit(IntEnum):
    """Why a player would want a replay kept."""

    NONE = 0
    WATCHED_WIN = 1  # Nobody flew, and blue won.
    WIN = 2
    BEST_SCORE = 3


class ReplayFile(Output):
    """A file that a replay is written to."""

    kind = "replay"

    @property
    def used(self) -> bool:
        return bool(self._file or self.fault)

    def is_own_kind(self, start: bytes) -> bool:
        return start.startswith(MAGIC)

    def write(self, data: bytes) -> None:
        self._append(data)

    def earn(self, merit: Merit) -> None:
        """Notes how well the match went. Only a replay that could be cleared away has a use for that."""


class Recorder:
    """Takes a match's snapshots, and writes them to one or more files."""

    def __init__(self, files: Sequence[ReplayFile], mode: str, seed: int, content: Content | None = None) -> None:
        """`content` is what the match is played with, if that is not the shipped content."""
        content = content or load_content()
        self.files = files
        self.died = False  # A player was destroyed.
        self._frames: list[Snapshot] = []
        self._summary = ChunkSummary()
        self._count = 0
        self._latest: Snapshot | None = None
        self._builds: tuple[Build, ...] = ()
        self._packing: deque[Iterator[None]] = deque()  # The steps that are left of each full chunk, oldest first.
        self._closed = False
        self._in_turns = False
        art = pack_art(content)
        header = Header(__version__, mode, seed, int(time.time()), COLUMNS, content.mods)
        header = replace(header, art=art) if len(art) <= MOST_ART_BYTES else header
        # This is held back until the match has started, so that a false start makes no file and replaces none.
        self._opening = opening(header)

    def add(self, snapshot: Snapshot, builds: tuple[Build, ...] = ()) -> None:
        """Records a tick, with the cards of each seat. Call this once for each tick, in order."""
        if self._closed:
            return
        self._note(snapshot, builds)
        self._frames.append(snapshot)
        self._count += 1
        self._latest = snapshot
        # The first tick only lays the round out for the countdown, unless a forfeit ends the match there.
        if self._opening and (self._count > 1 or self._summary.ended is not None):
            self._write(self._opening)
            self._opening = b""
        self._pack_a_little(busy=bool(snapshot.beams))
        # This keeps the collector's worst pause under 1 ms in a late round; without it, pauses reach 7 to 18 ms.
        # Python collects when it has made more objects than it has freed, and freeing the last chunk hides the new
        # frames from that count until they are all scanned at once.
        gc.collect(1)
        if self._count == MOST_CHUNKS * CHUNK_FRAMES:  # A longer file could not be opened.
            self.close()
        elif len(self._frames) == CHUNK_FRAMES:
            self._begin_packing()

    def earn(self, merit: Merit) -> None:
        for file in self.files:
            file.earn(merit)

    def close(self) -> None:
        if self._closed:
            return
        self._closed = self._summary.last = True
        if self._opening:
            return
        self._begin_packing()
        self._pack_until(math.inf)
        for file in self.files:
            file.close()

    def _note(self, snapshot: Snapshot, builds: tuple[Build, ...]) -> None:
        """Adds what the timeline needs of this tick to the chunk's summary."""
        summary = self._summary
        if builds != self._builds:
            self._builds = builds
            summary.builds.append((self._count, builds))
        for event in snapshot.events:
            match event:
                case RoundStarted():
                    self._mark("boss" if event.boss else "round", event.title)
                case DuelStarted():
                    self._mark("rival", f"{event.title}: {event.detail}")
                case Turn():
                    self._in_turns = True
                    self._mark("turn", f"Turn {event.number}")
                case Destroyed() if self._latest:
                    if unit := next((unit for unit in self._latest.units if unit.id == event.unit), None):
                        self._note_loss(unit, struck=event.blow is not None)
                case Ended():
                    summary.ended, summary.winner = snapshot.tick, event.winner

    def _note_loss(self, unit: UnitView, struck: bool) -> None:
        """Marks a player's death or a notable kill. In a battle of turns, every kill is notable."""
        if unit.player:
            self.died = True
            name = f"P{unit.player}'s {unit.title}" if self._in_turns else f"P{unit.player}"
            self._mark("death", f"{name} destroyed")
        elif struck and (self._in_turns or unit.boss or not unit.tells or unit.tells.elite):
            self._mark("kill", f"{unit.title} destroyed")

    def _mark(self, kind: str, text: str) -> None:
        if len(self._summary.marks) < CHUNK_FRAMES:
            self._summary.marks.append(TimelineMark(self._count, kind, text[:100]))

    def _pack_a_little(self, busy: bool) -> None:
        """Beams make the slowest frames, so a `busy` one packs nothing unless packing is late."""
        waiting = len(self._packing) - 1 + len(self._frames) / CHUNK_FRAMES  # Chunks, behind the one being packed.
        late = 2 * waiting - 1
        if self._packing and (late > 0 or not busy):
            self._pack_until(time.perf_counter() + PACKING_TIME * max(late * HURRY, 1))

    def _pack_until(self, deadline: float) -> None:
        while self._packing:
            for _ in self._packing[0]:
                if time.perf_counter() > deadline:
                    return
            self._packing.popleft()

    def _begin_packing(self) -> None:
        """Queues the chunk that has just filled. To finish an earlier one first could take many frames' time."""
        self._summary.frames = len(self._frames)
        self._packing.append(self._pack(self._summary, self._frames))
        self._summary, self._frames = ChunkSummary(), []

    def _pack(self, summary: ChunkSummary, frames: list[Snapshot]) -> Iterator[None]:
        pieces = []
        for piece in encode(frames):
            pieces.append(piece)
            yield
        self._write(block(msgspec.msgpack.encode(summary)) + block(b"".join(pieces)))
        while frames:  # Freeing every view of a chunk at once would be a hitch too.
            yield
            del frames[-4:]

    def _write(self, data: bytes) -> None:
        for file in self.files:
            file.write(data)
