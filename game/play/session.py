"""All that a screen may know of a match.

A screen reads snapshots, open picks and plain facts, and it sends inputs. It never holds the `Match`, so it does not
depend on where the rules run. `LocalSession`, in loop.py, runs them in this process. `progress` and `recorder` stand
for this player's own files, wherever the match is.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Protocol

from msgspec import Struct

from game.bots.hosting.bots import BotSeat
from game.content.specs.missions import Medal, MissionSpec
from game.modes.info import ModeInfo
from game.modes.setup import Entrant, Outcome, Run, Setup
from game.modes.standings import Bracket, DuelPlan
from game.pilots.controller import Answer, Input, Pick
from game.play.progress import Progress
from game.play.sandbox import Sandbox
from game.storage.replays.writing import Recorder
from game.view.views import Snapshot


class MatchFacts(Struct, frozen=True, kw_only=True):
    """How a match stood at one moment, apart from what a snapshot shows. Later ticks do not change it."""

    round: int
    score: int
    entrants: tuple[Entrant, ...]  # The seats of a run, with their cards. Other modes have none.
    run: Run | None  # The run as it is saved.
    hints: dict[str, str]  # How to beat this round, by the title of what each line is about.
    bracket: Bracket | None = None  # Only a Tournament has one.
    duel: DuelPlan | None = None  # The duel that is being fought, or that the open picks lead to.
    # The rest is for a battle of turns.
    mission: MissionSpec | None = None
    medals: tuple[Medal, ...] = ()
    continued: bool = False  # The battle was loaded from the save.


class Session(Protocol):
    """One match, as the people at this screen take part in it."""

    setup: Setup
    info: ModeInfo
    seed: int
    progress: Progress  # What the match has earned this player: scores, unlocks and the saved run.
    recorder: Recorder | None
    tick_ms: float  # What a tick has cost lately.

    @property
    def picks(self) -> tuple[Pick, ...]:
        """The questions that are still open. No time passes while there are any."""

    @property
    def outcome(self) -> Outcome | None:
        """The result, once the match has ended."""

    @property
    def bots(self) -> Sequence[BotSeat]:
        """The seats that bots fly."""

    @property
    def turn(self) -> int:
        """The number of the turn that is being planned or played, or 0 if the match is not in turns."""

    @property
    def alpha(self) -> float:
        """How far the picture is between the last two snapshots, from 0 to 1."""

    def snapshot(self) -> Snapshot:
        """Returns the field as it is now."""

    def facts(self) -> MatchFacts:
        """Returns the seats, the builds and the score as they are now."""

    def sandbox(self) -> Sandbox:
        """Returns a private copy of a battle of turns, on which to try out orders."""

    def ready(self) -> bool:
        """Lets the bots and the AI think for a moment, and returns whether the next tick can run without a wait."""

    def step(self) -> None:
        """Runs one tick at once, with no input. While a pick is open, that only collects the bots' answers."""

    def advance(
        self, seconds: float, read_inputs: Callable[[], Mapping[int, Input]] = dict, speed: float = 1.0
    ) -> Iterator[Snapshot]:
        """Lets time pass, and yields a snapshot for each tick. `read_inputs` gives a tick's inputs, by player."""

    def send(self, player: int, answer: Answer) -> None:
        """Answers that player's open pick."""

    def close(self) -> None:
        """Leaves the match for good."""
