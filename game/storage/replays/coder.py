"""Turns a series of snapshots into bytes, and back. It knows nothing of files. The network shares its columns.

Little changes from one tick to the next. So the snapshots are stored a column at a time (all the x of all the units,
then all the y), as differences that zlib squeezes well. A series needs no earlier one in order to be decoded.
"""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, inspect
from msgspec.structs import astuple, replace

from game.storage.replays import format_1
from game.storage.replays.columns import ColumnReader, Reading, finished, names_in
from game.storage.replays.numbers import pack, parts_of, rounded
from game.storage.replays.shots import STRAIGHT_RUNS, read_shots, run_columns, runs_of
from game.storage.replays.splitting import Splitter, splitter_of
from game.view.views import Snapshot

# A new field with a default needs no new version. Renaming, moving or reshaping a field does, with a migration.
VERSION = 2

MOST_BYTES = 8 * 1024 * 1024  # Of one series, compressed or not.
MOST_COLUMNS = 10_000
MOST_EVENTS = 20_000  # In one frame.
MOST_THINGS = 2_000  # In one frame, besides shots and events. A small file could otherwise take minutes to draw.
_STEP_BYTES = 4096  # How much is compressed in one step of `encode`.

_FRAME = inspect.type_info(Snapshot)
# Every column's name, with its precision. The bytes refer to a column by its place here, so a decoder in another
# release must be given this table too.
COLUMNS = {name: parts_of(name) for name in (*names_in(_FRAME, "frame"), *names_in(STRAIGHT_RUNS, "flights"))}
PLACES = {name: place for place, name in enumerate(COLUMNS)}
_Body = Annotated[list[tuple[int, bytes]], Meta(max_length=MOST_COLUMNS)]


class Decoded(NamedTuple):
    frames: list[Snapshot]
    values: int  # How many numbers and words the frames hold, as a measure of the memory that they take.


def encode(frames: Sequence[Snapshot]) -> Iterator[bytes]:
    """Yields the bytes in many small steps, so that the caller can spread the work over several frames.

    Joined, they are one zlib stream of a list of pairs: a column's number, and its bytes.
    """
    pairs, runs = [], []
    for found in runs_of([frame.shots for frame in frames]):
        runs += [found] if found else []
        yield b""
    for column, array in run_columns(runs):
        numbers = rounded(array, column.parts) if column.holds == "fractions" else array
        yield b""
        pairs.append((PLACES[column.name], pack(numbers)))
        yield b""
    for piece in frame_splitter().one_by_one(frames):
        if piece:
            column, values = piece
            pairs.append((PLACES[column.name], column.pack(values)))
        yield b""
    body, compressor = msgspec.msgpack.encode(pairs), zlib.compressobj()
    for start in range(0, len(body), _STEP_BYTES):
        yield compressor.compress(body[start : start + _STEP_BYTES])
    yield compressor.flush()


@cache
def frame_splitter() -> Splitter:
    return splitter_of(_FRAME, "frame")


def decode(data: bytes, count: int, known: Mapping[str, int] = COLUMNS, version: int = VERSION) -> Decoded:
    """Reads `count` snapshots. `known` and `version` are the encoder's `COLUMNS` and `VERSION`.

    Bytes that are damaged, or past a limit, raise ValueError or msgspec.DecodeError.
    """
    return finished(decoding(data, count, known, version))


def decoding(data: bytes, count: int, known: Mapping[str, int], version: int) -> Reading[Decoded]:
    """Does as `decode` does, in steps."""
    pairs = dict(msgspec.msgpack.decode(inflate(data, MOST_BYTES), type=_Body))
    columns = {name: pairs[place] for place, name in enumerate(known) if place in pairs}
    if version < 2:
        known, columns = format_1.upgraded(known, columns, count)
    return (yield from frames_from(ColumnReader(known, columns), count))


def frames_from(reader: ColumnReader, count: int) -> Reading[Decoded]:
    """Builds snapshots from the columns of their shots and of all the rest."""
    tables = yield from read_shots(reader, count)
    frames = yield from reader.read(_FRAME, "frame", count)
    for frame in frames:
        _check_size(frame)
    whole = [replace(frame, shots=shots) for frame, shots in zip(frames, tables, strict=True)]
    return Decoded(whole, reader.values + 2 * sum(map(len, tables)))  # A packed shot takes the memory of two values.


def _check_size(frame: Snapshot) -> None:
    if len(frame.events) > MOST_EVENTS:
        raise ValueError(f"a frame has more than the limit of {MOST_EVENTS:,} events")
    lists = [part for part in astuple(frame) if isinstance(part, tuple)]
    if sum(map(len, lists)) + len(frame.status.markers) - len(frame.events) > MOST_THINGS:
        raise ValueError(f"a frame shows more than the limit of {MOST_THINGS:,} things")


def inflate(data: bytes, most: int, dictionary: bytes = b"") -> bytes:
    """Decompresses at most `most` bytes, because a tiny file can unpack to gigabytes."""
    unpacker = zlib.decompressobj(zdict=dictionary)
    try:
        unpacked = unpacker.decompress(data, most + 1)
    except zlib.error:
        raise ValueError("it cannot be unpacked") from None
    if len(unpacked) > most:
        raise ValueError(f"it unpacks to more than the limit of {most // 1024:,} KiB")
    return unpacked
