"""Skirmish: any two sides, one life each, last side flying wins."""

from collections.abc import Sequence

from game.content.constants import ticks
from game.content.specs import Content
from game.modes.base import Mode
from game.modes.info import ModeInfo
from game.modes.placing import drop_supplies, place_sides
from game.modes.setup import Seat, Setup
from game.pilots.controller import PLAYERS
from game.sim.events import Destroyed, Event
from game.view.views import Status

DRAW_AT = ticks(120)


class Skirmish(Mode):
    def __init__(self, content: Content, setup: Setup) -> None:
        super().__init__(content, setup)
        arena = setup.arena or content.arenas["open"]
        self.begin_round(arena, "SKIRMISH", arena.title)
        self.entrants = setup.new_entrants()
        place_sides(self.world, self.setup)
        self._players_flying = self._any_player()

    def update(self, events: Sequence[Event]) -> None:
        self.world.events += self.scorer.update(self.world, events)
        drop_supplies(self.world, ("laser", "shield", "laser", "overdrive", "repair"))
        if events and any(isinstance(event, Destroyed) for event in events):
            standing = self.teams_left()
            last_player_fell = self._players_flying and not self._any_player()
            self._players_flying = self._any_player()
            if len(standing) < 2 or last_player_fell:
                self.replay_last_kill(events)
            if len(standing) < 2:
                self.end(standing[0] if standing else None)
        if self.setup.time_limits and self.world.tick >= DRAW_AT and not self.outcome:
            self.end(None)

    def status(self) -> Status:
        on_blue, on_red = (any(seat.pilot in PLAYERS for seat in side) for side in (self.setup.blue, self.setup.red))
        if on_red and not on_blue:
            return Status("SKIRMISH")  # The score is blue's.
        return self.scorer.status("SKIRMISH")

    def _any_player(self) -> bool:
        return any(unit.blueprint.pilot in PLAYERS for unit in self.world.units)


SKIRMISH = ModeInfo(
    name="skirmish",
    rules=Skirmish,
    title="Skirmish",
    blurb="One quick battle. Pick your hull, your opponents and the arena.",
    tagline="One battle. The last side flying wins.",
    options=frozenset({"blue", "red", "arena", "jitter", "upgrades"}),
    blue=(Seat("fighter", "p1"), Seat("fighter", "veteran")),
    red=(Seat("fighter", "rookie"), Seat("fighter", "rookie"), Seat("gunship", "rookie")),
    setup_screen="sides",
    one_life=True,
)
