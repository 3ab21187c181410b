"""The units of a world, sorted by kind."""

from game.content.specs import Team
from game.sim.unit import Unit


class Roster:
    """Lists of the units that each rule is about, so that a tick need not look through all of them for every rule.

    Get it from `World.roster`, which makes a new one whenever a unit has come or gone. So it can only sort by what
    stays the same in between. Every list is in the order of creation, and is only to be read.
    """

    def __init__(self, units: list[Unit]) -> None:
        self.units = units.copy()
        self.piloted = [unit for unit in units if unit.has_pilot]
        self.parts = [unit for unit in units if unit.is_part]
        self.fodder = [unit for unit in units if unit.is_fodder]
        self.solid = [unit for unit in units if not unit.is_fodder]  # These bounce off one another.
        self.holders = [unit for unit in self.solid if unit.holds_parts]
        self.phased = [unit for unit in units if unit.spec.has_phases]
        self.collectors = [unit for unit in units if unit.spec.role.takes_pickups]
        blue, red = ([unit for unit in units if unit.team == team] for team in ("blue", "red"))
        self.blue_hulls = [unit for unit in blue if unit.spec.role.protected]  # A player could be flying these.
        self.enemies: dict[Team, list[Unit]] = {"blue": red, "red": blue}  # Of each team.
        self.opponents = {team: [unit for unit in foes if not unit.is_hazard] for team, foes in self.enemies.items()}
