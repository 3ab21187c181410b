"""The parts of a replay file: a signature, a header, and chunks that each have a label and a body."""

import struct
import zlib
from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct, inspect
from msgspec.structs import astuple, replace

from game.content.specs import Team
from game.modes.setup import MAX_SEATS
from game.storage.replays.columns import ColumnReader, names_in, write_columns
from game.storage.replays.flights import Flight, flights_of, tables_of
from game.storage.replays.precision import parts_of
from game.view.views import Snapshot

SUFFIX = ".dtreplay"
MAGIC, VERSION = b"DTREPLAY", 1
SIGNATURE = struct.Struct("<8sI")
BLOCK = struct.Struct("<II")  # The length of what follows, and its CRC-32.

CHUNK_FRAMES = 120
MOST_LABEL_BYTES = 64 * 1024  # The header's limit too.
MOST_BODY_BYTES = 8 * 1024 * 1024  # Packed or unpacked.
MOST_CHUNKS = 20_000
MOST_MARKS = 50_000  # On a timeline. Later ones are left off it.
MOST_COLUMNS = 10_000
MOST_EVENTS = 20_000  # In one frame.
MOST_THINGS = 2_000  # In one frame, besides shots and events. A small file could otherwise take minutes to draw.

Name = Annotated[str, Meta(max_length=200)]
Build = Annotated[tuple[Name, ...], Meta(max_length=1000)]
Builds = Annotated[tuple[Build, ...], Meta(max_length=MAX_SEATS)]  # The cards of each seat.
_Body = Annotated[list[tuple[int, bytes]], Meta(max_length=MOST_COLUMNS)]

_FRAME, _FLIGHTS = inspect.type_info(Snapshot), inspect.type_info(tuple[Flight, ...])
COLUMNS = {name: parts_of(name) for name in (*names_in(_FRAME, "frame"), *names_in(_FLIGHTS, "flights"))}
_PLACES = {name: place for place, name in enumerate(COLUMNS)}


class Header(Struct, frozen=True):
    release: Name
    mode: Name
    seed: int
    started_at: Annotated[int, Meta(ge=0, le=2**34)]  # Seconds since 1970.
    columns: dict[str, Annotated[int, Meta(ge=1, le=10**9)]]


class Bookmark(Struct, frozen=True, array_like=True):
    frame: Annotated[int, Meta(ge=0, le=MOST_CHUNKS * CHUNK_FRAMES)]
    kind: Name  # "round", "boss", "turn", "death" or "kill".
    text: Name


class Label(Struct, omit_defaults=True):
    """What the timeline needs of a chunk, so that opening a file unpacks nothing."""

    frames: Annotated[int, Meta(ge=0, le=CHUNK_FRAMES)] = 0
    marks: Annotated[list[Bookmark], Meta(max_length=CHUNK_FRAMES)] = []
    builds: Annotated[list[tuple[int, Builds]], Meta(max_length=CHUNK_FRAMES)] = []  # Each with its first frame.
    ended: int | None = None  # The tick at which the match was decided.
    winner: Team | None = None
    last: bool = False  # A file without such a chunk was cut short.


class Chunk(NamedTuple):
    frames: list[Snapshot]
    values: int  # How many it holds, as a measure of the memory that it takes.


def block(data: bytes) -> bytes:
    return BLOCK.pack(len(data), zlib.crc32(data)) + data


def opening(header: Header) -> bytes:
    return SIGNATURE.pack(MAGIC, VERSION) + block(zlib.compress(msgspec.msgpack.encode(header)))


def pack_body(frames: Sequence[Snapshot]) -> Iterator[bytes]:
    """In many small steps. Joined, they are one zlib stream of a list of pairs: a column's number, and its bytes."""
    packer = zlib.compressobj()
    flights = tuple(flights_of([frame.shots for frame in frames]))
    pairs = []
    for kind, root, values in ((_FLIGHTS, "flights", [flights]), (_FRAME, "frame", frames)):
        for name, data in write_columns(kind, root, values):
            pairs.append((_PLACES[name], data))
            yield b""
    body, piece = msgspec.msgpack.encode(pairs), 4096
    for start in range(0, len(body), piece):
        yield packer.compress(body[start : start + piece])
    yield packer.flush()


def unpack_body(header: Header, body: bytes, count: int) -> Chunk:
    """Raises ValueError."""
    pairs = dict(msgspec.msgpack.decode(inflate(body, MOST_BODY_BYTES), type=_Body))
    reader = ColumnReader(header.columns, {name: pairs[at] for at, name in enumerate(header.columns) if at in pairs})
    tables = tables_of(reader.read(_FLIGHTS, "flights", 1)[0], count)
    frames = reader.read(_FRAME, "frame", count)
    for frame in frames:
        if len(frame.events) > MOST_EVENTS:
            raise ValueError(f"a frame has more than the limit of {MOST_EVENTS:,} events")
        lists = [part for part in astuple(frame) if isinstance(part, tuple)]
        if sum(map(len, lists)) + len(frame.status.markers) - len(frame.events) > MOST_THINGS:
            raise ValueError(f"a frame shows more than the limit of {MOST_THINGS:,} things")
    whole = [replace(frame, shots=shots) for frame, shots in zip(frames, tables, strict=True)]
    return Chunk(whole, reader.values + 2 * sum(map(len, tables)))  # A packed shot takes the memory of two values.


def inflate(data: bytes, most: int) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        unpacked = unpacker.decompress(data, most + 1)
    except zlib.error:
        raise ValueError("it cannot be unpacked") from None
    if len(unpacked) > most:
        raise ValueError(f"it unpacks to more than the limit of {most // 1024:,} KiB")
    return unpacked
