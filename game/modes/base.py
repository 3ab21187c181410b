"""What every mode shares: a world, the score, and the way a match ends."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from game.bots.observation import Run as SeenRun
from game.collision.shapes import Point
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH, REROLL, ticks
from game.content.specs import ArenaSpec, Content, Team
from game.content.specs.orders import Orders
from game.modes.scoring import Scorer
from game.modes.setup import Entrant, Outcome, Run, Scorecard, Setup
from game.modes.standings import Bracket, DuelPlan, DuelResult
from game.pilots.controller import Controller, Pick
from game.sim.border import narrowed, widest_zone
from game.sim.events import Announced, CardTaken, Destroyed, Ended, Event, FinalBlow, RoundStarted
from game.sim.walls import new_world
from game.sim.world import World
from game.view.views import Status

AFTERMATH = ticks(2.2)  # From a round's last kill to what comes next.
ROUND_LIMIT = ticks(300)  # With time limits on, a round that lasts this long is lost.
UNDER_THE_BANNER = (FIELD_WIDTH / 2, FIELD_HEIGHT * 0.62)  # Where the points for a round or a duel are shown.


class Mode(ABC):
    """The rules of one kind of match. A mode makes the world, and `update` reacts to what happens in it.

    Its attributes are state that `Match.copy` must be able to copy, so they hold no functions or generators.
    """

    world: World
    last_round: int | None = None  # The round that wins a run, if the run has an end.
    bracket: Bracket | None = None  # Only a Tournament has one.
    controller: Controller | None = None  # If a mode sets this, it flies every unit in place of the pilots.

    def __init__(self, content: Content, setup: Setup) -> None:
        self.content = content
        self.setup = setup
        self.seed = setup.seed
        self.round = setup.first_round or 1
        self.scorer = Scorer(content, Scorecard())
        self.outcome: Outcome | None = None
        self.picks: tuple[Pick, ...] = ()  # The picks that are still open.
        self.checkpoint: Run | None = None  # The run as it should be saved, in a mode that saves one.
        self.entrants: Sequence[Entrant] = ()  # The blue seats, in modes where they gather cards.
        self.duels: list[DuelResult] = []  # Each try that has ended in this match.
        self.news: list[Event] = []  # Events that belong to no world, and so outlast a change of round.

    @abstractmethod
    def update(self, events: Sequence[Event]) -> None:
        """Reacts to a tick's events. New ones go to `self.world.events`."""

    @abstractmethod
    def status(self) -> Status:
        """Returns what the HUD shows: the title, the score, the lives and so on."""

    @property
    def lives(self) -> int:
        """How many lives blue has, with the present one."""
        return 1

    def run_of(self, team: Team, seat: int) -> SeenRun:
        """Returns what the HUD would tell a seat's pilot. `status` is too slow for a bot's every tick."""
        score = self.scorer.record.score
        if team == "red" or seat >= len(self.entrants):
            return SeenRun(self.round, 1, score)
        entrant = self.entrants[seat]
        return SeenRun(self.round, self.lives, score, tuple(entrant.cards), entrant.rerolls, self.wrecks())

    def wrecks(self) -> tuple[Point, ...]:
        """Returns the places at which a fallen seat can be revived."""
        return ()

    def hints(self) -> dict[str, str]:
        """Returns advice on the round that is being fought, by the title of what each line is about."""
        return {}

    def duel_plan(self) -> DuelPlan | None:
        """Returns the duel that is being fought, or that the open picks lead to."""
        return None

    def before_tick(self) -> None:  # noqa: B027
        """Prepares for a tick. This is called only when no pick is open, so time is about to pass."""

    def answer(self, pick: Pick, option: str) -> None:
        """Closes a pick with one of its options. A mode that opens picks extends this to act on them."""
        self.picks = tuple(other for other in self.picks if other != pick)
        if pick.kind == "upgrade" and option != REROLL:
            self.news.append(CardTaken(option, pick.options, pick.seat))

    def give_orders(self, pick: Pick, orders: Orders) -> None:
        """Closes a pick of orders. Only a mode that is played in turns opens one, and extends this to obey them."""
        self.picks = tuple(other for other in self.picks if other != pick)

    def begin_round(self, arena: ArenaSpec, title: str, detail: str = "", boss: str | None = None) -> None:
        """Replaces the world with an empty one in this arena, and announces the round."""
        self.begin_world(arena, str(self.round))
        self.world.events.append(RoundStarted(self.round, title, detail, arena.name, boss))

    def begin_world(self, arena: ArenaSpec, name: str) -> None:
        """Replaces the world with an empty one. The `name` seeds it, so a resumed run meets the same one."""
        rng = Random(f"{self.seed}/rules/{name}")
        self.world = new_world(self.content, arena, rng, self.world.last_id if hasattr(self, "world") else 0)

    def end(
        self, winner: Team | None, *, wins: tuple[int, int] | None = None, verdict: str = "", detail: str = ""
    ) -> None:
        """Ends the match. With no `winner`, it is a draw."""
        self.world.ceasefire = True
        self.world.events.append(Ended(winner))
        self.checkpoint = None
        self.outcome = Outcome(
            winner=winner,
            round=self.round,
            record=self.scorer.record,
            killed_by=self.scorer.killed_by,
            advice=self.scorer.advice if winner == "red" and not wins else "",
            builds=tuple(tuple(entrant.cards) for entrant in self.entrants),
            wins=wins,
            seed=self.seed,
            last_round=self.last_round,
            verdict=verdict,
            detail=detail,
        )

    def end_in_defeat(self, verdict: str) -> None:
        killed_by = self.scorer.killed_by
        self.end("red", verdict=verdict, detail=f"The last blow: {killed_by}" if killed_by else "")

    def close_boundary(self, elapsed: int, duration: int) -> None:
        """Shrinks the safe zone toward the middle of the field. Call it for each tick or turn, counting from 1."""
        if elapsed == 1:
            self.world.events.append(Announced("BOUNDARY CLOSING", "Outside it, you burn"))
        left = max(1 - elapsed / duration, 0.0)
        half_x, half_y = widest_zone(self.world.floor.outline)
        self.world.safe_zone = narrowed(self.world.safe_zone, (half_x * left, half_y * left))

    def teams_left(self) -> list[Team]:
        """Returns the teams that still have a unit flying. Mines do not count."""
        fighting = [unit.team for unit in self.world.units if not unit.is_hazard]
        return list(dict.fromkeys(fighting))

    def replay_last_kill(self, events: Sequence[Event], team: Team | None = None) -> None:
        """Offers the kill-cam this tick's last kill (of `team`, if given)."""
        for event in reversed(events):
            if isinstance(event, Destroyed) and event.blow and team in (None, event.team):
                self.world.events.append(FinalBlow(event.blow, self.scorer.advice if event.team == "blue" else ""))
                return
