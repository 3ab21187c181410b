"""What every mode shares: a world, the score, and the way a match ends."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from game.content.constants import ticks
from game.content.specs import ArenaSpec, Content, SpawnSpec, Team
from game.modes.scoring import Scorer
from game.modes.setup import Entrant, Outcome, Record, Run, Seat, Setup, SetupError
from game.pilots.controller import PLAYERS, Pick
from game.sim.events import Destroyed, Ended, Event, FinalBlow, RoundStarted
from game.sim.spawning.arrivals import nearest_spot
from game.sim.spawning.units import blueprint_of, spawn
from game.sim.terrain.reach import Hunter, cornering_room
from game.sim.terrain.walls import new_world
from game.sim.world import Blueprint, Unit, World
from game.view.views import Status

AFTERMATH = ticks(2.2)  # From a round's last kill to what comes next.
ROUND_LIMIT = ticks(300)  # With time limits on, a round that lasts this long is lost.


class Mode(ABC):
    world: World
    last_round: int | None = None  # In a run that has an end.

    def __init__(self, content: Content, setup: Setup) -> None:
        self.content = content
        self.setup = setup
        self.seed = setup.seed
        self.round = 1
        self.scorer = Scorer(content, Record())
        self.outcome: Outcome | None = None
        self.picks: tuple[Pick, ...] = ()  # Those that are still open.
        self.checkpoint: Run | None = None
        self.entrants: Sequence[Entrant] = ()  # The blue seats, in modes where they gather upgrades.

    @abstractmethod
    def update(self, events: Sequence[Event]) -> None:
        """React to a tick's events. New ones go to `self.world.events`."""

    @abstractmethod
    def status(self) -> Status: ...

    def answer(self, pick: Pick, option: str) -> None:
        """Close a pick with one of its options. A mode that opens picks extends this to act on them."""
        self.picks = tuple(other for other in self.picks if other != pick)

    def begin_round(self, arena: ArenaSpec, title: str, detail: str = "") -> None:
        # A generator for each round, so that a resumed run meets the same round as an unbroken one.
        rng = Random(f"{self.seed}/rules/{self.round}")
        self.world = new_world(self.content, arena, rng, self.world.last_id if hasattr(self, "world") else 0)
        self.world.events.append(RoundStarted(self.round, title, detail))

    def end(
        self, winner: Team | None, *, wins: tuple[int, int] | None = None, verdict: str = "", detail: str = ""
    ) -> None:
        self.world.ceasefire = True
        self.world.events.append(Ended(winner))
        self.checkpoint = None
        self.outcome = Outcome(
            winner=winner,
            round=self.round,
            record=self.scorer.record,
            killed_by=self.scorer.killed_by,
            builds=tuple(tuple(entrant.upgrades) for entrant in self.entrants),
            wins=wins,
            seed=self.seed,
            last_round=self.last_round,
            verdict=verdict,
            detail=detail,
        )

    def end_in_defeat(self, verdict: str) -> None:
        killed_by = self.scorer.killed_by
        self.end("red", verdict=verdict, detail=f"The last blow: {killed_by}" if killed_by else "")

    def place(self, blueprint: Blueprint, seat: int, hunters: Sequence[Hunter] = ()) -> Unit:
        """Put a unit on its side's next spawn, or as near to it as there is room that the `hunters` can get at."""
        world, start = self.world, self._spawn_for(blueprint, seat)
        if (point := nearest_spot(world, blueprint, start.at, start.at, hunters)) is None:
            raise SetupError(f"the arena '{world.arena.name}' has no room for this {blueprint.spec.name}")
        return spawn(world, blueprint, point, math.radians(start.angle))

    def place_sides(self) -> None:
        sides: dict[Team, tuple[Seat, ...]] = {"blue": self.setup.blue, "red": self.setup.red}
        line_up = [
            (blueprint_of(self.content.units[seat.hull], team, seat.pilot), index)
            for team, seats in sides.items()
            for index, seat in enumerate(seats)
        ]
        hunter = self._least_mobile(line_up)
        for blueprint, index in line_up:
            self.place(blueprint, index, [hunter] if hunter and hunter.blueprint.team != blueprint.team else [])

    def _least_mobile(self, line_up: Sequence[tuple[Blueprint, int]]) -> Hunter | None:
        """The bulkiest hull that a person flies, or else that one could. Its enemies start within its reach."""
        people = [(blueprint, seat) for blueprint, seat in line_up if blueprint.pilot in PLAYERS]
        protected = [(blueprint, seat) for blueprint, seat in line_up if blueprint.spec.protected]
        if not (hulls := people or protected):
            return None
        blueprint, seat = max(hulls, key=lambda hull: cornering_room(hull[0]))
        start = self._spawn_for(blueprint, seat).at
        return Hunter(blueprint, nearest_spot(self.world, blueprint, start, hub=start) or start)

    def _spawn_for(self, blueprint: Blueprint, seat: int) -> SpawnSpec:
        spawns = self.world.arena.blue if blueprint.team == "blue" else self.world.arena.red
        return spawns[seat % len(spawns)]

    def standing_teams(self) -> list[Team]:
        fighting = [unit.team for unit in self.world.units if not unit.spec.hazard]
        return list(dict.fromkeys(fighting))

    def replay_last_kill(self, events: Sequence[Event], team: Team | None = None) -> None:
        """Offer the kill-cam this tick's last kill (of `team`, if given)."""
        for event in reversed(events):
            if isinstance(event, Destroyed) and event.blow and team in (None, event.team):
                self.world.events.append(FinalBlow(event.blow))
                return
