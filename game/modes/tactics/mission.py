"""A mission in play: its units, its goal and the medals that have been earned."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from game.content.specs import Content, Team
from game.content.specs.missions import DRILL, Medal, MedalFeat, MissionSpec, MissionUnit
from game.content.specs.orders import Orders
from game.modes.placing import enemies_left
from game.pilots.turns.flying import TURN_TICKS
from game.pilots.turns.orders import standing_by
from game.sim.events import Destroyed, Event, Spawned, Struck
from game.sim.parts.phases import assemble_newcomers
from game.sim.spawning.arrivals import announce
from game.sim.spawning.units import blueprint_of, spawn
from game.sim.unit import Blueprint, Unit
from game.sim.world import World
from game.view.views import MarkerView

AT_REST = 50.0  # The speed below which a unit counts as standing still.
FEATS: dict[MedalFeat, str] = {
    "unscathed": "Take no damage to a core",
    "untouched": "Take no hit at all",
    "no_losses": "Lose no unit",
    "rear": "Destroy an enemy from behind",
    "bank": "Destroy an enemy with a bank shot",
    "wipeout": "Destroy every enemy",
}


def medal_text(mission: MissionSpec, medal: Medal) -> str:
    if medal == "feat" and mission.feat:
        return FEATS[mission.feat]
    if medal == "won":
        return "Complete the mission"
    return "Win in one turn" if mission.par == 1 else f"Win within {mission.par} turns"


def content_for(content: Content, mission: MissionSpec) -> Content:
    """Returns the content with the mission's own units and weapons added."""
    return replace(content, units=content.units | mission.units, weapons=content.weapons | mission.weapons)


class Mission:
    """Places a mission's units, and follows a battle's events to judge its goal and its medals."""

    def __init__(self, spec: MissionSpec, commander: str) -> None:
        self.spec = spec
        self._commander = commander  # The pilot of the blue units that name none.
        self.keys: dict[int, Team] = {}  # The units that must be protected or destroyed, by id.
        self.feats: set[MedalFeat] = {"unscathed", "untouched", "no_losses"}  # These hold until they are spoiled.
        self._mines: set[int] = set()  # Mines are there to be spent, so they neither earn a feat nor spoil one.

    def place(self, world: World) -> Orders:
        """Puts the first units on the field, and returns what they are doing."""
        orders = {}
        for team, piece in self._pieces(turn=1):
            unit = spawn(world, _blueprint(world, team, piece, self._commander), piece.at, math.radians(piece.angle))
            unit.laser.charges = piece.charges
            orders[unit.id] = piece.order or standing_by(unit)
            if piece.key:
                self.keys[unit.id] = team
        assemble_newcomers(world)  # A boss's parts must be there to aim at in the first plan.
        return orders

    def announce(self, world: World, turn: int) -> None:
        """Marks where the next turn's units will land as this one ends."""
        for team, piece in self._pieces(turn + 1):
            if arrival := announce(world, _blueprint(world, team, piece, self._commander), piece.at, TURN_TICKS):
                arrival.angle = math.radians(piece.angle)

    def follow(self, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case Spawned(hazard=True):
                    self._mines.add(event.unit)
                case Struck(target=unit) | Destroyed(unit=unit) if unit in self._mines:
                    pass
                case Struck(team="blue"):
                    self.feats -= {"untouched", "unscathed"} if event.core_damage else {"untouched"}
                case Destroyed(team="blue"):
                    self.feats.discard("no_losses")
                case Destroyed() if event.blow and event.blow.kind in ("rear", "bank"):
                    self.feats.add(event.blow.kind)

    def verdict(self, world: World, turn: int, turn_over: bool) -> tuple[Team, str] | None:
        """Returns the winner and the cause of a defeat, or None while the mission goes on."""
        spec = self.spec
        alive = {unit.id for unit in world.units if unit.core > 0}  # A boss stays on the field while it blows up.
        fallen = [team for unit, team in self.keys.items() if unit not in alive]
        if "blue" in fallen:
            return "red", "The unit that you had to protect was destroyed"
        if not any(unit.blueprint.pilot == self._commander for unit in world.units):
            return "red", "Your squad was destroyed"
        if spec.red and not enemies_left(world) and not any(piece.turn > turn for piece in spec.red):
            self.feats.add("wipeout")
        marked = list(self.keys.values()).count("red")
        if spec.goal != "reach" and ("wipeout" in self.feats or 0 < marked == len(fallen)):
            return "blue", ""
        if turn_over and spec.goal == "reach" and any(map(self._has_arrived, world.units)):
            return "blue", ""
        if not turn_over or turn < spec.limit:
            return None
        if spec.goal == "hold":  # A fast hull can outrun its pursuers for ever, so only one that has stopped counts.
            held = any(self._has_arrived(unit) and math.hypot(unit.vx, unit.vy) < AT_REST for unit in world.units)
            return ("blue", "") if held else ("red", "None of your units stood still in the ring")
        return ("blue", "") if spec.goal == "survive" else ("red", "Out of turns")

    def medals(self, turns: int) -> tuple[Medal, ...]:
        """Returns the medals for a win in that many turns."""
        earned = {"won": True, "par": turns <= self.spec.par, "feat": self.spec.feat in self.feats}
        return tuple(medal for medal in self.spec.medals if earned[medal])

    def markers(self, world: World) -> tuple[MarkerView, ...]:
        marks = [
            MarkerView("quarry", unit.team, *unit.box.center, unit.radius + 14, 0.0)
            for unit in world.units
            if unit.id in self.keys
        ]
        if zone := self.spec.zone:
            marks.append(MarkerView("goal", "blue", *zone.at, zone.radius, 0.0))
        return tuple(marks)

    def _pieces(self, turn: int) -> list[tuple[Team, MissionUnit]]:
        sides: dict[Team, tuple[MissionUnit, ...]] = {"blue": self.spec.blue, "red": self.spec.red}
        return [(team, piece) for team, pieces in sides.items() for piece in pieces if piece.turn == turn]

    def _has_arrived(self, unit: Unit) -> bool:
        zone = self.spec.zone
        counts = unit.team == "blue" and (unit.id in self.keys or "blue" not in self.keys.values())
        return counts and zone is not None and math.dist(unit.box.center, zone.at) <= zone.radius


def _blueprint(world: World, team: Team, piece: MissionUnit, commander: str) -> Blueprint:
    hull = world.content.units[piece.hull]
    hull = replace(hull, plates=piece.plates or hull.plates, core=piece.core or hull.core)
    pilot = piece.pilot or (commander if team == "blue" else DRILL)
    return blueprint_of(hull if team == "blue" else hull.as_enemy(), team, pilot)
