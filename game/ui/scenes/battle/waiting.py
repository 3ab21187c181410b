"""Says whom a match on the network is waiting for."""

from game.play.session import Session, Wait

NOTICEABLE_WAIT = 0.7  # Seconds. Countdowns end a moment apart, and that is not worth a word.
WORDS = {
    "lost": "Waiting for {} to come back",
    "paused": "{} has paused",
    "picking": "{} is choosing",
    "busy": "Waiting for {}",
}


class Waiting:
    def __init__(self, session: Session) -> None:
        self._online = session.online
        self._wait: Wait | None = None
        self._waited = 0.0

    @property
    def prompt(self) -> str:
        wait = self._wait
        if wait is None or (wait.reason == "busy" and self._waited < NOTICEABLE_WAIT):
            return ""
        return WORDS[wait.reason].format(wait.name)

    @property
    def for_a_pick(self) -> bool:
        return self._wait is not None and self._wait.reason == "picking"

    def update(self, seconds: float) -> bool:
        """Returns whether a pause or an outage has just ended, so that the fight should be counted in again."""
        was_stopped = self._is_stopped
        self._wait = next(iter(self._online.waits), None) if self._online else None
        self._waited = self._waited + seconds if self._wait else 0.0
        return was_stopped and not self._is_stopped

    @property
    def _is_stopped(self) -> bool:
        return self._wait is not None and self._wait.reason in ("lost", "paused")
