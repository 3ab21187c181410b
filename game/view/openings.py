"""Where a unit can be hurt just now. The picture marks these places, and AI pilots make for them."""

import math
from typing import Literal, NamedTuple

from game.collision.shapes import SIDES, Point, Side
from game.content.specs.units import Lure as LureKind
from game.sim.combat.ricochet import is_open
from game.sim.events import HitKind, Struck
from game.sim.unit import Unit
from game.sim.vectors import ahead, bearing
from game.sim.walls import first_wall
from game.sim.world import World
from game.view.banks import Bank, mirror_banks
from game.view.views import AimView, UnitView

LURE_DEPTH = 70.0  # How far in front of its mirror a lure is.
VANTAGE_RANGE, VANTAGES = 300.0, 8  # The places round a boss from which a bank is looked for.
PAST_THE_FRONT = math.cos(math.radians(50))  # A bank that comes in nearer than this to the direct line gains nothing.

# What a hit is worth, from best to worst. A scratch is unaimed damage that a plate has shrugged off.
Verdict = Literal["opening", "good", "fair", "scratch", "wasted", "wakes"]


class Lure(NamedTuple):
    """A place that helps to beat a boss by way of a mirror.

    The player should `stand` there to bait the boss's beam into the mirror, or `aim` there to bank a shot.
    """

    kind: LureKind
    point: Point
    facing: float  # Straight out of the mirror. At a place to stand, it points at the mirror.


def open_sides(unit: Unit) -> tuple[Side, ...]:
    """The edges of a boss or a vital part that are worth a shot: not sealed, and not a mirror."""
    if unit.core <= 0 or not (unit.is_vital_part if unit.is_part else unit.is_boss):
        return ()
    return tuple([side for side in SIDES if is_open(unit, side)])


def lure_of(boss: Unit) -> LureKind | None:
    return boss.spec.boss_fight.phases[boss.phase - 1].lure if boss.phase else boss.spec.boss_fight.lure


def lures(world: World, boss: Unit, hunter: Unit) -> list[Lure]:
    """The lures of a boss. There are none unless its present phase asks for mirrors."""
    lure = lure_of(boss)
    if lure is None or boss.core <= 0:
        return []
    center = boss.box.center
    if lure == "stand":  # A beam comes back from where a shot by the boss at itself would bank.
        banks = mirror_banks(world, center, center)
        return [Lure(lure, ahead(point, facing, LURE_DEPTH), facing) for point, facing in banks]
    return [Lure(lure, *bank) for bank in _banks_round_the_front(world, hunter.box.center, center)]


def vantage(world: World, boss: Unit, hunter: Unit) -> list[Lure]:
    """The nearest place from which a shot can be banked into the boss, for a hunter who has no bank now."""
    if lure_of(boss) != "aim" or boss.core <= 0:
        return []
    center = boss.box.center
    places = [ahead(center, step * math.tau / VANTAGES, VANTAGE_RANGE) for step in range(VANTAGES)]
    for place in sorted(places, key=lambda place: math.dist(place, hunter.box.center)):
        if not first_wall(world, center, place) and (banks := _banks_round_the_front(world, place, center)):
            return [Lure("stand", place, bearing(place, banks[0][0]))]
    return []


def _banks_round_the_front(world: World, start: Point, boss: Point) -> list[Bank]:
    direct, banks = bearing(boss, start), mirror_banks(world, start, boss)
    return [bank for bank in banks if math.cos(bearing(boss, bank[0]) - direct) < PAST_THE_FRONT]


def judge_aim(aim: AimView, target: UnitView) -> Verdict:
    """Judges the shot that an aim line shows, for the mark at its end."""
    if aim.opening:
        return "opening"
    return "wakes" if aim.wakes else _judge_angle(target, aim.side, aim.kind or "front")


def judge_hit(hit: Struck, target: UnitView) -> Verdict:
    """Judges a hit, for its spark and its sound. A hit that wakes an enemy has an event of its own, `Woke`."""
    if hit.opening:
        return "opening"
    if not hit.aimed:
        return "fair" if hit.core_damage else "scratch"
    verdict = _judge_angle(target, hit.side, hit.kind)
    return "fair" if verdict == "wasted" and hit.core_damage else verdict


def _judge_angle(target: UnitView, side: Side, kind: HitKind) -> Verdict:
    """The verdict goes by the plates and not by the side's name, because not every hull is weakest at the rear."""
    index, thinnest, thickest = SIDES.index(side), min(target.full_plates), max(target.full_plates)
    on_armor = thinnest < thickest == target.full_plates[index] and target.plates[index] > 0
    if kind in ("bank", "bait"):  # Even twice the damage is little to the armor of a common enemy.
        return "fair" if on_armor and target.tells else "good"
    if on_armor:
        return "wasted"
    return "good" if thickest > thinnest == target.full_plates[index] else "fair"
