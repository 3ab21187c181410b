"""Parts: units that are attached to another, with boxes, plates and cores of their own."""

from typing import Annotated, Literal

from msgspec import Meta

from game.collision.shapes import Side
from game.content.specs.base import Amount, Degrees, Share, Spec

Offset = Annotated[float, Meta(ge=-400, le=400)]


class Part(Spec, frozen=True, kw_only=True):
    unit: str
    # A rigid part turns with its holder. An orbiting one goes round it, whichever way the holder faces.
    # A trailing one is dragged by the trailing part before it, or by the holder.
    joint: Literal["rigid", "orbiting", "trailing"] = "rigid"
    at: tuple[Offset, Offset] = (0.0, 0.0)  # Ahead of the holder's centre, and to its right.
    angle: Degrees = 0.0  # Its heading at rest, from the holder's. In an orbit, from straight outward.
    paired: bool = False  # It has a mirror image on the holder's left.
    count: Annotated[int, Meta(ge=1, le=16)] = 1  # Copies: evenly round the holder, or one behind another.
    spin: Degrees = 0.0  # Of an orbit, a second.
    arc: Annotated[float, Meta(ge=0, le=180)] = 0.0  # How far it may turn either way to aim, at its own turn rate.
    lead: Literal["none", "line", "curve"] = "none"  # It aims ahead of a target that flies straight, or circles it.
    stagger: Amount = 0.0  # Seconds by which each copy opens fire after the one before.
    guards: tuple[Side, ...] = ()  # These edges of the holder are sealed while it lives.
    slows: Share = 0.0  # Its loss takes this share of the holder's turn rate.
    vital: bool = False  # It counts in a boss's bar, and toward a phase's `parts_left`.
    bares: Amount = 0.0  # If not 0, a flank is sealed unless the trail bends away from it by this many degrees.


Parts = Annotated[tuple[Part, ...], Meta(max_length=12)]
