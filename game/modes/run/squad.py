"""The players' side in Tournament and Survival: builds, shared lives, and reviving a fallen partner."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from game.collision.shapes import Point
from game.content.builds import cards_and_sets
from game.content.constants import ticks
from game.content.specs import Content, Traits
from game.modes.setup import Entrant
from game.modes.tally import tally_tick
from game.sim.events import Announced, Destroyed, Event
from game.sim.spawning.arrivals import announce, nearest_spot
from game.sim.spawning.units import apply_blueprint, blueprint_of
from game.sim.world import Blueprint, Unit, World
from game.view.views import MarkerView

RESPAWN_TIME = ticks(1.6)
RESPAWN_SHIELD = ticks(3)
REVIVE_RADIUS = 110.0
REVIVE_TIME = ticks(1.5)


@dataclass(eq=False)
class Member:
    entrant: Entrant
    blueprint: Blueprint
    last_seen: Point = (0.0, 0.0)
    reviving: int = 0


class Squad:
    def __init__(self, content: Content, entrants: Sequence[Entrant], lives: int, bonus: Traits) -> None:
        self.lives = lives
        self._content = content
        self._bonus = bonus
        self.members = [Member(entrant, self._design(entrant, seat)) for seat, entrant in enumerate(entrants)]

    def unit_of(self, world: World, member: Member) -> Unit | None:
        return next((unit for unit in world.units if unit.blueprint is member.blueprint), None)

    def add_card(self, world: World, member: Member, name: str) -> None:
        unit = self.unit_of(world, member)
        arrivals = [arrival for arrival in world.arrivals if arrival.blueprint is member.blueprint]
        member.entrant.cards.append(name)
        member.blueprint = self._design(member.entrant, member.blueprint.seat)
        if unit:
            apply_blueprint(self._content, unit, member.blueprint)
        for arrival in arrivals:
            arrival.blueprint = member.blueprint

    def update(self, world: World, events: Sequence[Event], killed_by: str) -> bool:
        """True if a life was lost: that takes the whole squad falling."""
        flying = []
        for member in self.members:
            if unit := self.unit_of(world, member):
                tally_tick(member.entrant.tally, world, unit, events)
                member.last_seen = unit.box.center
                flying.append(member.last_seen)
        fallen = self._fallen(world)
        if len(fallen) < len(self.members):
            for member in fallen:
                self._revive(world, member, flying)
            return False
        if not any(isinstance(event, Destroyed) for event in events):
            return False
        self.lives -= 1
        if self.lives:
            world.shots.clear()
            world.events.append(Announced("LAST LIFE" if self.lives == 1 else f"{self.lives} LIVES LEFT", killed_by))
            self.return_fallen(world)
        return True

    def return_fallen(self, world: World) -> None:
        for member in self._fallen(world):
            _bring_back(world, member, None, RESPAWN_TIME)

    def markers(self, world: World) -> tuple[MarkerView, ...]:
        fallen = self._fallen(world)
        if len(fallen) == len(self.members) or world.ceasefire:
            return ()
        return tuple(
            MarkerView("revive", "blue", *m.last_seen, REVIVE_RADIUS, m.reviving / REVIVE_TIME) for m in fallen
        )

    def _design(self, entrant: Entrant, seat: int) -> Blueprint:
        hull, cards = self._content.units[entrant.hull], cards_and_sets(self._content, entrant.cards)
        return replace(blueprint_of(hull, "blue", entrant.pilot, self._bonus, hull.refit, cards=cards), seat=seat)

    def _fallen(self, world: World) -> list[Member]:
        return [
            member
            for member in self.members
            if not self.unit_of(world, member) and all(a.blueprint is not member.blueprint for a in world.arrivals)
        ]

    def _revive(self, world: World, member: Member, helpers: list[Point]) -> None:
        helped = any(math.dist(helper, member.last_seen) < REVIVE_RADIUS for helper in helpers)
        member.reviving = member.reviving + 1 if helped else max(member.reviving - 1, 0)
        if member.reviving >= REVIVE_TIME:
            world.events.append(Announced("REVIVED"))
            _bring_back(world, member, nearest_spot(world, member.blueprint, member.last_seen), ticks(0.5))


def _bring_back(world: World, member: Member, point: Point | None, delay: int) -> None:
    member.reviving = 0
    if arrival := announce(world, member.blueprint, point, delay):
        arrival.shield = RESPAWN_SHIELD
