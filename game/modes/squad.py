"""The players' side in a run: its builds, its shared lives, and what it carries from one world to the next."""

import dataclasses
import math
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from game.collision.shapes import Point
from game.content.builds import cards_and_sets
from game.content.constants import ticks
from game.content.specs import Content, Traits
from game.modes.placing import place
from game.modes.setup import WHOLE_PLATES, Entrant, Run, SetupError
from game.modes.tally import tally_tick
from game.sim.events import Announced, Destroyed, Event, PickedUp
from game.sim.spawning.arrivals import announce, nearest_spot
from game.sim.spawning.pickups import apply_pickup
from game.sim.spawning.units import apply_blueprint, blueprint_of
from game.sim.unit import Blueprint, Unit
from game.sim.world import World
from game.view.views import MarkerView

RESPAWN_TIME = ticks(1.6)
RESPAWN_SHIELD = ticks(3)
REVIVE_RADIUS = 110.0
REVIVE_TIME = ticks(1.5)


@dataclass(eq=False)
class SquadSeat:
    """Links an entrant to its hull in the world. A respawn gets a new id, so the hull is found by its blueprint."""

    entrant: Entrant
    blueprint: Blueprint
    last_seen: Point = (0.0, 0.0)
    reviving: int = 0  # The ticks for which a partner has stayed by the wreck.


class Squad:
    """The blue seats of a run. A partner can revive a fallen seat, and a life is lost only when all have fallen."""

    def __init__(self, content: Content, entrants: Sequence[Entrant], lives: int, bonus: Traits) -> None:
        self.lives = lives
        self._content = content
        self._bonus = bonus
        self.seats = [
            SquadSeat(entrant, self._blueprint_for(entrant, number)) for number, entrant in enumerate(entrants)
        ]

    def unit_of(self, world: World, seat: SquadSeat) -> Unit | None:
        for unit in world.units:
            if unit.blueprint is seat.blueprint:
                return unit
        return None

    def add_card(self, world: World, seat: SquadSeat, name: str) -> None:
        """Adds a card to a seat's build, and to its hull, whether that is flying or about to respawn."""
        unit = self.unit_of(world, seat)
        arrivals = [arrival for arrival in world.arrivals if arrival.blueprint is seat.blueprint]
        seat.entrant.cards.append(name)
        seat.blueprint = self._blueprint_for(seat.entrant, seat.blueprint.seat)
        if unit:
            apply_blueprint(self._content, unit, seat.blueprint)
        for arrival in arrivals:
            arrival.blueprint = seat.blueprint

    def update(self, world: World, events: Sequence[Event]) -> bool:
        """Revives the fallen, and returns whether the squad lost a life in this tick."""
        flying = []
        for seat in self.seats:
            if unit := self.unit_of(world, seat):
                tally_tick(seat.entrant.tally, world, unit, events)
                seat.last_seen = unit.box.center
                flying.append(seat.last_seen)
        if len(flying) == len(self.seats):
            return False
        fallen = self._fallen(world)
        if len(fallen) < len(self.seats):
            for seat in fallen:
                self._revive(world, seat, flying)
            return False
        if not any(isinstance(event, Destroyed) for event in events):
            return False
        self.lives -= 1
        return True

    def announce_lives(self, world: World, killed_by: str) -> None:
        world.events.append(Announced("LAST LIFE" if self.lives == 1 else f"{self.lives} LIVES LEFT", killed_by))

    def return_fallen(self, world: World) -> None:
        for seat in self._fallen(world):
            _bring_back(world, seat, None, RESPAWN_TIME)

    def markers(self, world: World) -> tuple[MarkerView, ...]:
        fallen = self._fallen(world)
        if len(fallen) == len(self.seats) or world.ceasefire:
            return ()
        return tuple(
            MarkerView("revive", "blue", *seat.last_seen, REVIVE_RADIUS, seat.reviving / REVIVE_TIME) for seat in fallen
        )

    def wrecks(self, world: World) -> tuple[Point, ...]:
        return tuple([(marker.x, marker.y) for marker in self.markers(world)]) if len(self.seats) > 1 else ()

    def _blueprint_for(self, entrant: Entrant, number: int) -> Blueprint:
        hull, cards = self._content.units[entrant.hull], cards_and_sets(self._content, entrant.cards)
        blueprint = blueprint_of(hull, "blue", entrant.pilot, self._bonus, hull.cards.refit, cards=cards)
        return dataclasses.replace(blueprint, seat=number)

    def _fallen(self, world: World) -> list[SquadSeat]:
        return [
            seat
            for seat in self.seats
            if not self.unit_of(world, seat) and all(a.blueprint is not seat.blueprint for a in world.arrivals)
        ]

    def _revive(self, world: World, seat: SquadSeat, helpers: list[Point]) -> None:
        helped = any(math.dist(helper, seat.last_seen) < REVIVE_RADIUS for helper in helpers)
        seat.reviving = seat.reviving + 1 if helped else max(seat.reviving - 1, 0)
        if seat.reviving >= REVIVE_TIME:
            world.events.append(Announced("REVIVED"))
            _bring_back(world, seat, nearest_spot(world, seat.blueprint, seat.last_seen), ticks(0.5))


