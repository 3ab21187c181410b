"""A guest's end of the link: it calls the host, checks it, and hands each of its messages to whoever needs it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from game.content.specs import Content
from game.files.errors import escaped
from game.net.joining.session import GuestSession
from game.net.protocol.editions import edition_of
from game.net.protocol.messages import (
    GAME_CLOSED,
    WRONG_KEY,
    FromGuest,
    Hello,
    HullChoice,
    Lobby,
    Pulse,
    Report,
    plain_name,
)
from game.net.protocol.wire import FROM_HOST, Inbox, Received, pack, pack_pulse
from game.net.transport.invite import Invite, NetworkError
from game.net.transport.link import GIVE_UP_AFTER, Clock
from game.net.transport.ports import Caller

CALL_SECONDS = 8.0  # A host that has not answered by then is not there.
PULSE_EVERY = 0.1  # Seconds between pulses when there are no inputs to send.
IMPOSTOR = "The machine at {} is not the host that made this invite. Its key may be wrong, or from an earlier game."
NO_ANSWER = "Nobody answers at {}. The host may need to forward that UDP port, or to let it through a firewall."


class Guest:
    """Joins the game of an invite. Raises NetworkError if its address leads nowhere."""

    def __init__(
        self, content: Content, invite: Invite, name: str = "", watch: bool = False, clock: Clock = time.monotonic
    ) -> None:
        self.invite = invite
        self.lobby: Lobby | None = None  # None until the host has answered.
        self.session: GuestSession | None = None  # The match that is being played.
        self.ended = ""  # Why this guest is in the game no longer.
        self._content, self._clock = content, clock
        self._hello = Hello(edition_of(content), invite.secret, plain_name(name), watch)
        self._caller = Caller(invite, FROM_HOST, clock)
        self._link = self._caller.link
        self._inbox = Inbox(clock)
        self._early: dict[int, Received] = {}  # Those read before their turn, by number.
        self._choice: HullChoice | None = None  # Still to be sent.
        self._pulses, self._pulsed_at = 0, 0.0

    @property
    def is_in(self) -> bool:
        """Whether the host has let this guest in. If there is a `lobby` and it has not, it is being asked."""
        return not self.ended and self.lobby is not None and self.lobby.you is not None

    @property
    def may_try_again(self) -> bool:
        """Whether the invite may still be good, now that this guest is out. Each game that is opened has a new key."""
        return self.ended not in (WRONG_KEY, GAME_CLOSED, IMPOSTOR.format(self.invite.place))

    @property
    def name(self) -> str:
        """The name by which the host knows this guest. Joining again under it gets the same seat back."""
        mine = [each.name for each in self.lobby.people if each.number == self.lobby.you] if self.lobby else []
        return mine[0] if mine else self._hello.name

    @property
    def silence(self) -> float:
        return self._link.silence

    def choose(self, hull: str, locked: frozenset[str] = frozenset()) -> None:
        """Asks for this hull in the next match. `locked` are the cards that this player has not unlocked."""
        self._choice = HullChoice(hull, locked)

    def poll(self) -> None:
        """Reads what has come, and sends what is due. Call this in every frame."""
        if self.ended:
            return
        link, place = self._link, self.invite.place
        self._caller.poll()
        if link.connected and not link.sent:
            if not self._caller.is_genuine:  # Nothing that it has said is read or shown, not even a goodbye.
                self._end(IMPOSTOR.format(place))
                return
            self.send(self._hello)  # Only now, because it holds the secret.
        with self.wary():
            self._read()
        if link.ended:
            self._end(link.ended)
        elif self.lobby is None and (link.ended is not None or link.silence > CALL_SECONDS):
            self._end(NO_ANSWER.format(place))
        elif link.ended is not None:
            self._end(f"The link to the host is lost: it has not answered for {GIVE_UP_AFTER:.0f} seconds.")
        elif self.lobby and self._clock() - self._pulsed_at >= PULSE_EVERY:
            self.pulse()
            if self._choice:  # At this pace a held key cannot pass the host's limit.
                self.send(self._choice)
                self._choice = None

    def wait_until_in(self) -> None:
        """Polls until the host has let this guest in, or raises NetworkError with the reason why it has not."""
        while not self.is_in:
            if self.ended:
                raise NetworkError(self.ended)
            time.sleep(0.005)
            self.poll()

    def close(self, why: str = "You have left the game.") -> None:
        """Leaves the game."""
        if self.session:
            self.session.close()
        self._end(why)

    def send(self, message: FromGuest) -> None:
        self._link.send(pack(message))

    def pulse(self) -> None:
        self._pulses, self._pulsed_at = self._pulses + 1, self._clock()
        pulse = Pulse(self._pulses, self._link.taken)
        self._link.send_datagram(pack_pulse(self.session.filled_in(pulse) if self.session else pulse))

    @contextmanager
    def wary(self) -> Iterator[None]:
        """Leaves the game if the host's word cannot be used.

        A message of the right type can still be nonsense, such as a hull with no core. The rules trust their numbers,
        so they fail on it in ways that no check could list.
        """
        try:
            yield
        except (ValueError, ArithmeticError, LookupError) as error:
            self._end(f"The host has sent something that this game cannot read: {error}")

    def _end(self, why: str) -> None:
        if not self.ended:
            self.ended = escaped(why)
            self._caller.close("Goodbye.")
            self._end_match(self.ended)

    def _end_match(self, why: str) -> None:
        if self.session:
            self.session.cut(why)
            self.session = None

    def _read(self) -> None:
        link = self._link
        while (data := link.take()) is not None:
            number = link.taken - 1
            received = self._early.pop(number) if number in self._early else self._inbox.read(number, data)
            self._inbox.forget_before(number)
            self._hear(number, received)
        # A lost packet holds back the messages after it, but the newest of those can already say where things are.
        newest = max(link.early, default=None)
        if newest is not None and newest not in self._early and self.session:
            self._early = {newest: self._inbox.read(newest, link.early[newest])}
            message, snapshots, _ = self._early[newest]
            if isinstance(message, Report) and message.match == self.session.number:
                self.session.glimpse(newest, message, snapshots)

    def _hear(self, number: int, received: Received) -> None:
        message, snapshots, values = received
        if isinstance(message, Lobby):
            self.lobby = message.plain(self._content)
        elif not isinstance(message, Report):
            self._end_match("The host has ended the match.")
        elif message.start:
            self._end_match("The host has started another match.")
            self.session = GuestSession(self._content, self, self._clock, message, snapshots)
        elif self.session:
            self.session.hear(number, message, snapshots, values)
