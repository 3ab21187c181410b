"""Messages as bytes, and the limits that they must keep to.

One report is much like the one before. So each is compressed with an earlier one as zlib's dictionary, and little more
than the difference is sent. That earlier one, the *baseline*, must be one that the guest is known to have, because the
one just before may be lost and still on its way.
"""

import zlib
from collections import deque
from functools import cache
from typing import Any, NamedTuple

import msgspec

from game.net.protocol.messages import LARGEST_NUMBER, FromHost, Pulse, Report
from game.net.protocol.series import unpack_series
from game.net.transport.link import Allowance, Clock, Limits, Link
from game.storage.replays.coder import inflate
from game.view.views import Snapshot

KIB = 1024
FROM_GUEST = Limits(message_bytes=16 * KIB, waiting_bytes=64 * KIB, messages_a_second=10, packets_a_second=400)
FROM_HOST = Limits(message_bytes=512 * KIB, waiting_bytes=4096 * KIB, messages_a_second=200, packets_a_second=2000)
# The bytes of packed snapshots say little of the time and memory that they take, so their values are counted.
VALUES_A_TICK = 50_000
VALUES_A_SECOND, VALUES_AT_ONCE = 2_500_000, 10_000_000
# A guest keeps its last few seconds of ticks for the kill-cam, however slowly they came. So the mean of a tick has a
# limit too, which is what a field with the most units and the most shots would take.
MEAN_VALUES_A_TICK, VALUES_ABOVE_THE_MEAN = 20_000, 1_000_000
LONGEST_TEXT = 5000  # A screen may have to lay it out in every frame.
OLDEST_BASELINE = 255  # Counted back from the message that uses it. It fits in the message's first byte.
_EFFORT = 3  # zlib's usual level takes two fifths longer in a busy round, and saves 3% of the bytes.
_MEMORY_LEVEL = 5  # zlib's usual tables are made for long texts, and clearing them takes longer than a short one.


class BadMessage(ValueError):
    """The other machine has sent something that no copy of the game sends."""


def pack(message: msgspec.Struct) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(message))


def unpack(data: bytes, kind: Any, most_bytes: int) -> Any:
    """Returns a message of this type, or raises BadMessage."""
    return _decode(_inflate(data, most_bytes), kind)


def pack_pulse(pulse: Pulse) -> bytes:
    return msgspec.msgpack.encode(pulse)


def unpack_pulse(data: bytes) -> Pulse:
    """A host reads one in every frame. So it is not compressed, and its type leaves nothing more to check."""
    try:
        pulse: Pulse = _decoder(Pulse).decode(data)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise BadMessage(str(error)) from None
    return pulse


class Outbox:
    """The host's end of the messages to one guest."""

    def __init__(self, link: Link) -> None:
        self.taken = 0  # How many the guest says that it has read.
        self._link = link
        self._baselines: deque[tuple[int, bytes]] = deque()  # Each with its message's number, oldest first.

    @property
    def backlog(self) -> int:
        return self._link.sent - self.taken

    def send(self, message: FromHost) -> None:
        body, number = msgspec.msgpack.encode(message), self._link.sent
        baselines = self._baselines
        while len(baselines) > 1 and baselines[1][0] < self.taken:  # The guest has read a newer one.
            baselines.popleft()
        while baselines and number - baselines[0][0] > OLDEST_BASELINE:
            baselines.popleft()
        known, baseline = baselines[0] if baselines and baselines[0][0] < self.taken else (number, b"")
        compressor = zlib.compressobj(_EFFORT, memLevel=_MEMORY_LEVEL, zdict=baseline)
        self._link.send(bytes([number - known]) + compressor.compress(body) + compressor.flush())
        if isinstance(message, Report) and message.ticks:
            baselines.append((number, body[-32 * KIB :]))  # zlib looks back no further.


class Received(NamedTuple):
    """A message from the host, unpacked."""

    message: FromHost
    snapshots: list[Snapshot]  # Only a report has any.
    values: int  # How many it holds at most, which is a measure of the memory that it takes.


class Inbox:
    """The guest's end of those messages."""

    def __init__(self, clock: Clock) -> None:
        self._clock, self._values = clock, Allowance(VALUES_A_SECOND, VALUES_AT_ONCE)
        self._ticks, self._values_by_tick = 0, Allowance(MEAN_VALUES_A_TICK, VALUES_ABOVE_THE_MEAN)
        self._baselines: dict[int, bytes] = {}

    def read(self, number: int, data: bytes) -> Received:
        """Returns the message with this number, or raises BadMessage. They may be read in any order."""
        back = data[0] if data else 0
        if back and number - back not in self._baselines:
            raise BadMessage("its baseline is unknown")
        body = _inflate(data[1:], FROM_HOST.message_bytes, self._baselines[number - back] if back else b"")
        self._baselines[number] = body[-32 * KIB :]
        message: FromHost = _decode(body, FromHost)
        if not (isinstance(message, Report) and message.ticks):
            return Received(message, [], len(body))
        try:
            series = unpack_series(message.snapshots, message.ticks, most_values=VALUES_A_TICK * message.ticks)
        except (ValueError, msgspec.DecodeError) as error:
            raise BadMessage(str(error)) from None
        self._ticks += message.ticks
        values = series.values
        if not (self._values.spend(self._clock(), values) and self._values_by_tick.spend(self._ticks, values)):
            raise BadMessage("it shows more than any match can")
        return Received(message, series.frames, len(body) + values)

    def forget_before(self, number: int) -> None:
        """Call this when the message with this number has been read in its turn."""
        self._baselines.pop(number - OLDEST_BASELINE, None)


def _inflate(data: bytes, most_bytes: int, baseline: bytes = b"") -> bytes:
    try:
        return inflate(data, most_bytes, baseline)
    except ValueError as error:
        raise BadMessage(str(error)) from None


@cache
def _decoder(kind: Any) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(kind)


def _decode(body: bytes, kind: Any) -> Any:
    try:
        message = _decoder(kind).decode(body)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise BadMessage(str(error)) from None
    _check_values([msgspec.to_builtins(message, builtin_types=[bytes])])
    return message


def _check_values(values: Any) -> None:
    """Checks what types cannot. A float that is infinite, or not a number at all, would spread through the world."""
    for value in values:
        if type(value) is float:
            if not abs(value) <= LARGEST_NUMBER:
                raise BadMessage("it holds a number that is out of range")
        elif type(value) is str:
            if len(value) > LONGEST_TEXT:
                raise BadMessage("it holds a text that is too long")
        elif type(value) in (list, tuple):
            _check_values(value)
        elif type(value) is dict:
            _check_values(value.items())
