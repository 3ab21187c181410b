"""The checks of Tactics: its missions, the units that they bring, and its market."""

import math

from msgspec.structs import replace

from game.collision import Box, point_in_box, separation
from game.content.checks.combat import unit_faults, weapon_faults
from game.content.checks.faults import BadValue, BadValues, known
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.specs import Content
from game.content.specs.missions import CHARGER, DRILL, ExtraUnits, MissionSpec

_FIELD = Box.from_rect((0, 0, FIELD_WIDTH, FIELD_HEIGHT))


def market_faults(content: Content) -> BadValues:
    market = content.market
    yield from known("costs", "hull", content.hulls(), *market.costs)
    for name, budget in market.budgets.items():
        if budget < min(market.costs.values()):
            yield BadValue(f"budgets.{name}", "is too small to buy any hull")


def extra_unit_faults(content: Content, extra: ExtraUnits) -> BadValues:
    content = _with(content, extra)
    for name, unit in extra.units.items():
        yield from unit_faults(content, f"units.{name}", unit)
    for name, weapon in extra.weapons.items():
        yield from weapon_faults(content, f"weapons.{name}", weapon)


def mission_faults(content: Content, mission: MissionSpec, own: ExtraUnits) -> BadValues:
    """Checks a mission. `own` holds the units and weapons that its file adds to those that all missions share."""
    content = _with(content, mission)
    yield from extra_unit_faults(content, own)
    yield from known("venue", "venue", ["", *content.venues], mission.venue)
    for side, units in {"blue": mission.blue, "red": mission.red}.items():
        for index, unit in enumerate(units):
            where = f"{side}[{index}]"
            yield from known(f"{where}.hull", "hull", content.units, unit.hull)
            yield from known(f"{where}.pilot", "pilot", ["", DRILL, CHARGER, *content.pilots], unit.pilot)
            if unit.turn > 1 and (unit.key or unit.order or unit.charges):
                yield BadValue(where, "lands later, so it cannot have `key`, `order` or `charges`")
    yield from _place_faults(content, mission)
    if not any(unit.turn == 1 and not unit.pilot for unit in mission.blue):
        yield BadValue("blue", "needs a unit for the player: one with no `pilot` and no later `turn`")
    if mission.goal in ("reach", "hold") and mission.zone is None:
        yield BadValue("goal", f"needs a `zone` to {mission.goal}")
    if mission.goal == "destroy" and not mission.red:
        yield BadValue("red", "needs a unit to destroy")
    if mission.par > mission.limit:
        yield BadValue("par", f"is past the `limit` of {mission.limit} turns")


def _place_faults(content: Content, mission: MissionSpec) -> BadValues:
    """Refuses a unit that starts inside something, where it would be stuck or thrown out on either side."""
    walls = {
        f"walls[{index}]": Box(wall.center, (wall.size[0] / 2, wall.size[1] / 2), math.radians(wall.angle))
        for index, wall in enumerate(mission.walls)
    }
    landed: dict[int, dict[str, Box]] = {}  # The hulls that land in each turn.
    for side, units in {"blue": mission.blue, "red": mission.red}.items():
        for index, unit in enumerate(units):
            name, hull = f"{side}[{index}]", content.units[unit.hull]
            box = Box(unit.at, (hull.length / 2, hull.width / 2), math.radians(unit.angle))
            puts = f"({unit.at[0]:g}, {unit.at[1]:g}) puts its hull"
            if not all(point_in_box(corner, _FIELD) for corner in box.corners):
                yield BadValue(f"{name}.at", f"{puts} over the border")
            others = landed.setdefault(unit.turn, {})
            for other, obstacle in (walls | others).items():
                if separation(box, obstacle):
                    yield BadValue(f"{name}.at", f"{puts} inside {other}")
            others[name] = box


def _with(content: Content, extra: ExtraUnits) -> Content:
    return replace(content, units=content.units | extra.units, weapons=content.weapons | extra.weapons)
