"""The host's lobby: who may come in, which seat they get, and what they have said."""

import hmac
import time
from collections import deque
from collections.abc import Sequence
from itertools import chain, count
from typing import NamedTuple

from game.content.constants import DT
from game.content.specs import Content
from game.net.hosting.members import Group, Member
from game.net.hosting.session import HostSession
from game.net.protocol.editions import difference, edition_of
from game.net.protocol.messages import (
    GAME_CLOSED,
    MOST_WATCHERS,
    REPORT_TICKS,
    WRONG_KEY,
    FromGuest,
    Hello,
    HullChoice,
    Lobby,
    Person,
    Pulse,
    plain_name,
)
from game.net.protocol.wire import FROM_GUEST, BadMessage, Outbox, unpack, unpack_pulse
from game.net.transport.invite import DEFAULT_PORT
from game.net.transport.link import Allowance, Clock, Link
from game.net.transport.ports import EVERY_ADDRESS, Listener
from game.play.match import Match
from game.play.progress import Progress
from game.storage.replays.writing import Recorder
from game.storage.settings import LONGEST_NAME
from game.storage.trace import Trace

LOBBY_EVERY = 0.5  # Seconds. It also tells a guest that the host is still there.
RECEIPTS_EVERY = (REPORT_TICKS + 1.5) * DT  # A receipt for each pulse would add half to a duel's traffic.
MOST_ASKING = 4
MOST_NEWS = 20
ASKS_A_SECOND = 0.2  # Each opens a question on the host's screen, which a stranger must not be able to keep covered.
REPLACED_AFTER = 1.0  # A player who has been silent for this many seconds may be back already, on a new link.
NONSENSE = "The host could not read a message from your game."


class News(NamedTuple):
    """A guest's coming or going."""

    sentence: str
    has_come: bool


