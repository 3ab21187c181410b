"""The floor that a locked beam can still reach: a wedge with the shadows of walls, and its images in mirrors."""

import math
from itertools import groupby

from game.collision.shapes import Point, corners, moved
from game.sim.beams import Leg, beam_arms, half_width
from game.sim.constants import DT, FIELD_HEIGHT, FIELD_WIDTH, ticks
from game.sim.specs import Beam
from game.sim.vectors import ahead, bearing, wrap
from game.sim.world import Gun, Unit, World

Outline = tuple[Point, ...]

_FIELD_CORNERS = ((0.0, 0.0), (FIELD_WIDTH, 0.0), (FIELD_WIDTH, FIELD_HEIGHT), (0.0, FIELD_HEIGHT))
_GRAZE = 1e-4
_MIRROR_RAYS = math.radians(2)  # Apart. Beyond a mirror, the outline is sampled.


def sweep_left(gun: Gun) -> float:
    """How far, either way, a warning or burning weapon can turn from its lock on."""
    left = gun.left
    if gun.stage == "warning":
        left = min(left, ticks(gun.weapon.lock)) + (ticks(gun.weapon.burn) if isinstance(gun.weapon, Beam) else 0)
    return math.radians(gun.weapon.sweep) * DT * left


def wedges(world: World, unit: Unit, gun: Gun, beam: Beam) -> tuple[Outline, ...]:
    sweep, width, box = sweep_left(gun), half_width(unit, beam), unit.box

    def ray(turn: float) -> list[Leg]:
        return beam_arms(world, moved(box, box.center, box.angle + turn), gun.mount, beam)[0]

    # The outline bends only at corners, so a ray just either side of each is enough.
    axis = box.angle + math.radians(gun.mount.angle)
    bends = [*_FIELD_CORNERS, *(corner for wall in world.walls if not wall.border for corner in corners(wall.box))]
    turns = [wrap(bearing(box.center, bend) - axis) + graze for bend in bends for graze in (-_GRAZE, _GRAZE)]
    rays = {turn: ray(turn) for turn in (-sweep, sweep, *turns) if abs(turn) <= sweep}
    if any(len(legs) > 1 for legs in rays.values()):
        steps = int(sweep / _MIRROR_RAYS)
        rays |= {step * _MIRROR_RAYS: ray(step * _MIRROR_RAYS) for step in range(-steps, steps + 1)}
    fan = [rays[turn] for turn in sorted(rays)]
    return tuple(
        _outline([legs[bounces] for legs in bundle], width)
        for bounces in range(max(map(len, fan)))
        for bundle in _bundles(fan, bounces)
    )


def _bundles(fan: list[list[Leg]], bounces: int) -> list[list[list[Leg]]]:
    """The runs of neighbouring rays that make this many bounces, off the same faces."""

    def faces(legs: list[Leg]) -> list[tuple[int, Point]] | None:
        return [(leg.wall.id, leg.normal) for leg in legs[:bounces] if leg.wall] if len(legs) > bounces else None

    return [list(run) for key, run in groupby(fan, faces) if key is not None]


def _outline(legs: list[Leg], width: float) -> Outline:
    """Round a bundle of legs, with the beam's own width added on its two outer sides."""
    first, last = legs[0], legs[-1]
    outward = math.pi / 2 * (-1) ** first.bounces  # Each mirror swaps left and right.
    return (
        *(ahead(point, first.angle - outward, width) for point in (first.origin, first.end)),
        *(leg.end for leg in legs[1:-1]),
        *(ahead(point, last.angle + outward, width) for point in (last.end, last.origin)),
    )