def _bring_back(world: World, seat: SquadSeat, point: Point | None, delay: int) -> None:
    seat.reviving = 0
    if arrival := announce(world, seat.blueprint, point, delay):
        arrival.shield = RESPAWN_SHIELD


def deploy(world: World, squad: Squad, squeeze: bool) -> None:
    """Puts the squad in a new world. A seat with no core left stays out, and waits to be revived.

    If the arena has no room for a hull, this raises SetupError. In the middle of a run that is too late, so with
    `squeeze` the seat waits to be revived instead.
    """
    rules = world.content.rules
    if not any(seat.entrant.core for seat in squad.seats):
        squad.seats[0].entrant.core = rules.squad.core_regained  # Somebody must fly, to revive the others.
    for number, seat in enumerate(squad.seats):
        seat.last_seen, seat.reviving = world.arena.blue[number % len(world.arena.blue)].at, 0
        if not seat.entrant.core:
            continue
        try:
            unit = place(world, seat.blueprint, number)
        except SetupError:
            if squeeze:
                continue
            raise
        unit.core *= seat.entrant.core
        if seat.entrant.plates != WHOLE_PLATES:
            unit.plates = [full * share for full, share in zip(unit.full_plates, seat.entrant.plates, strict=True)]
            unit.since_hit = 0  # Otherwise the worn plates would regrow at once.
        unit.laser.meter = seat.entrant.meter
        for kind in seat.entrant.pickups:
            apply_pickup(unit, kind, rules.pickups)


def carry_over(world: World, squad: Squad, events: Sequence[Event], regained: float) -> None:
    """Notes each seat's core, meter and fresh pickups in its entrant, because the next round makes a new hull."""
    for seat in squad.seats:
        entrant, unit = seat.entrant, squad.unit_of(world, seat)
        entrant.core = min(_core_of(world, squad, seat) + regained, 1.0)
        entrant.plates = WHOLE_PLATES
        entrant.meter = min(unit.laser.meter, 1.0) if unit else 0.0
        for event in events:
            # A repair already shows in the core.
            if isinstance(event, PickedUp) and unit and event.unit == unit.id and event.kind != "repair":
                entrant.pickups += (event.kind,)


def make_whole(entrants: Sequence[Entrant]) -> None:
    for entrant in entrants:
        entrant.core, entrant.plates = 1.0, WHOLE_PLATES


def with_wounds(saved: Run, world: World, squad: Squad, ceilings: Sequence[float], wounded: bool) -> Run:
    """Returns the saved start of a round, less the lives and armor lost since, or `saved` itself if none were.

    Continuing plays the round again with all its repair pickups. So that quitting cannot be used to heal, no seat is
    saved with more core than its ceiling, which is what it began the round or its latest life with.
    """
    entrants = [
        replace(entrant, core=min(_core_of(world, squad, seat), most), plates=_plates_of(world, squad, seat))
        for entrant, seat, most in zip(saved.entrants, squad.seats, ceilings, strict=True)
    ]
    if (entrants, squad.lives, wounded) == (saved.entrants, saved.lives, saved.wounded):
        return saved
    return replace(saved, entrants=entrants, lives=squad.lives, wounded=wounded)


def _plates_of(world: World, squad: Squad, seat: SquadSeat) -> tuple[float, float, float, float]:
    if (unit := squad.unit_of(world, seat)) is None or tuple(unit.plates) == unit.full_plates:
        return WHOLE_PLATES
    shares = zip(unit.plates, unit.full_plates, strict=True)
    front, right, rear, left = (min(plate / full, 1.0) if full else 1.0 for plate, full in shares)
    return front, right, rear, left


def _core_of(world: World, squad: Squad, seat: SquadSeat) -> float:
    """Returns the share of a seat's core that is left. A seat that is about to respawn has a whole one."""
    if unit := squad.unit_of(world, seat):
        return max(unit.core / unit.full_core, 0.0)
    return float(any(arrival.blueprint is seat.blueprint for arrival in world.arrivals))
