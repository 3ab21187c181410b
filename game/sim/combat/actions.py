"""What effects can do. `level` is how many times the card is held, and `cause` goes onto all that an action makes."""

import math
from dataclasses import replace
from typing import assert_never

from game.content.specs import Cannon, Launcher, Mount
from game.content.specs.effects import Action, Burst, Fire, Split
from game.sim.combat.firing import launch, new_shot, room_for_shots, shoot
from game.sim.combat.steering import rotate
from game.sim.world import Cause, Occasion, Shot, World, owner_of

SPLIT_ANGLE = math.radians(13)
MOST_COPIES = 6  # Any more would fan out past a right angle, and could point back into the surface.


def perform(world: World, action: Action, level: int, occasion: Occasion, cause: Cause) -> None:
    match action:
        case Fire():
            for _ in range(level):
                _fire(world, action, occasion, cause)
        case Burst():
            _burst(world, action.weapon, action.shots * level, occasion, cause)
        case Split():
            _split(world, action.copies * level, occasion, cause)
        case _:
            assert_never(action)


def _fire(world: World, action: Fire, occasion: Occasion, cause: Cause) -> None:
    unit = world.unit(owner_of(occasion.actor))
    if unit is None or world.ceasefire:
        return
    mount = Mount(weapon=action.weapon, angle=action.angle)
    match world.content.weapons[action.weapon]:
        case Cannon() as cannon:
            shoot(world, unit, cannon, mount, cause)
        case Launcher() as launcher:
            launch(world, unit, launcher, mount, cause, must=True)


def _burst(world: World, weapon: str, shots: int, occasion: Occasion, cause: Cause) -> None:
    cannon = world.content.weapons[weapon]
    assert isinstance(cannon, Cannon), "loading checks the kind of weapon"
    shots = min(shots, room_for_shots(world, cause))
    for number in range(shots):
        piece = new_shot(cannon, occasion.actor, occasion.point, occasion.angle + math.tau * number / shots, cause)
        piece.counts = False
        world.shots.append(piece)


def _split(world: World, copies: int, occasion: Occasion, cause: Cause) -> None:
    shot, (nx, ny) = occasion.actor, occasion.normal
    assert isinstance(shot, Shot), "loading checks that the trigger has a shot in flight"
    # The copies fan toward the normal, because the other way would lead back into the surface.
    way = math.copysign(SPLIT_ANGLE, shot.dx * ny - shot.dy * nx)
    for number in range(1, min(copies, MOST_COPIES, room_for_shots(world, cause)) + 1):
        copy = replace(shot, counts=False, cause=cause)
        rotate(copy, way * number)
        world.shots.append(copy)
