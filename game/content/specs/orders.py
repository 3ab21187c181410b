"""An order: what one unit does for one turn of Tactics. Its angles are whole degrees, clockwise from east."""

from typing import Annotated, Literal

from msgspec import Meta

from game.content.specs.base import Spec

FULL_PACE = 4
MOST_BEND = 2
NEAREST = -1  # This target stands for whichever enemy is nearest at each moment.

OrderAction = Literal["fire", "hold", "dash", "laser"]
Compass = Annotated[int, Meta(ge=0, lt=360)]


class Order(Spec, frozen=True, kw_only=True, omit_defaults=True):
    """What a unit should try to do. The hull's own physics carry it out, so any hull can be given any order."""

    course: Compass = 0  # The direction in which the path ends.
    pace: Annotated[int, Meta(ge=0, le=FULL_PACE)] = 0  # Quarters of the hull's speed. At 0 it brakes and stands.
    bend: Annotated[int, Meta(ge=-MOST_BEND, le=MOST_BEND)] = 0  # Above 0 the path curves clockwise.
    facing: Compass | None = None  # None looks along the path.
    target: Annotated[int, Meta(ge=NEAREST)] = 0  # An enemy to keep the guns on, in place of `facing`.
    action: OrderAction = "fire"


Orders = dict[int, Order]  # By unit id.