class Host:
    """Opens a port, and keeps a group together from one match to the next. Raises NetworkError if it cannot listen.

    `name` is that of the person at this machine, who is player 1. With None there is nobody, as for `serve`.
    `seats` are the players that guests become, in the order in which they join.
    """

    def __init__(
        self,
        content: Content,
        name: str | None,
        seats: Sequence[int] = (2,),
        address: str = EVERY_ADDRESS,
        port: int = DEFAULT_PORT,
        clock: Clock = time.monotonic,
    ) -> None:
        self._listener = Listener(address, port, FROM_GUEST, clock)
        self.invite = self._listener.invite
        self.mode = self.details = self.hull = ""  # Set these for the lobby to show.
        self.nearby_may_ask = False  # Set this to hear those on the local network who have no invite.
        self.session: HostSession | None = None  # The match that is being played.
        self._content, self._edition = content, edition_of(content)
        self._group = Group(None if name is None else plain_name(name) or "Host", [], clock)
        self._seats = seats
        self._asking: list[Member] = []
        self._asks = Allowance(ASKS_A_SECOND, MOST_ASKING)
        self._numbers = count(1)
        self._news: deque[News] = deque(maxlen=MOST_NEWS)
        self._told_at = 0.0

    @property
    def lobby(self) -> Lobby:
        name = self._group.host_name
        host = [] if name is None else [Person(0, name, 1, self.hull, 0)]
        return Lobby((*host, *(member.person for member in self._group.members)), 0, self.mode, self.details)

    @property
    def asking(self) -> list[Person]:
        """Those who have come without an invite, and wait for `let_in` or `send_away`."""
        return [member.person for member in self._asking]

    @property
    def is_full(self) -> bool:
        """Whether every seat is taken."""
        return {member.player for member in self._group.members} >= set(self._seats)

    @property
    def all_have_heard(self) -> bool:
        """Whether every guest has read that the last match is closed."""
        return all(member.outbox.taken >= member.part.closed_by for member in self._group.members)

    def locked_for_guests(self, cards: frozenset[str]) -> frozenset[str]:
        """Returns those of these cards that no seated guest has unlocked."""
        return cards.intersection(*(m.locked for m in self._group.members if m.player and m.locked is not None))

    def take_news(self) -> list[News]:
        """Says who has come or gone since the last call."""
        news = list(self._news)
        self._news.clear()
        return news

    def let_in(self, number: int) -> None:
        for member in [each for each in self._asking if each.number == number]:
            self._asking.remove(member)
            self._admit(member)

    def send_away(self, number: int) -> None:
        for member in (*self._asking, *self._group.members):
            if member.number == number:
                member.link.close(
                    "The host did not let you in." if member in self._asking else "The host sent you away."
                )

    def start(
        self,
        match: Match,
        trace: Trace | None = None,
        progress: Progress | None = None,
        recorder: Recorder | None = None,
    ) -> HostSession:
        """Plays a match with all who are here, in place of any earlier one. Closing it returns them to the lobby."""
        if self.session:
            self.session.close()
        self.mode = match.setup.mode
        self.session = HostSession(match, trace, progress, recorder, self._group)
        return self.session

    def poll(self) -> None:
        """Reads what has come, and sends what is due. Call this in every frame."""
        if self.session and self.session.closed:
            self.session = None
        self._listener.poll(RECEIPTS_EVERY)
        for link in list(self._listener.strangers):
            if (message := link.take()) is not None:
                self._meet(link, message)
        for member in (*self._asking, *self._group.members):
            self._hear(member)
            if member.link.ended is not None:
                self._forget(member)
        if self.session:
            self.session.keep_up()
        if self._group.clock() - self._told_at >= LOBBY_EVERY:
            self._tell_lobby()

    def close(self) -> None:
        self._listener.close(GAME_CLOSED)
        if self.session:
            self.session.close()

    def _meet(self, link: Link, message: bytes) -> None:
        try:
            hello: Hello = unpack(message, Hello, FROM_GUEST.message_bytes)
        except BadMessage:
            link.close(NONSENSE)
            return
        if refusal := self._refusal(link, hello):
            link.close(refusal)
            return
        self._listener.trust(link)
        member = Member(link, Outbox(link), next(self._numbers), plain_name(hello.name), hello.watch)
        if hello.secret:
            self._admit(member)
        else:
            self._asking.append(member)
            self._tell_lobby()

    def _refusal(self, link: Link, hello: Hello) -> str:
        if hello.secret and not hmac.compare_digest(hello.secret, self.invite.secret):
            return WRONG_KEY
        if not hello.secret and not (self.nearby_may_ask and self._listener.is_nearby(link)):
            return "This game can be joined only with an invite."
        if not hello.secret and (len(self._asking) >= MOST_ASKING or not self._asks.spend(self._group.clock())):
            return "Too many are asking to join."
        return difference(self._edition, hello.edition)

    def _admit(self, member: Member) -> None:
        members = self._group.members = [each for each in self._group.members if each.link.ended is None]
        member.name = member.name and self._unlike_the_others(member.name)
        if not member.wants_to_watch:
            member.player = self._seat_for(member)
            if not member.player:
                member.link.close("Every seat is taken, but you can join to watch.")
                return
        elif sum(not each.player for each in members) >= MOST_WATCHERS:
            member.link.close(f"{MOST_WATCHERS} are watching already, which is the most.")
            return
        member.name = member.name or self._unlike_the_others(f"Player {member.player}" if member.player else "Watcher")
        members.append(member)
        self._news.append(News(f"{member.name} {'has joined' if member.player else 'is watching'}.", has_come=True))
        self._tell_lobby()

    def _unlike_the_others(self, name: str) -> str:
        """Numbers a name that is in use, because a player who comes back is known by it."""
        present = [each.name for each in self._group.members if each.link.silence <= REPLACED_AFTER]
        numbered = (f"{name[: LONGEST_NAME - 2].strip()} {number}" for number in count(2))
        return next(each for each in chain([name], numbered) if each not in (*present, self._group.host_name))

    def _seat_for(self, newcomer: Member) -> int:
        """Returns a free seat, or else that of a namesake who has gone silent, or else 0."""
        seated = {member.player: member for member in self._group.members}
        if free := [seat for seat in self._seats if seat not in seated]:
            names = self.session.names if self.session else {}
            return min(free, key=lambda seat: names.get(seat) != newcomer.name)  # Who comes back gets their own.
        for seat in self._seats:
            old = seated[seat]
            if old.link.silence > REPLACED_AFTER and old.name == (newcomer.name or f"Player {seat}"):
                old.link.close("You have joined again from elsewhere.")
                self._group.members.remove(old)
                return seat
        return 0

    def _hear(self, member: Member) -> None:
        try:
            for datagram in member.link.take_datagrams():
                self._hear_pulse(member, unpack_pulse(datagram))
            while (data := member.link.take()) is not None:
                self._hear_message(member, unpack(data, FromGuest, FROM_GUEST.message_bytes))
        except BadMessage:
            member.link.close(NONSENSE)

    def _hear_pulse(self, member: Member, pulse: Pulse) -> None:
        if pulse.taken > member.link.sent:
            raise BadMessage("it has read what was never sent")
        if pulse.serial > member.pulse.serial:
            member.pulse, member.outbox.taken = pulse, max(pulse.taken, member.outbox.taken)
            if self.session and pulse.match == self.session.number:
                self.session.hear_inputs(member, pulse)

    def _hear_message(self, member: Member, message: FromGuest) -> None:
        if isinstance(message, Hello):
            raise BadMessage("it has said hello before")
        if isinstance(message, HullChoice):
            spec = self._content.units.get(message.hull)
            member.hull, member.locked = message.hull if spec and spec.role.playable else "", message.locked
        elif self.session and message.match == self.session.number and member in self._group.members:
            self.session.hear(member, message)

    def _forget(self, member: Member) -> None:
        if member in self._asking:
            self._asking.remove(member)
        else:
            self._group.members.remove(member)
            sentence = f"{member.name} has left." if member.link.ended else f"The link to {member.name} is lost."
            self._news.append(News(sentence, has_come=False))

    def _tell_lobby(self) -> None:
        self._told_at, lobby = self._group.clock(), self.lobby
        for member in self._group.members:
            member.outbox.send(Lobby(lobby.people, member.number, self.mode, self.details))
        for member in self._asking:
            member.outbox.send(Lobby((), None, "", ""))
