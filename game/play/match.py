"""A match: a mode, its world and the controllers of its pilots."""

import math
from collections.abc import Mapping, Sequence

from game import __version__
from game.bots.hosting.bots import Bots, BotSeat
from game.content.specs import Content, Team
from game.modes.base import Mode
from game.modes.catalog import MODES
from game.modes.info import ModeInfo
from game.modes.setup import Entrant, Outcome, Run, Setup, is_bot
from game.modes.standings import DuelResult
from game.modes.tactics.battle import Tactics
from game.pilots.controller import PLAYERS, Controller, Input, Pick
from game.pilots.dispatch import Dispatcher
from game.play.lineup import check_setup
from game.sim.events import Event, Started
from game.sim.state import copy_state, hash_state
from game.sim.step import step
from game.sim.world import World
from game.view.forecast import Wedge
from game.view.snapshot import snapshot
from game.view.views import Snapshot


class Match:
    """One game from its start to its outcome. It moves only when `tick` is called, and touches no clock or file."""

    def __init__(self, content: Content, setup: Setup, guests: Mapping[str, Controller] | None = None) -> None:
        """`guests` are controllers from outside, by the pilot's name that their seats bear. Raises SetupError.

        The bots that the line-up names join as guests too. Call `bots.dismiss` on leaving a match unfinished.
        """
        seats, guests = _bot_seats(setup), dict(guests or {})
        check_setup(content, setup, [*(seat.pilot for seat in seats), *guests])
        self.setup = setup
        self.ticks = 0
        self.wedge: Wedge = "whole" if self.info.in_turns else "unfolding"  # As its snapshots show it.
        self._mode = self.info.rules(content, setup)
        self.bots = Bots(seats, self._mode)
        self._dispatcher = Dispatcher({seat.pilot: self.bots for seat in seats} | guests, self._mode.controller)
        self._events: list[Event] = []
        self._mode.news.insert(0, self._started())
        self._ask_for_picks()  # A run may have been saved with some open.

    @property
    def info(self) -> ModeInfo:
        return MODES[self.setup.mode]

    @property
    def mode(self) -> Mode:
        return self._mode

    @property
    def seed(self) -> int:
        return self._mode.seed

    @property
    def world(self) -> World:
        return self._mode.world

    @property
    def content(self) -> Content:
        return self.world.content

    @property
    def round(self) -> int:
        return self._mode.round

    @property
    def outcome(self) -> Outcome | None:
        return self._mode.outcome

    @property
    def score(self) -> int:
        return self._mode.scorer.record.score

    @property
    def ticks_fought(self) -> int:
        """The length of the run so far. Unlike `ticks`, it goes on from a saved run's."""
        return self._mode.scorer.record.ticks

    @property
    def flawless(self) -> bool:
        """Whether no player's core has been hit in this round."""
        return not self._mode.scorer.wounded

    @property
    def duels(self) -> Sequence[DuelResult]:
        return self._mode.duels

    @property
    def picks(self) -> tuple[Pick, ...]:
        """The picks that are still open. The built-in AI answers at once, so these wait for people and bots."""
        return self._mode.picks

    @property
    def checkpoint(self) -> Run | None:
        """The run as it should be saved. It is a new object whenever that changes."""
        return self._mode.checkpoint

    @property
    def entrants(self) -> Sequence[Entrant]:
        """The seats of a run, to be read only. Other modes have none."""
        return self._mode.entrants

    @property
    def first_build(self) -> tuple[str, ...]:
        """The cards of blue's first seat, in the order in which they came."""
        return tuple(name for each in self._mode.entrants[:1] for name in each.cards)

    def ready(self, patience: float = math.inf) -> bool:
        """Has the bots think, waits up to `patience` seconds, and returns whether `tick` can run without waiting."""
        return bool(self.outcome) or self.bots.ready(self.world, self.seed, self.round, self.picks, patience)

    def tick(self, inputs: Mapping[int, Input] | None = None) -> list[Event]:
        """Runs one tick, with each person's input by player number.

        While a pick is open, only answers count and no time passes. After the end, the world drifts on harmlessly.
        """
        mode = self._mode
        self._dispatcher.hear(inputs or {})
        if mode.outcome:
            self.bots.dismiss()
        if mode.picks:
            self._ask_for_picks()
            self._events = self._take_news()
            return self._events
        self.ticks += 1
        mode.before_tick()
        earlier = self._take_news() if mode.news else ()
        self._events = step(mode.world, self._dispatcher.commands(mode.world, mode.seed, mode.round))
        if not mode.outcome:
            mode.update(self._events)
            if mode.picks:
                self._ask_for_picks()
            if earlier or mode.news or mode.world.events:
                self._events = [*earlier, *self._events, *self._take_news(), *mode.world.take_events()]
            if outcome := self.outcome:
                self.bots.tell_result(outcome.winner)
        return self._events

    def snapshot(self) -> Snapshot:
        players = {unit.id: player for unit in self.world.units if (player := PLAYERS.get(unit.blueprint.pilot))}
        status = self._mode.status()
        return snapshot(self.world, self.ticks, players, status, self._events, wedge=self.wedge)

    def copy(self) -> "Match":
        """Returns a match that plays on exactly as this one would, down to what its AI has seen and planned.

        Guests are copied too, so this raises TypeError for one that holds more than plain data.
        """
        return copy_state(self)

    def digest(self) -> str:
        """Hashes all the state: the world, the mode and the pilots' minds."""
        return hash_state(self, Setup, Bots)

    def _started(self) -> Started:
        if not self.info.round_word:
            return Started(__version__, self.info.name, self.seed)
        return Started(__version__, self.info.name, self.seed, self.score, self._mode.status().lives, self.first_build)

    def _take_news(self) -> list[Event]:
        news, self._mode.news = self._mode.news, []
        return news

    def _ask_for_picks(self) -> None:
        """Collects the answers that are ready. An answer may open another pick, so each starts this over."""
        for pick in self._mode.picks:
            choice = self._dispatcher.choose(pick)
            if choice is None:
                continue
            if isinstance(choice, str):
                self._mode.answer(pick, choice)
            else:
                self._mode.give_orders(pick, choice)
            self._ask_for_picks()
            return


def _bot_seats(setup: Setup) -> list[BotSeat]:
    """Lists the bots in a line-up. A saved run's seats are left out, so that a data file can never run code."""
    sides: tuple[Team, ...] = ("blue", "red")
    return [
        BotSeat(seat.pilot, team, index)
        for team, side in zip(sides, (setup.blue, setup.red), strict=True)
        for index, seat in enumerate(side)
        if is_bot(seat.pilot)
    ]


def battle_of(match: Match) -> Tactics:
    """Returns the mode of a match that is played in turns."""
    if not isinstance(match.mode, Tactics):
        raise TypeError(f"{match.info.name} is not played in turns")
    return match.mode
