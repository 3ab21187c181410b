"""The layout of a replay file: a signature, a header, and then chunks.

A chunk is two blocks: a small summary, and a body of snapshots from `coder.py`. Every block has a checksum.
"""

import struct
import zlib
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from game.content.specs import Team
from game.modes.setup import MAX_SEATS
from game.storage.replays.coder import VERSION

SUFFIX = ".dtreplay"
MAGIC = b"DTREPLAY"
SIGNATURE = struct.Struct("<8sI")
BLOCK = struct.Struct("<II")  # The length of what follows, and its CRC-32.

CHUNK_FRAMES = 120
MOST_SUMMARY_BYTES = 64 * 1024
MOST_HEADER_BYTES = 2 * 1024 * 1024
MOST_ART_BYTES = MOST_HEADER_BYTES - MOST_SUMMARY_BYTES  # Only several of the largest mods together have more.
MOST_CHUNKS = 20_000
MOST_MARKS = 50_000  # On a timeline. Later ones are left off it.

Name = Annotated[str, Meta(max_length=200)]
Build = Annotated[tuple[Name, ...], Meta(max_length=1000)]
Builds = Annotated[tuple[Build, ...], Meta(max_length=MAX_SEATS)]  # The cards of each seat.


class Header(Struct, frozen=True):
    release: Name
    mode: Name
    seed: int
    started_at: Annotated[int, Meta(ge=0, le=2**34)]  # Seconds since 1970.
    columns: dict[str, Annotated[int, Meta(ge=1, le=10**9)]]  # The writer's `coder.COLUMNS`.
    mods: Annotated[tuple[str, ...], Meta(max_length=100)] = ()  # Their names.
    art: bytes | None = None  # From `art.py`. A file of format 1 has none, and is shown with the art that is in play.


class TimelineMark(Struct, frozen=True, array_like=True):
    """A moment that the viewer's timeline marks, such as a new round or a death."""

    frame: Annotated[int, Meta(ge=0, le=MOST_CHUNKS * CHUNK_FRAMES)]
    kind: Name  # "round", "boss", "rival", "turn", "death" or "kill".
    text: Name


class ChunkSummary(Struct, omit_defaults=True):
    """What the timeline needs of a chunk, so that opening a file unpacks nothing."""

    frames: Annotated[int, Meta(ge=0, le=CHUNK_FRAMES)] = 0
    marks: Annotated[list[TimelineMark], Meta(max_length=CHUNK_FRAMES)] = []
    builds: Annotated[list[tuple[int, Builds]], Meta(max_length=CHUNK_FRAMES)] = []  # Each with its first frame.
    ended: int | None = None  # The tick at which the match was decided.
    winner: Team | None = None
    last: bool = False  # A file without such a chunk was cut short.


def block(data: bytes) -> bytes:
    return BLOCK.pack(len(data), zlib.crc32(data)) + data


def opening(header: Header) -> bytes:
    """The bytes with which a file starts."""
    return SIGNATURE.pack(MAGIC, VERSION) + block(zlib.compress(msgspec.msgpack.encode(header)))
