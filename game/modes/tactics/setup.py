"""What goes into a battle of Tactics: a mission, a saved position, or squads bought for a free battle."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from game.content.specs import ArenaSpec, SpawnSpec
from game.content.specs.missions import MAX_SQUAD, Market, MissionSpec
from game.content.specs.orders import Orders
from game.modes.setup import Seat, Setup
from game.modes.tactics.position import Position

NAME = "tactics"
PLAYER = "p1"  # Who flies a mission.


class BattleSetup(Setup, frozen=True, kw_only=True):
    """A `Setup` with what only Tactics needs."""

    mode: str = NAME
    mission: MissionSpec | None = None  # It brings its own arena and units.
    position: Position | None = None  # Where a saved battle goes on from.
    given: Orders | None = None  # Everybody's orders for that turn, if it has begun and only remains to be played.

    def again(self, seed: int) -> Setup:
        """Starts the battle over. A mission keeps its seed, so the same orders always meet the same answer."""
        return replace(self, seed=self.seed if self.mission else seed, position=None, given=None)


def mission_setup(mission: MissionSpec) -> BattleSetup:
    spawns = tuple(SpawnSpec(at=piece.at, angle=piece.angle) for piece in mission.blue)
    arena = ArenaSpec(name=mission.name, title=mission.title, blue=spawns, red=spawns, walls=mission.walls)
    # The seats only say who takes part. The mission places its own units.
    return BattleSetup(mission=mission, arena=arena, blue=(Seat("fighter", PLAYER),), red=(Seat("fighter", "idle"),))


def cost_of(market: Market, hulls: Sequence[str]) -> int:
    return sum(market.costs[hull] for hull in hulls)


def can_add(market: Market, budget: int, hulls: Sequence[str], hull: str) -> bool:
    return len(hulls) < MAX_SQUAD and cost_of(market, [*hulls, hull]) <= budget


def buy_squad(market: Market, budget: int, rng: Random) -> list[str]:
    """Buys the AI's squad. It is the dearest of a few bought at random, so it varies and still spends the budget."""
    return max((_spree(market, budget, rng) for _ in range(4)), key=lambda hulls: cost_of(market, hulls))


def _spree(market: Market, budget: int, rng: Random) -> list[str]:
    hulls: list[str] = []
    while affordable := [hull for hull in market.costs if can_add(market, budget, hulls, hull)]:
        hulls.append(rng.choice(affordable))
    return hulls
