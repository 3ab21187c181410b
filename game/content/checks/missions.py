"""The checks of Tactics: its missions, the units that they bring, and its market."""

import math

from msgspec.structs import replace

from game.collision import Box, point_in_box, separation
from game.content.checks.combat import unit_faults, weapon_faults
from game.content.checks.faults import Fault, Faults, known
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.specs import Content
from game.content.specs.missions import CHARGER, DRILL, Kit, MissionSpec

_FIELD = Box.from_rect((0, 0, FIELD_WIDTH, FIELD_HEIGHT))


def market_faults(content: Content) -> Faults:
    market = content.market
    yield from known("costs", "hull", [name for name, spec in content.units.items() if not spec.hazard], *market.costs)
    for name, budget in market.budgets.items():
        if budget < min(market.costs.values()):
            yield Fault(f"budgets.{name}", "is too small to buy any hull")


def kit_faults(content: Content, kit: Kit) -> Faults:
    content = _with(content, kit)
    for name, unit in kit.units.items():
        yield from unit_faults(content, f"units.{name}", unit)
    for name, weapon in kit.weapons.items():
        yield from weapon_faults(content, f"weapons.{name}", weapon)


def mission_faults(content: Content, mission: MissionSpec, own: Kit) -> Faults:
    """`own` is what the mission's file adds to the units that all missions share."""
    content = _with(content, mission)
    yield from kit_faults(content, own)
    for side, pieces in {"blue": mission.blue, "red": mission.red}.items():
        for index, piece in enumerate(pieces):
            where = f"{side}[{index}]"
            yield from known(f"{where}.hull", "hull", content.units, piece.hull)
            yield from known(f"{where}.pilot", "pilot", ["", DRILL, CHARGER, *content.pilots], piece.pilot)
            if piece.turn > 1 and (piece.key or piece.order or piece.charges):
                yield Fault(where, "lands later, so it cannot have `key`, `order` or `charges`")
    yield from _place_faults(content, mission)
    if not any(piece.turn == 1 and not piece.pilot for piece in mission.blue):
        yield Fault("blue", "needs a unit for the player: one with no `pilot` and no later `turn`")
    if mission.goal in ("reach", "hold") and mission.zone is None:
        yield Fault("goal", f"needs a `zone` to {mission.goal}")
    if mission.goal == "destroy" and not mission.red:
        yield Fault("red", "needs a unit to destroy")
    if mission.par > mission.limit:
        yield Fault("par", f"is past the `limit` of {mission.limit} turns")


def _place_faults(content: Content, mission: MissionSpec) -> Faults:
    """A unit that starts inside something is stuck there, or is thrown out on either side."""
    walls = {
        f"walls[{index}]": Box(wall.center, (wall.size[0] / 2, wall.size[1] / 2), math.radians(wall.angle))
        for index, wall in enumerate(mission.walls)
    }
    landed: dict[int, dict[str, Box]] = {}  # By turn.
    for side, pieces in {"blue": mission.blue, "red": mission.red}.items():
        for index, piece in enumerate(pieces):
            name, hull = f"{side}[{index}]", content.units[piece.hull]
            box = Box(piece.at, (hull.length / 2, hull.width / 2), math.radians(piece.angle))
            puts = f"({piece.at[0]:g}, {piece.at[1]:g}) puts its hull"
            if not all(point_in_box(corner, _FIELD) for corner in box.corners):
                yield Fault(f"{name}.at", f"{puts} over the border")
            others = landed.setdefault(piece.turn, {})
            for other, obstacle in (walls | others).items():
                if separation(box, obstacle):
                    yield Fault(f"{name}.at", f"{puts} inside {other}")
            others[name] = box


def _with(content: Content, kit: Kit) -> Content:
    return replace(content, units=content.units | kit.units, weapons=content.weapons | kit.weapons)
