"""What a pilot, person or AI, asks of a unit for one tick."""

from msgspec import Struct

from game.collision.shapes import Point

MOST_LATE = 6  # The most ticks that a shot makes up. They come out of its target's time to dodge.


class Command(Struct, frozen=True, gc=False):
    """The state of a unit's controls in one tick. It is the only way in which a pilot can act on the world."""

    thrust: float = 0.0  # 1 is ahead; -1 brakes, then backs away.
    slide: float = 0.0  # 1 is to the right.
    turn: float = 0.0  # 1 is to the right, which is clockwise on screen.
    fire: bool = False
    laser: bool = False
    dash: bool = False
    falter: bool = False  # Stalls the unit. A rival's pilot sends this when the player has baited its habit.
    resign: bool = False  # Gives the unit up, as a bot that has forfeited does.
    late: int = 0  # The pilot saw its target so many ticks late, so the shots that it fires make up that time.


IDLE = Command()


class Sticks(Struct, frozen=True, gc=False):
    """Twin-stick input, in screen directions of length 0 to 1. `game.pilots.twin_stick` turns it into a Command."""

    move: Point = (0.0, 0.0)
    aim: Point = (0.0, 0.0)  # Aiming also fires, once the hull has come round, unless that would wake an enemy.
    fire: bool = False
    laser: bool = False
    dash: bool = False
    cursor: Point | None = None  # A point of the field to face, in place of `aim`. It neither fires nor assists.
