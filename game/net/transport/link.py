"""A link: one encrypted connection, which carries messages and datagrams.

A *message* always arrives, though a lost packet makes it late. Each has a QUIC stream of its own, because in a single
stream one lost packet would hold up everything behind it. A *datagram* is sent once, and may never arrive. That suits
whatever the next one will say again.
"""

from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from aioquic.quic import events
from aioquic.quic.congestion.base import register_congestion_control
from aioquic.quic.congestion.reno import RenoCongestionControl
from aioquic.quic.connection import QuicConnection
from cryptography import x509

Address = Any  # As `socket` gives it, which differs between IPv4 and IPv6.
Clock = Callable[[], float]

GIVE_UP_AFTER = 15.0  # Seconds of silence that end a link.
MOST_EARLY = 256  # How far a message may be ahead of one that is still missing.
MOST_UNDELIVERED = 400
MOST_DATAGRAMS = 16  # Of those that come between two frames, only the latest are read.
LEAST_WINDOW = 32 * 1024  # Bytes that may always be in flight.
_GOODBYE_COPIES = 3  # Nothing is resent after a goodbye, so it is said more than once.
_LONGEST_GOODBYE = 400


class Limits(NamedTuple):
    """What one end accepts from the other."""

    message_bytes: int
    waiting_bytes: int  # In messages that are unfinished, or that wait for an earlier one.
    messages_a_second: float
    packets_a_second: float


