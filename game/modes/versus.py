"""Versus: bouts until one side has won enough of them. The boundary closes, so nobody can stall."""

from collections.abc import Sequence

from game.content.constants import ticks
from game.content.specs import Content
from game.modes.base import AFTERMATH, Mode
from game.modes.info import ModeInfo
from game.modes.placing import drop_supplies, place_sides
from game.modes.setup import Seat, Setup
from game.sim.events import Event, RoundCleared
from game.view.views import Status

WINS_NEEDED = 3
CLOSES_FROM = ticks(20)
CLOSES_IN = ticks(35)
MOST_BOUTS = 15  # Two idle sides, or two bots that have both forfeited, would draw for ever.


class Versus(Mode):
    def __init__(self, content: Content, setup: Setup) -> None:
        super().__init__(content, setup)
        self._wins = {"blue": 0, "red": 0}
        self._begin_bout()

    def update(self, events: Sequence[Event]) -> None:
        self.scorer.update(self.world, events)
        if self._next_bout_at is not None:
            if self.world.tick >= self._next_bout_at:
                self.round += 1
                self._begin_bout()
        elif len(self.teams_left()) < 2:
            self._end_bout(events)
        else:
            drop_supplies(self.world, ("laser", "shield", "overdrive"))
            if self.world.tick > CLOSES_FROM:
                self.close_boundary(self.world.tick - CLOSES_FROM, CLOSES_IN)

    def status(self) -> Status:
        return Status(f"BOUT {self.round}", wins=self._tally(), wins_needed=WINS_NEEDED)

    def _tally(self) -> tuple[int, int]:
        return self._wins["blue"], self._wins["red"]

    def _begin_bout(self) -> None:
        self._next_bout_at: int | None = None
        detail = "Match point" if max(self._tally()) == WINS_NEEDED - 1 else f"First to {WINS_NEEDED}"
        self.begin_round(self.setup.arena or self.content.arenas["pillars"], f"BOUT {self.round}", detail)
        place_sides(self.world, self.setup)

    def _end_bout(self, events: Sequence[Event]) -> None:
        winner = next(iter(self.teams_left()), None)
        self.replay_last_kill(events)
        if winner:
            self._wins[winner] += 1
        if winner and self._wins[winner] == WINS_NEEDED:
            self.end(winner, wins=self._tally())
        elif self.round >= MOST_BOUTS:
            self.end(
                None, wins=self._tally(), verdict="DRAW", detail=f"No side won {WINS_NEEDED} of {MOST_BOUTS} bouts"
            )
        else:
            self.world.ceasefire = True
            self.world.pickups.clear()  # Each bout starts even, so these could only be taken and lost.
            self.world.events.append(RoundCleared(self.round, "{} - {}".format(*self._tally()) if winner else "DRAW"))
            self._next_bout_at = self.world.tick + AFTERMATH


VERSUS = ModeInfo(
    name="versus",
    rules=Versus,
    title="Versus",
    blurb=f"Two players at one keyboard. First to {WINS_NEEDED}.",
    tagline=f"First to {WINS_NEEDED}. The boundary closes on those who stall.",
    options=frozenset({"blue", "red", "arena", "jitter"}),
    red=(Seat("fighter", "p2"),),
    setup_screen="pair",
    hosted=True,
)
