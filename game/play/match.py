"""A match is a world, its pilots and a mode. This is the one tick driver for the window, `simulate` and the tests."""

import hashlib
from collections.abc import Callable, Collection, Mapping
from random import Random

from game.content.specs import Content, UpgradeSpec
from game.modes.base import Mode
from game.modes.school import School
from game.modes.setup import MAX_SEATS, PLAYERS, ModeName, Outcome, Run, Seat, Setup, SetupError
from game.modes.skirmish import Skirmish
from game.modes.survival import Survival
from game.modes.tournament import Tournament
from game.modes.versus import Versus
from game.pilots.ai.perception import Memory
from game.pilots.ai.pilot import Pilot
from game.pilots.twin_stick import twin_stick
from game.sim.command import IDLE, Command, Sticks
from game.sim.events import Event
from game.sim.step import step
from game.sim.world import Unit, World
from game.view.snapshot import snapshot
from game.view.views import Snapshot

__all__ = ["Match", "SetupError", "hull_names", "pilot_names"]

MODES: dict[ModeName, Callable[[Content, Setup], Mode]] = {
    "skirmish": Skirmish,
    "tournament": Tournament,
    "survival": Survival,
    "versus": Versus,
    "school": School,
}


class Match:
    def __init__(self, content: Content, setup: Setup) -> None:
        _check(content, setup)
        self.setup = setup
        self.ticks = 0
        self._mode = MODES[setup.mode](content, setup)
        self._memory = Memory()
        self._pilots: dict[int, Pilot] = {}
        self._events: list[Event] = []

    @property
    def seed(self) -> int:
        return self._mode.seed

    @property
    def world(self) -> World:
        return self._mode.world

    @property
    def round(self) -> int:
        return self._mode.round

    @property
    def outcome(self) -> Outcome | None:
        return self._mode.outcome

    @property
    def offers(self) -> dict[int, tuple[UpgradeSpec, ...]]:
        """The upgrades that each player must choose from. The match stands still until all have."""
        return self._mode.offers

    @property
    def checkpoint(self) -> Run | None:
        """The Tournament as it should be saved: a new object whenever that changes."""
        return self._mode.checkpoint

    def build_of(self, player: int) -> list[str]:
        """The upgrades that a player has now, in the order in which they came."""
        return [name for each in self._mode.entrants if PLAYERS.get(each.pilot) == player for name in each.upgrades]

    def choose(self, player: int, upgrade: str) -> None:
        self._mode.choose(player, upgrade)

    def tick(self, inputs: Mapping[int, Command | Sticks] | None = None) -> list[Event]:
        """Run one tick, with each person's input by player number. After the end, the world drifts on harmlessly."""
        if self.offers:
            self._events = []
            return []
        self.ticks += 1
        self._events = step(self.world, self._commands(inputs or {}))
        if not self.outcome:
            self._mode.update(self._events)
            self._events = self._events + self.world.take_events()
        return self._events

    def snapshot(self) -> Snapshot:
        players = {unit.id: player for unit in self.world.units if (player := _player_of(unit))}
        return snapshot(self.world, self.ticks, players, self._mode.status(), self._events)

    def digest(self) -> str:
        """A hash of the state. `repr` keeps every bit of a float."""
        world = self.world
        state = (
            self.ticks,
            self._mode.scorer.record,
            [(u.id, u.box.center, u.box.angle, u.vx, u.vy, u.plates, u.core, u.charges) for u in world.units],
            [[(gun.stage, gun.left) for gun in unit.guns] for unit in world.units],
            [(shot.x, shot.y, shot.dx, shot.dy, shot.life) for shot in world.shots],
            [(wall.box.angle, wall.strength) for wall in world.walls],
            [(pickup.kind, pickup.box.center) for pickup in world.pickups],
            world.rng.getstate(),
        )
        return hashlib.sha256(repr(state).encode()).hexdigest()

    def _commands(self, inputs: Mapping[int, Command | Sticks]) -> dict[int, Command]:
        world = self.world
        self._memory.record(world)
        commands, pilots = {}, {}
        for unit in world.units:
            if player := _player_of(unit):
                given = inputs.get(player, IDLE)
                commands[unit.id] = twin_stick(world, unit, given) if isinstance(given, Sticks) else given
            else:
                pilots[unit.id] = pilot = self._pilots.get(unit.id) or self._new_pilot(unit)
                commands[unit.id] = pilot.command(world, unit, self._memory)
        self._pilots = pilots
        return commands

    def _new_pilot(self, unit: Unit) -> Pilot:
        # Seeded within the round, so that a resumed run meets the same pilots as an unbroken one.
        seed = f"{self.seed}/pilot/{self._mode.round}/{unit.id - self.world.first_id}"
        return Pilot(self.world.content.pilots[unit.blueprint.pilot], Random(seed))


def _player_of(unit: Unit) -> int:
    return PLAYERS.get(unit.blueprint.pilot, 0)


def hull_names(content: Content) -> list[str]:
    return [name for name, spec in content.units.items() if not spec.hazard]


def pilot_names(content: Content) -> list[str]:
    return [*PLAYERS, *content.pilots]


def _check(content: Content, setup: Setup) -> None:
    blue, difficulty = setup.blue, setup.difficulty
    if run := setup.resume:
        blue, difficulty = tuple(Seat(entrant.hull, entrant.pilot) for entrant in run.entrants), run.difficulty
        for entrant in run.entrants:
            for upgrade in entrant.upgrades:
                _known("upgrade", upgrade, content.upgrades)
        if run.cleared >= len(content.rounds):
            raise SetupError(f"the saved run is past the last round, {len(content.rounds)}")
    _known("difficulty", difficulty, content.difficulties)
    sides = {"blue": blue, "red": setup.red} if setup.mode in ("skirmish", "versus") else {"blue": blue}
    for team, side in sides.items():
        if not 1 <= len(side) <= MAX_SEATS:
            raise SetupError(f"the {team} side needs 1 to {MAX_SEATS} units, not {len(side)}")
    seats = [seat for side in sides.values() for seat in side]
    for seat in seats:
        _known("hull", seat.hull, hull_names(content))
        _known("pilot", seat.pilot, pilot_names(content))
    for player in PLAYERS:
        if sum(seat.pilot == player for seat in seats) > 1:
            raise SetupError(f"{player} can fly only one unit")


def _known(kind: str, name: str, names: Collection[str]) -> None:
    if name not in names:
        raise SetupError(f"unknown {kind} '{name}': choose from {', '.join(names)}")