class Allowance:
    """Limits a rate. Each act spends tokens, and tokens come back steadily, up to `burst` of them."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._tokens, self._counted_at = burst, 0.0

    def spend(self, now: float, cost: int = 1) -> bool:
        self._tokens = min(self._tokens + (now - self._counted_at) * self._per_second, self._burst)
        self._counted_at = now
        if self._tokens < cost:
            return False
        self._tokens -= cost
        return True


class _SteadyReno(RenoCongestionControl):
    """QUIC takes every loss for a full line, and halves its speed. On a radio link that would starve a match.

    A match cannot send faster than it is played, so it is safe to keep room for that much.
    """

    def on_packets_lost(self, **lost: Any) -> None:
        super().on_packets_lost(**lost)
        self.congestion_window = max(self.congestion_window, LEAST_WINDOW)

    def on_persistent_congestion(self) -> None:
        super().on_persistent_congestion()
        self.congestion_window = LEAST_WINDOW


CONGESTION_CONTROL = "steady-reno"
register_congestion_control(CONGESTION_CONTROL, _SteadyReno)


class Link:
    """One connection. Its port feeds it packets, and its owner takes what they held."""

    def __init__(
        self, quic: QuicConnection, limits: Limits, clock: Clock, transmit: Callable[[bytes, Address], None]
    ) -> None:
        self.certificate: x509.Certificate | None = None  # The other end's, if it is a host.
        self.connected = False
        self.ended: str | None = None  # The other end's goodbye or our own. It is "" if there was none.
        self.heard_at = clock()
        self.ids = {quic.host_cid}  # The names by which packets ask for this link.
        self.sent = 0  # How many messages. They are numbered from 0 in each direction.
        self.taken = 0
        self._quic, self._limits, self._clock, self._transmit = quic, limits, clock, transmit
        self._unfinished: dict[int, bytes] = {}
        self._whole: dict[int, bytes] = {}
        self._datagrams: deque[bytes] = deque(maxlen=MOST_DATAGRAMS)
        self.limit_packets(limits.packets_a_second)
        # All that was sent during an outage arrives at once when it ends.
        self._messages = Allowance(limits.messages_a_second, limits.messages_a_second * GIVE_UP_AFTER)
        self._flushed_at = 0.0

    @property
    def silence(self) -> float:
        """Seconds since a message or a datagram last came."""
        return self._clock() - self.heard_at

    @property
    def round_trip(self) -> float:
        return self._quic.get_statistics().smoothed_rtt or 0.0

    @property
    def early(self) -> dict[int, bytes]:
        """The messages that have overtaken a missing one, by number. `take` gives them again in their turn."""
        return self._whole

    def limit_packets(self, a_second: float) -> None:
        """Reads no more than so many from now on. The rest count as lost."""
        self._packets = Allowance(a_second, a_second)

    def send(self, message: bytes) -> None:
        # QUIC keeps each message until it arrives. It has no limit of its own, and no public way to count them.
        if len(self._quic._streams) > MOST_UNDELIVERED:
            self.close("The link was too slow to keep up with the match.")
        if self.ended is None and not self._quic.is_closing():
            stream = self._quic.get_next_available_stream_id(is_unidirectional=True)
            self._quic.send_stream_data(stream, message, end_stream=True)
            self.sent += 1
            self.flush()

    def send_datagram(self, datagram: bytes) -> None:
        if self.ended is None and len(datagram) <= (self._quic.get_datagram_frame_capacity() or 0):
            self._quic.send_datagram_frame(datagram)
            self.flush()

    def take(self) -> bytes | None:
        """Returns the next message in order, if it has come."""
        message = self._whole.pop(self.taken, None)
        self.taken += message is not None
        return message

    def take_datagrams(self) -> list[bytes]:
        datagrams = list(self._datagrams)
        self._datagrams.clear()
        return datagrams

    def close(self, goodbye: str) -> None:
        """Ends the link, and tells the other end why."""
        if self.ended is None:
            self.ended = goodbye
            self._quic.close(reason_phrase=goodbye[:_LONGEST_GOODBYE])
            for packet, address in (self._safely(self._quic.datagrams_to_send, self._clock()) or []) * _GOODBYE_COPIES:
                self._transmit(packet, address)

    def receive(self, packet: bytes, address: Address) -> None:
        now = self._clock()
        if self.ended is None and self._packets.spend(now):
            self._safely(self._quic.receive_datagram, packet, address, now)
            self._read_events()

    def keep_up(self, flush_every: float) -> None:
        """Runs QUIC's timers. Receipts wait up to `flush_every` seconds for a packet that is going anyway."""
        now = self._clock()
        if self.ended is None and (due := self._quic.get_timer()) is not None and due <= now:
            self._safely(self._quic.handle_timer, now)
        if self.ended is None and self._quic.is_closing():
            # After a goodbye, QUIC waits for stray packets before it reports the end. Nobody here needs that wait.
            self._quic.handle_timer(self._quic.get_timer() or now)
        self._read_events()
        if self.silence > GIVE_UP_AFTER:
            self.close("")
        if not self.connected or now - self._flushed_at >= flush_every:
            self.flush()

    def flush(self) -> None:
        if self.ended is None:
            self._flushed_at = self._clock()
            for packet, address in self._safely(self._quic.datagrams_to_send, self._flushed_at) or []:
                self._transmit(packet, address)

    def _safely(self, call: Callable[..., Any], *arguments: Any) -> Any:
        """Calls the library. A fault in it, set off by a stranger's packet, must cost this link and not the match."""
        try:
            return call(*arguments)
        except Exception:
            self.ended = self.ended or ""
            return None

    def _read_events(self) -> None:
        while self.ended is None and (event := self._quic.next_event()):
            match event:
                case events.DatagramFrameReceived():
                    self.heard_at = self._clock()
                    self._datagrams.append(event.data)
                case events.StreamDataReceived():
                    self._read_stream(event)
                case events.HandshakeCompleted():
                    self.connected, self.certificate = True, next(iter(event.peer_certificates), None)
                case events.ConnectionIdIssued():
                    self.ids.add(event.connection_id)
                case events.ConnectionIdRetired():
                    self.ids.discard(event.connection_id)
                case events.ConnectionTerminated():
                    self.ended = event.reason_phrase if event.frame_type is None else ""  # Others are QUIC's own.
                case events.StreamReset() | events.StopSendingReceived():
                    self.close("A message was withdrawn.")

    def _read_stream(self, event: events.StreamDataReceived) -> None:
        # The two lowest bits of a stream's id give its kind, and the others count the streams of that kind.
        number, one_way = event.stream_id >> 2, event.stream_id & 2
        so_far = self._unfinished.pop(number, b"") + event.data
        (self._whole if event.end_stream else self._unfinished)[number] = so_far
        waiting = sum(map(len, (*self._unfinished.values(), *self._whole.values())))
        if not one_way or number > self.taken + MOST_EARLY:
            self.close("A message came out of turn.")
        elif len(so_far) > self._limits.message_bytes or waiting > self._limits.waiting_bytes:
            self.close("A message was too large.")
        elif event.end_stream and not self._messages.spend(self._clock()):
            self.close("Too many messages came at once.")
        elif event.end_stream:
            self.heard_at = self._clock()
