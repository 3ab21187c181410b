"""What goes into a battle of turns, besides what goes into any match."""

from msgspec.structs import replace

from game.content.specs import ArenaSpec, SpawnSpec
from game.content.specs.missions import MissionSpec
from game.content.specs.orders import Orders
from game.modes.setup import Seat, Setup
from game.modes.tactics.position import Position

NAME = "tactics"
PLAYER = "p1"  # Who flies a mission.


class BattleSetup(Setup, frozen=True, kw_only=True):
    mode: str = NAME
    mission: MissionSpec | None = None  # It brings its own arena and units.
    position: Position | None = None  # Where a saved battle goes on from.
    given: Orders | None = None  # Everybody's orders for that turn, if it has begun and only remains to be played.

    def again(self, seed: int) -> Setup:
        """A mission keeps its seed, so that the same orders always meet the same answer."""
        return replace(self, seed=self.seed if self.mission else seed, position=None, given=None)


def mission_setup(mission: MissionSpec) -> BattleSetup:
    spawns = tuple(SpawnSpec(at=piece.at, angle=piece.angle) for piece in mission.blue)
    arena = ArenaSpec(name=mission.name, title=mission.title, blue=spawns, red=spawns, walls=mission.walls)
    # The seats only say who takes part. The mission places its own units.
    return BattleSetup(mission=mission, arena=arena, blue=(Seat("fighter", PLAYER),), red=(Seat("fighter", "idle"),))
