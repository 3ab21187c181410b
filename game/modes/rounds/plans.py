"""Draws the plans of rounds, and works out the arena that a plan asks for.

Only whole-number seeds and names go in, so that a seed draws the same rounds on every machine.
"""

import math
from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.outlines import lining_of, outline_of
from game.content.specs import ArenaSpec, Content, TwistSpec, WallSpec
from game.modes.rounds.levels import level_of
from game.modes.setup import RoundPlan
from game.sim.border import inset_of
from game.sim.floor import SPAWN_ROOM, arena_floor

GANGWAY = 56.0  # Left free all round a scattered wall, so that it closes no route.


def draw_plans(
    content: Content, seed: int, number: int, count: int = 1, played: Sequence[RoundPlan] = ()
) -> tuple[RoundPlan, ...]:
    """Draws `count` plans for one round, unlike each other and unlike those `played`.

    The first plan has no twist. A boss's round has only one plan, whatever the `count`.
    """
    level, rng = level_of(content, number), Random(f"{seed}/plans/{number}")
    if boss := boss_of(content, seed, number):
        return (boss_plan(content, boss, number, rng.getrandbits(31)),)
    cast = [name for name, spec in content.encounters.items() if spec.act == level.act and spec.from_round <= number]
    encounters = _fresh_first(level.encounters or cast, [plan.encounter for plan in played], rng)
    arenas = _fresh_first(content.acts[level.act - 1].arenas, [plan.arena for plan in played], rng)
    ready = [name for name, spec in content.twists.items() if max(spec.from_round, content.pace.twists_from) <= number]
    twists = _fresh_first(ready, [plan.twist for plan in played], rng)
    plans = []
    for index in range(count):
        encounter, arena = encounters[index % len(encounters)], arenas[index % len(arenas)]
        plan = RoundPlan(number=number, seed=rng.getrandbits(31), arena=arena, encounter=encounter)
        if index and (twist := next((name for name in twists if _suits(content, replace(plan, twist=name))), "")):
            twists.remove(twist)
            plan = replace(plan, twist=twist)
        plans.append(plan)
    return tuple(plans)


def boss_of(content: Content, seed: int, number: int) -> str:
    """Names the boss of a round, or returns "". No choice of route changes it, so it can be shown from the start."""
    level = level_of(content, number)
    if not level.boss:
        return ""
    return Random(f"{seed}/boss/{number}").choice(sorted(content.bosses(level.act)))


def boss_plan(content: Content, boss: str, number: int, seed: int) -> RoundPlan:
    return RoundPlan(number=number, seed=seed, arena=content.units[boss].boss_fight.arena, boss=boss)


def headline(content: Content, plan: RoundPlan) -> tuple[str, str]:
    """Returns the round's title, and one line on how to beat it."""
    if plan.boss:
        return content.units[plan.boss].title.upper(), content.units[plan.boss].boss_fight.hint
    encounter = content.encounters[plan.encounter]
    return encounter.title.upper(), encounter.hint


def arena_of(content: Content, plan: RoundPlan) -> ArenaSpec:
    """Returns the plan's arena, as its twist changes it."""
    arena = content.arenas[plan.arena]
    return twisted(arena, content.twists[plan.twist], plan.seed) if plan.twist else arena


def risk_of(content: Content, plan: RoundPlan) -> int:
    """Rates a plan from 0, for a plain round, to 3."""
    return content.twists[plan.twist].risk if plan.twist else 0


def names_in(content: Content, plan: RoundPlan) -> list[tuple[str, str, list[str]]]:
    """Lists what a saved plan names, for checking: the kind of thing, its name, and the names that are valid."""
    names = [("arena", plan.arena, list(content.arenas))]
    if plan.boss:
        names.append(("boss", plan.boss, content.bosses()))
    else:
        names.append(("encounter", plan.encounter, list(content.encounters)))
    if plan.twist:
        names.append(("twist", plan.twist, list(content.twists)))
    return names


def _fresh_first(names: Sequence[str], used: Sequence[str], rng: Random) -> list[str]:
    shuffled = rng.sample(sorted(names), len(names))
    return sorted(shuffled, key=used.count)


def _suits(content: Content, plan: RoundPlan) -> bool:
    """Rejects a twist of the walls that would change nothing, as an open floor has no walls to turn into mirrors."""
    twist = content.twists[plan.twist]
    return not (twist.scatter or twist.walls_become) or arena_of(content, plan) != content.arenas[plan.arena]


def twisted(arena: ArenaSpec, twist: TwistSpec, seed: int) -> ArenaSpec:
    walls = arena.walls
    if kind := twist.walls_become:
        walls = tuple(replace(wall, kind=kind, spin=0.0 if kind == "panel" else wall.spin) for wall in walls)
    outline = outline_of(arena)
    walls += tuple(wall for wall in twist.walls if inset_of(outline, wall.center) >= 0)
    arena = replace(arena, walls=walls + (lining_of(outline, twist.lining) if twist.lining else ()))
    rng = Random(f"{seed}/scenery")
    for wall in twist.scatter:
        arena = _with_wall(arena, wall, rng)
    return arena


def _with_wall(arena: ArenaSpec, wall: WallSpec, rng: Random) -> ArenaSpec:
    """Adds a wall near its own centre, clear of spawns and pickups. It is left out if there is no room."""
    reach = math.hypot(*wall.size) / 2
    gaps = [(spawn.at, reach + SPAWN_ROOM) for spawn in arena.blue + arena.red]
    # A pickup may lie in a bar's sweep, but not under its hub.
    gaps += [(point, GANGWAY if wall.spin else reach + SPAWN_ROOM) for point in arena.pickups or ()]
    spots = arena_floor(arena).spots(arena.blue[0].at, reach + GANGWAY)
    free = [spot for spot in spots if all(math.dist(spot, point) > gap for point, gap in gaps)]
    if not free:
        return arena
    x, y = wall.center
    wanted = x + rng.uniform(-0.1, 0.1) * FIELD_WIDTH, y + rng.uniform(-0.1, 0.1) * FIELD_HEIGHT
    center = min(free, key=lambda spot: math.dist(spot, wanted))
    return replace(arena, walls=(*arena.walls, replace(wall, center=center)))
