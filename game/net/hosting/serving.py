"""Hosting one match with no window, so that two players behind routers can meet on a machine that both can reach."""

import time
from collections.abc import Callable
from functools import partial

from game.content.constants import DT
from game.net.hosting.host import Host
from game.net.hosting.session import HostSession
from game.play.match import Match
from game.storage.replays.writing import Recorder
from game.storage.trace import Trace

PATIENCE = 60.0  # Seconds for which the match waits for a player who is lost. Then the AI takes their seat.
AFTER_THE_END = 3.0  # Seconds for which the field plays on after the last blow.
LAST_CALL = 15.0  # The longest that the host then waits for everybody to have the result.
LONGEST_STEP = 0.1
POLL_EVERY = DT / 4


class Server:
    """Does what a person at the host's screen would: it starts the match, and gives up on those who stay away."""

    def __init__(
        self, host: Host, match: Match, trace: Trace | None, recorder: Recorder | None, say: Callable[[str], None]
    ) -> None:
        self.session: HostSession | None = None
        self._host, self._say = host, say
        self._start = partial(host.start, match, trace, recorder=recorder)
        self._lost_for: dict[int, float] = {}  # Seconds, by player.
        self._over_for = 0.0
        host.mode = match.setup.mode

    def run(self) -> None:
        """Returns when the match has ended."""
        last = time.monotonic()
        while self.update(min((now := time.monotonic()) - last, LONGEST_STEP)):
            last = now
            time.sleep(POLL_EVERY)

    def update(self, seconds: float) -> bool:
        """Lets time pass, and returns whether there is more to do."""
        self._host.poll()
        for news in self._host.take_news():
            self._say(news.sentence)
        if self.session is None:
            self.session = self._start() if self._host.is_full else None
            return True
        session = self.session
        self._count_the_lost(session, seconds)
        self._over_for += seconds if session.outcome else 0.0
        if self._over_for > AFTER_THE_END:
            session.close()
            return self._over_for < AFTER_THE_END + LAST_CALL and not self._host.all_have_heard
        if session.ready():
            for _ in session.advance(seconds):
                pass
        return True

    def _count_the_lost(self, session: HostSession, seconds: float) -> None:
        lost = [wait for wait in session.waits if wait.reason == "lost"]
        self._lost_for = {wait.player: self._lost_for.get(wait.player, 0.0) + seconds for wait in lost}
        for wait in lost:
            if self._lost_for[wait.player] > PATIENCE:
                self._say(f"The match goes on without {wait.name}.")
                session.go_on_without(wait.player)
