"""All that a screen may know of a match.

A screen reads snapshots, open picks and frozen facts, and it sends inputs. Nothing that it is given leads back to the
`Match`, so it does not depend on where the rules run, or on whether they run at all. `LocalSession`, in loop.py, runs
them in this process, and `game.net` has the sessions of a host and of a guest.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal, Protocol

from msgspec import Struct

from game.bots.drawing import DebugDrawing
from game.content.specs import Team
from game.content.specs.challenges import ChallengeSpec
from game.content.specs.missions import Medal, MissionSpec
from game.modes.info import ModeInfo
from game.modes.setup import Entrant, Outcome, Run, Setup
from game.modes.standings import Bracket, DuelPlan
from game.pilots.controller import Answer, Input, Pick
from game.play.sandbox import Sandbox
from game.storage.profile import Score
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


class Earnings(Struct, frozen=True, kw_only=True):
    """What a match has earned this player so far, and the class in which its score counts."""

    difficulty: str
    mods: tuple[str, ...] = ()
    ranked: bool = False  # It is a match that goes on record.
    slowed: bool = False  # Some of it was played below full speed.
    new_best: bool = False
    best_before: Score | None = None
    in_career: bool = False  # It counts toward challenges and tiers, and rivals will remember it.
    challenges: tuple[ChallengeSpec, ...] = ()  # Those that it has won, in order.
    tiers_opened: dict[str, int] = {}  # By hull.


class BotFacts(Struct, frozen=True, kw_only=True):
    """How one bot's seat stands."""

    name: str
    team: Team
    unit: int  # The id of the last unit that it flew.
    thinking: bool
    forfeit: str  # Why it has forfeited, if it has.
    drawings: tuple[DebugDrawing, ...]


class ReplayFacts(Struct, frozen=True, kw_only=True):
    """The replay that is being made of a match."""

    path: Path
    has_death: bool  # It shows a player being destroyed.


# What a player's screen shows in place of the fight, so that the others can be told. "" is anything else.
Doing = Literal["", "paused", "watching", "reading", "cards", "route", "results", "away"]


class Wait(Struct, frozen=True, array_like=True):
    """One person whom a match on the network is waiting for."""

    # "busy" is any screen that stops time, such as a countdown or the kill-cam. "lost" is a link that has gone quiet.
    reason: Literal["lost", "paused", "picking", "busy"]
    player: int  # 0 for a host that has no seat.
    name: str
    doing: Doing = ""


class Online(Protocol):
    """What a screen must know of a match that is shared with other machines."""

    @property
    def waits(self) -> tuple[Wait, ...]:
        """The people on other machines who keep the match standing, the most serious case first."""

    @property
    def cut_off(self) -> str:
        """Why this machine will see no more of the match, or "" while it goes on."""

    def behind(self, shown: Snapshot) -> Sequence[Snapshot]:
        """Returns the ticks that really happened, for the snapshot that `advance` has just yielded.

        A guest is shown guesses, and a tick late or two at once. What looks back, such as the kill-cam, wants neither.
        """


class Session(Protocol):
    """One match, as the people at this screen take part in it."""

    setup: Setup
    info: ModeInfo
    seed: int
    tick_ms: float  # What a tick has cost lately.

    @property
    def local_players(self) -> list[int]:
        """The numbers of the people at this screen."""

    @property
    def online(self) -> Online | None:
        """The match's side on the network, if it has one. Its time is then shared, and cannot be slowed."""

    @property
    def picks(self) -> tuple[Pick, ...]:
        """The open questions, but for those put to people on other machines. No time passes while there are any."""

    @property
    def outcome(self) -> Outcome | None:
        """The result, once the match has ended."""

    @property
    def bots(self) -> tuple[BotFacts, ...]:
        """The seats that bots fly, always in the same order."""

    @property
    def replay(self) -> ReplayFacts | None:
        """The replay of this match, if one is being recorded."""

    @property
    def owns_save(self) -> bool:
        """Whether this run may be written to its slot. It may not if another run is saved there."""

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

    def earnings(self) -> Earnings:
        """Returns the best score and the unlocks that the match has earned until now."""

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

    def keep_score(self) -> None:
        """Saves what the match has earned, because the player is breaking off and may not come back."""

    def take_over_save(self) -> None:
        """Saves this run from now on, in place of the one that was saved before."""

    def close(self) -> None:
        """Leaves the match for good."""
