"""The course of a run, which is the same in the Tournament and in Survival."""

from abc import abstractmethod
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from game.collision.shapes import Point
from game.content.constants import REROLL
from game.modes.base import AFTERMATH, ROUND_LIMIT, Mode
from game.modes.draft import OFFERED, next_pick, reroll
from game.modes.placing import sweep_leftovers
from game.modes.rounds.plans import headline
from game.modes.rounds.runner import Round
from game.modes.squad import Squad, carry_over
from game.pilots.controller import Pick
from game.sim.combat.stalls import ticks_open
from game.sim.events import Event, PickedUp
from game.view.views import Status


class RoundsMode(Mode):
    """A mode in which a squad fights round after round, and picks cards between them.

    Every round goes through the same steps, and a subclass supplies the abstract methods named here:

    1. The fight, which ends in `_win_round` or `_lose_run`.
    2. A short aftermath, in which the players can still gather pickups.
    3. The picks of cards, one after another, until no seat is owed any.
    4. `_move_on`, which leads to the next round.
    """

    _squad: Squad
    _round: Round
    _locked: Collection[str]  # The cards that are never offered.
    _cards_offered = OFFERED
    _picks_at: int | None = None  # The tick at which the aftermath ends, or None during the fight.

    @property
    def lives(self) -> int:
        return self._squad.lives

    def update(self, events: Sequence[Event]) -> None:
        world = self.world
        world.events += self.scorer.update(world, events)
        if self._picks_at is None:
            self._fight(events)
            return
        if any(isinstance(event, PickedUp) for event in events):
            self._carry_over(events)
        if world.tick >= self._picks_at:
            self._open_picks()

    def answer(self, pick: Pick, option: str) -> None:
        super().answer(pick, option)
        if pick.kind != "upgrade":
            return
        seat = self._squad.seats[pick.seat]
        if option == REROLL:
            reroll(seat.entrant, pick)
        else:
            self._squad.add_card(self.world, seat, option)
            seat.entrant.prizes = seat.entrant.prizes[1:]
        self._open_picks()

    def wrecks(self) -> tuple[Point, ...]:
        return self._squad.wrecks(self.world)

    def hints(self) -> dict[str, str]:
        # A boss's hint is left out, because it changes with each phase and is always on screen.
        if self.picks or self._round.cleared or self._round.plan.boss:
            return {}
        title, hint = headline(self.content, self._round.plan)
        twist = self.content.twists.get(self._round.plan.twist)
        return {title: hint} | ({twist.title.upper(): twist.hint} if twist else {})

    def _status(self, title: str) -> Status:
        base = self.scorer.status(title)
        markers = self._squad.markers(self.world)
        return self._round.status(replace(base, prompt=self._lesson(), lives=self._squad.lives, markers=markers))

    def _lesson(self) -> str:
        """Says how to beat the plated enemy on the field, in the first round, until one has fallen to an opening.

        A player may have skipped flight school, and the round's own hint may be about something else.
        """
        if self.round > 1 or self.world.ceasefire or "OPENING" in self.scorer.record.bonuses:
            return ""
        plated = [unit for unit in self.world.units if unit.team == "red" and unit.spec.gives_openings]
        if stalled := next((unit for unit in plated if ticks_open(unit)), None):
            return f"The {stalled.spec.title} has stalled. Hold your fire, fly round it, and shoot its green side."
        if plated:
            return (
                f"Let the {plated[0].spec.title} take aim, then fly aside. A miss stalls it, and opens its green side."
            )
        return ""

    def _fight(self, events: Sequence[Event]) -> None:
        world, squad = self.world, self._squad
        self._round.update(world, events, self.scorer)
        if self._round.cleared:  # The squad is not updated, so falling in this very tick costs no life.
            world.ceasefire = True
            sweep_leftovers(world)
            for entrant in self.entrants:
                entrant.pickups = ()
            self._picks_at = world.tick + AFTERMATH
            self._win_round(events)
            return
        if squad.update(world, events):
            if squad.lives:
                world.shots.clear()
                squad.announce_lives(world, self.scorer.killed_by)
                squad.return_fallen(world)
            self.replay_last_kill(events, "blue")
        if not squad.lives or (self.setup.time_limits and world.tick >= ROUND_LIMIT):
            self._lose_run()

    def _carry_over(self, events: Sequence[Event]) -> None:
        """Notes what the squad takes into the next round. It is noted again after each pickup in the aftermath."""
        carry_over(self.world, self._squad, events, self._core_regained())

    def _open_picks(self) -> None:
        """Opens each seat's next pick of cards, or moves on if none is owed."""
        picks = (
            next_pick(self.content, entrant, seat, self.seed, self._locked, self._cards_offered)
            for seat, entrant in enumerate(self.entrants)
        )
        self.picks = tuple(pick for pick in picks if pick)
        if not self.picks:
            self._move_on()

    @abstractmethod
    def _win_round(self, events: Sequence[Event]) -> None:
        """Pays for the round that has just been cleared, and ends the match if it was the last."""

    @abstractmethod
    def _lose_run(self) -> None:
        """Ends the match, because the squad is out of lives or out of time."""

    @abstractmethod
    def _core_regained(self) -> float:
        """The share of its core that each seat gets back for the round that was cleared."""

    @abstractmethod
    def _move_on(self) -> None:
        """Goes toward the next round, once all cards are picked. Beginning it sets `_picks_at` back to None."""
