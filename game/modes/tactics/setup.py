"""What goes into a battle of Tactics: a mission, a saved position, or squads bought for a free battle."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from game.content.specs import ArenaSpec, Content, SpawnSpec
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
        """Starts the battle over. A person's mission keeps its seed, so the same orders meet the same answer."""
        return replace(self, seed=self.seed if self.mission and self.players else seed, position=None, given=None)


def mission_setup(mission: MissionSpec, seed: int = 0, commander: str = PLAYER) -> BattleSetup:
    spawns = tuple(SpawnSpec(at=piece.at, angle=piece.angle) for piece in mission.blue)
    arena = ArenaSpec(
        name=mission.name, title=mission.title, venue=mission.venue, blue=spawns, red=spawns, walls=mission.walls
    )
    # The seats only say who takes part. The mission places its own units.
    blue, red = (Seat("fighter", commander),), (Seat("fighter", "idle"),)
    return BattleSetup(mission=mission, arena=arena, blue=blue, red=red, seed=seed)


def is_trial(content: Content, setup: Setup) -> bool:
    """Whether this is a mission from a file of its own. The menu has no place for it, so nothing of it is saved."""
    mission = setup.mission if isinstance(setup, BattleSetup) else None
    return mission is not None and mission != content.missions.get(mission.name)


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
