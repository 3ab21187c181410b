"""What the Tournament and Survival do alike: fight a round, let its last moments pass, and then pick cards."""

from abc import abstractmethod
from collections.abc import Sequence

from msgspec.structs import replace

from game.modes.base import Mode
from game.modes.rounds.plans import headline
from game.modes.rounds.runner import Round
from game.modes.run.prizes import reroll
from game.modes.run.squad import Squad
from game.pilots.controller import REROLL, Pick
from game.sim.events import Event, PickedUp
from game.view.views import Status


class RoundsMode(Mode):
    _squad: Squad
    _round: Round
    _picks_at: int | None = None  # The tick at which a cleared round gives way to its picks.

    def update(self, events: Sequence[Event]) -> None:
        world = self.world
        world.events += self.scorer.update(world, events)
        if self._picks_at is None:
            self._fight(events)
            return
        if any(isinstance(event, PickedUp) for event in events):
            self._carry_over(events)
        if world.tick >= self._picks_at:
            self._ask()

    def hints(self) -> dict[str, str]:
        """A boss's hint changes with its phase, and never leaves the screen, so it is not among them."""
        if self.picks or self._round.cleared or self._round.plan.boss:
            return {}
        title, hint = headline(self.content, self._round.plan)
        twist = self.content.twists.get(self._round.plan.twist)
        return {title: hint} | ({twist.title.upper(): twist.hint} if twist else {})

    def _status(self, title: str) -> Status:
        base = self.scorer.status(title)
        return self._round.status(replace(base, lives=self._squad.lives, markers=self._squad.markers(self.world)))

    def _answer_cards(self, pick: Pick, option: str) -> None:
        member = self._squad.members[pick.seat]
        if option == REROLL:
            reroll(member.entrant, pick)
        else:
            self._squad.add_card(self.world, member, option)
            member.entrant.prizes = member.entrant.prizes[1:]
        self._ask()

    @abstractmethod
    def _fight(self, events: Sequence[Event]) -> None:
        """Play a tick of the round, and set `_picks_at` once it is cleared."""

    @abstractmethod
    def _carry_over(self, events: Sequence[Event]) -> None:
        """Note what the squad takes into the next round."""

    @abstractmethod
    def _ask(self) -> None:
        """Open the picks that are still owed, or move on."""
