"""Escorts, sentries and mines. They are not units: nothing aims at them or bumps into them, so they cost little."""

from typing import Annotated, Literal

from msgspec import Meta

from game.content.specs.base import Amount, Degrees, Spec
from game.content.specs.effects import Actions, Seconds

Motion = Literal["still", "hunt", "wing", "fixed", "orbit", "flank", "swing"]
DeviceShape = Literal["drone", "shield", "blade", "mine", "missile", "sentry", "ball"]


class DeviceSpec(Spec, frozen=True, kw_only=True):
    """A device is one way of moving, plus any of a gun, a blade, a tether, a shield against shots and a fuse."""

    name: str = ""
    shape: DeviceShape
    radius: Annotated[float, Meta(ge=2, le=80)] = 10.0  # What comes this near touches it.
    motion: Motion = "still"
    distance: Annotated[float, Meta(ge=0, le=600)] = 0.0  # From the hull, or from the enemy that it flanks.
    bearing: Degrees = 0.0  # Of the middle of its group, from the hull's heading.
    spacing: Degrees = 0.0  # Between neighbours in its group.
    speed: Annotated[float, Meta(ge=-2000, le=2000)] = 0.0  # A second: degrees in an orbit, and otherwise units.
    seconds: Seconds = 0.0  # How long it lasts. With 0, it lasts as long as its hull.
    limit: Annotated[int, Meta(ge=1, le=24)] = 8  # For each hull. One more replaces the oldest.
    weapon: str = ""  # A cannon that it fires at the nearest enemy in sight.
    cuts: Amount = 0.0  # Damage a second to enemies that touch it.
    tether: Amount = 0.0  # Damage a second along the line from it to the hull.
    shots: Literal["pass", "stop", "return"] = "pass"  # What becomes of enemy shots that touch it.
    fuse: Amount = 0.0  # If not 0 it is a mine: an enemy this near sets off its `blast`, and that ends it.
    blast: Actions = ()
