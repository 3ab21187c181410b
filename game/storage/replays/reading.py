"""Reads a replay file."""

import os
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

import msgspec

from game.content.specs import Content, Team
from game.files.errors import DataError, NewerError, UnreadableError, clipped, reason
from game.storage.replays import coder, layout
from game.storage.replays.art import unpack_art
from game.storage.replays.columns import Reading, finished
from game.storage.replays.layout import BLOCK, MAGIC, SIGNATURE, Build, ChunkSummary, Header, TimelineMark
from game.view.views import Snapshot

CHUNKS_HELD = 4
VALUES_HELD = 2_500_000  # In the chunks that stay while another is unpacked. A value takes about 40 bytes.
FREED_A_STEP = 10  # Frames. Freeing a chunk takes a third as long as unpacking it.


class _CutShort(Exception):
    """The file ends in the middle of a block."""


class Replay:
    """A replay that is open for watching. It holds only an index and a few chunks, however long it is.

    Opening it, or reading any frame, raises DataError if the file is damaged.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.frames = 0
        self.marks: list[TimelineMark] = []
        self.winner: Team | None = None
        self.ended: int | None = None
        self.complete = False
        # Builds stay in the file, since all of them together can be huge. This index has a pair for each summary that
        # holds builds: the first frame that they apply to, and the summary's offset in the file.
        self._build_summaries: list[tuple[int, int]] = []
        self._held_summary: dict[int, ChunkSummary] = {}
        self._starts: list[int] = []  # Each chunk's first frame.
        self._offsets: list[int] = []
        self._held: dict[int, coder.Decoded] = {}  # By chunk, with the most recently used last.
        self._ahead: tuple[int, Reading[None]] | None = None  # A chunk that is being unpacked before it is needed.
        with self._opened() as file:
            self.version = self._read_signature(file)
            self.header = _read_header(file)
            self._read_summaries(file)

    @property
    def ticks(self) -> int:
        """The length of the match. The frames go on a little longer, while the last wreck burns."""
        return self.ended or self.frames

    @cached_property
    def content(self) -> Content | None:
        """The shipped content with the art of the replay's mods, to draw it with. None if the file carries no art."""
        return None if self.header.art is None else unpack_art(self.path, self.header.art)

    def frame(self, index: int) -> Snapshot:
        chunk = bisect_right(self._starts, index) - 1
        if chunk not in self._held:
            ahead, self._ahead = self._ahead, None
            if ahead and ahead[0] == chunk:
                finished(ahead[1])
        if chunk not in self._held:
            finished(self._unpack(chunk))
        self._held[chunk] = self._held.pop(chunk)
        return self._held[chunk].frames[index - self._starts[chunk]]

    def read_ahead(self, index: int) -> None:
        """Unpacks a little more of the chunk that follows this frame's, so that playing into it needs no wait."""
        chunk = bisect_right(self._starts, index)
        present = self._held.get(chunk - 1)
        if chunk == len(self._starts) or chunk in self._held or not present or present.values > VALUES_HELD:
            return
        if self._ahead is None or self._ahead[0] != chunk:
            self._ahead = chunk, self._unpack(chunk)
        with suppress(DataError):  # The damage is told of when its frames are asked for.
            next(self._ahead[1], None)

    def earliest_near(self, index: int) -> int:
        """The earliest frame from which playing up to `index` would unpack at most one new chunk."""
        chunk = bisect_right(self._starts, index) - 1
        return 0 if chunk in self._held or chunk - 1 in self._held else self._starts[chunk]

    def stretch(self, start: int, stop: int) -> list[Snapshot]:
        return [self.frame(index) for index in range(max(0, start), min(stop, self.frames))]

    def builds_at(self, index: int) -> tuple[Build, ...]:
        """The cards that each seat holds in this frame."""
        offset = next((offset for since, offset in reversed(self._build_summaries) if since <= index), None)
        if offset is None:
            return ()
        if offset not in self._held_summary:
            with self._opened() as file:
                file.seek(offset)
                self._held_summary = {offset: _read_summary(file)}
        return next((builds for since, builds in reversed(self._held_summary[offset].builds) if since <= index), ())

    def verify_art(self) -> None:
        _ = self.content

    def verify(self) -> None:
        """Checks every chunk's checksum, which opening does not, and unpacks the first."""
        self.verify_art()
        self.frame(0)
        with self._opened() as file:
            for offset in self._offsets:
                file.seek(offset)
                _read_block(file, coder.MOST_BYTES)

    @contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        """Opens the file for one read.

        The file is never held open, because Windows could then neither move nor delete it.
        """
        with self._faults_named():
            if self.path.exists() and not self.path.is_file():  # Opening a pipe could wait for ever.
                raise OSError("it is a folder" if self.path.is_dir() else "it is not an ordinary file")
            with self.path.open("rb") as file:
                yield file

    @contextmanager
    def _faults_named(self) -> Iterator[None]:
        """Turns every fault into a DataError."""
        try:
            yield
        except OSError as error:
            raise UnreadableError(self.path, "", f"cannot be read: {reason(error)}") from None
        except _CutShort:
            raise DataError(self.path, "", "is cut short, before anything that can be shown") from None
        except DataError:
            raise
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            cause = str(error) if type(error) is ValueError else clipped(str(error))
            raise DataError(self.path, "", f"is damaged: {cause}") from None

    def _read_signature(self, file: BinaryIO) -> int:
        """Returns the version of the file's format."""
        signature = file.read(SIGNATURE.size)
        if not signature.startswith(MAGIC):
            raise DataError(self.path, "", "is not a Drone Tournament replay" if signature else "is empty")
        if len(signature) < SIGNATURE.size:
            raise _CutShort
        if (version := SIGNATURE.unpack(signature)[1]) > coder.VERSION:
            cause = f"format {version} comes from a newer release of the game; this one reads up to {coder.VERSION}"
            raise NewerError(self.path, "", cause)
        return int(version)

    def _read_summaries(self, file: BinaryIO) -> None:
        size = os.fstat(file.fileno()).st_size
        while not self.complete:
            try:
                summary_offset, summary = file.tell(), _read_summary(file)
                offset = file.tell()
                if file.seek(_read_length(file, coder.MOST_BYTES)[0], os.SEEK_CUR) > size:
                    break
            except _CutShort:
                break
            if len(self._offsets) == layout.MOST_CHUNKS:
                raise ValueError(f"it has more than the limit of {layout.MOST_CHUNKS:,} chunks")
            if not summary.frames and not summary.last:
                raise ValueError("a chunk is empty")
            self._starts.append(self.frames)
            self._offsets.append(offset)
            self.frames += summary.frames
            self.marks += summary.marks[: layout.MOST_MARKS - len(self.marks)]
            if summary.builds:
                self._build_summaries.append((summary.builds[0][0], summary_offset))
            self.complete = summary.last
            if summary.ended is not None:
                self.ended, self.winner = summary.ended, summary.winner
        if not self.frames:
            raise _CutShort

    def _unpack(self, chunk: int) -> Reading[None]:
        """Adds a chunk to those that are held, in place of the least recently used."""
        while len(self._held) >= CHUNKS_HELD or sum(held.values for held in self._held.values()) > VALUES_HELD:
            frames = self._held.pop(next(iter(self._held))).frames
            while frames:
                del frames[-FREED_A_STEP:]
                yield
        end = self._starts[chunk + 1] if chunk + 1 < len(self._starts) else self.frames
        with self._opened() as file:
            file.seek(self._offsets[chunk])
            body = _read_block(file, coder.MOST_BYTES)
        with self._faults_named():
            count = end - self._starts[chunk]
            self._held[chunk] = yield from coder.decoding(body, count, self.header.columns, self.version)


def is_replay(path: Path) -> bool:
    """Whether a file starts as a replay does, whatever its name."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(MAGIC)) == MAGIC
    return False


def _read_header(file: BinaryIO) -> Header:
    most = layout.MOST_HEADER_BYTES
    return msgspec.msgpack.decode(coder.inflate(_read_block(file, most), most), type=Header)


def _read_summary(file: BinaryIO) -> ChunkSummary:
    return msgspec.msgpack.decode(_read_block(file, layout.MOST_SUMMARY_BYTES), type=ChunkSummary)


def _read_length(file: BinaryIO, most: int) -> tuple[int, int]:
    head = file.read(BLOCK.size)
    if len(head) < BLOCK.size or not any(head):  # After a power cut, a file may end in zeros.
        raise _CutShort
    length, checksum = BLOCK.unpack(head)
    if length > most:
        raise ValueError(f"a part of it is larger than the limit of {most // 1024:,} KiB")
    return length, checksum


def _read_block(file: BinaryIO, most: int) -> bytes:
    length, checksum = _read_length(file, most)
    data = file.read(length)
    if len(data) < length:
        raise _CutShort
    if zlib.crc32(data) != checksum:
        raise ValueError("a checksum is wrong")
    return data
