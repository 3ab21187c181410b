"""What the player's files need to know of a match, wherever its rules run."""

from collections.abc import Sequence
from typing import Protocol

from game.content.specs import Content
from game.modes.info import ModeInfo
from game.modes.setup import Entrant, Outcome, Run, Setup
from game.modes.standings import DuelResult


class Played(Protocol):
    """A match that is being played. A `Match` is one, and so is what a guest is told of a match on another machine."""

    @property
    def content(self) -> Content: ...

    @property
    def setup(self) -> Setup: ...

    @property
    def info(self) -> ModeInfo: ...

    @property
    def seed(self) -> int: ...

    @property
    def ticks(self) -> int: ...

    @property
    def ticks_fought(self) -> int: ...

    @property
    def round(self) -> int: ...

    @property
    def score(self) -> int: ...

    @property
    def flawless(self) -> bool: ...

    @property
    def entrants(self) -> Sequence[Entrant]: ...

    @property
    def duels(self) -> Sequence[DuelResult]: ...

    @property
    def outcome(self) -> Outcome | None: ...

    @property
    def checkpoint(self) -> Run | None: ...
