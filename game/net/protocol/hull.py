"""The exact state of a guest's own hull, from which the guest predicts.

A snapshot is not enough for that. It is rounded, and it leaves out what cannot be seen, such as the speed and the
cooldowns. Specs are not sent, since the guest has the same content and can fit the hull out from its names.
"""

import dataclasses
import math
from typing import Annotated, Any

from msgspec import Meta, Struct, defstruct
from msgspec.structs import asdict

from game.collision.shapes import Point, moved
from game.content.builds import cards_and_sets
from game.content.specs import Content, Team, Traits
from game.sim.motion.contacts import can_collide
from game.sim.spawning.units import blueprint_of
from game.sim.unit import NO_EFFECTS, Blueprint, Dash, Gun, GunStage, LaserCharge, Unit, UnitStatus
from game.sim.world import Wall, World

NEIGHBOURHOOD = 300.0  # A unit that is further than this from a hull will not touch it before the next report.
MOST_NEIGHBOURS = 12
_PLAIN = (int, float, bool, GunStage, Dash, LaserCharge, UnitStatus)


def _numbers_of(record: type) -> Any:
    """Makes a struct of a record's numbers and timers, so that one which is added to the rules is sent too."""
    plain = [(field.name, field.type) for field in dataclasses.fields(record) if field.type in _PLAIN]
    return defstruct(f"{record.__name__}Numbers", plain, array_like=True)


_UnitNumbers, _GunNumbers, _WallNumbers = map(_numbers_of, (Unit, Gun, Wall))


class Fitting(Struct, frozen=True, array_like=True):
    """What a hull was made from."""

    hull: str
    team: Team
    cards: Annotated[tuple[str, ...], Meta(max_length=1000)]
    traits: Traits


class Neighbour(Struct, frozen=True, array_like=True):
    """A unit that the hull may bounce off. Snapshots show its velocity a tick late, which is too late for a bounce."""

    unit: int
    vx: float
    vy: float


class HullState(Struct, frozen=True, array_like=True):
    """A hull as the last tick of a report left it, with what of the world its flight depends on."""

    fitting: Fitting
    world_tick: int
    ceasefire: bool
    center: Point
    angle: float
    unit: _UnitNumbers  # type: ignore[valid-type]
    guns: tuple[_GunNumbers, ...]  # type: ignore[valid-type]
    turning_walls: tuple[_WallNumbers, ...]  # type: ignore[valid-type]
    neighbours: Annotated[tuple[Neighbour, ...], Meta(max_length=MOST_NEIGHBOURS)]


def state_of(world: World, unit: Unit) -> HullState:
    cards = tuple(card.name for card in unit.blueprint.cards if world.content.cards.get(card.name) is card)
    return HullState(
        Fitting(unit.spec.name, unit.team, cards, unit.blueprint.traits),
        world.tick,
        world.ceasefire,
        unit.box.center,
        unit.box.angle,
        _copied(unit, _UnitNumbers),
        tuple(_copied(gun, _GunNumbers) for gun in unit.guns),
        tuple(_copied(wall, _WallNumbers) for wall in turning_walls(world)),
        _neighbours(world, unit),
    )


def _neighbours(world: World, hull: Unit) -> tuple[Neighbour, ...]:
    others = (unit for unit in world.roster().solid if unit is not hull and can_collide(hull, unit))
    away = {unit: math.dist(unit.box.center, hull.box.center) - unit.radius for unit in others}
    near = sorted((unit for unit in away if away[unit] < NEIGHBOURHOOD), key=away.__getitem__)
    return tuple(Neighbour(unit.id, unit.vx, unit.vy) for unit in near[:MOST_NEIGHBOURS])


def turning_walls(world: World) -> list[Wall]:
    return [world.walls[index] for index in world.layout.turning]


def _copied(record: object, numbers: Any) -> Any:
    return numbers(*(getattr(record, name) for name in numbers.__struct_fields__))


def blueprint_for(content: Content, fitting: Fitting, pilot: str) -> Blueprint:
    """Returns the hull with its guns and traits. Its effects and escorts depend on the fight, and are left out."""
    cards = cards_and_sets(content, fitting.cards)
    whole = blueprint_of(content.units[fitting.hull], fitting.team, pilot, cards=cards)
    return dataclasses.replace(whole, traits=fitting.traits, effects=NO_EFFECTS, escorts=())


def restore(world: World, unit: Unit, state: HullState) -> None:
    """Puts a hull that was made from `state.fitting` into that state."""
    world.tick, world.ceasefire = state.world_tick, state.ceasefire
    unit.box = unit.before = moved(unit.box, state.center, state.angle)
    records = unit, *unit.guns, *turning_walls(world)
    for record, numbers in zip(records, (state.unit, *state.guns, *state.turning_walls), strict=True):
        for name, value in asdict(numbers).items():
            setattr(record, name, value)
