"""Weapons, and the mounts that put them on a hull."""

from typing import Annotated, Literal

from msgspec import Meta

from game.content.specs.base import Amount, Count, Degrees, Positive, Spec

MAIN_WEAPON = "main"  # In a card's mount, this stands for the hull's own cannon.


class WeaponBase(Spec, tag_field="kind", frozen=True, kw_only=True):
    name: str = ""
    cooldown: Amount
    warning: Amount = 0.0  # Seconds between the trigger and the shot, shown to everyone.
    lock: Amount = 0.0  # The last part of the warning, in which the hull stands still.
    sweep: Amount = 0.0  # Degrees a second that the hull may turn while locked or burning.


class Cannon(WeaponBase, tag="cannon", frozen=True, kw_only=True):
    """Fires shots, one or a fan of pellets at a time."""

    damage: Positive
    speed: Positive
    reach: Positive = 1500.0
    pellets: Annotated[int, Meta(ge=1, le=36)] = 1
    spacing: Degrees = 0.0  # Between neighbouring pellets.
    hits_once: bool = False  # Once a pellet has struck a hull, the rest pass through it.
    destroys_owner: bool = False


class Beam(WeaponBase, tag="beam", frozen=True, kw_only=True):
    """Burns all that a strip of light touches, for `burn` seconds."""

    damage: Positive  # A second.
    half_width: Positive
    burn: Positive
    both_ways: bool = False
    spares_allies: bool = False
    holds_hull: bool = True
    backfire: Amount = 0.0  # Off a mirror, it burns its own hull and parts this many times as hard.


class Launcher(WeaponBase, tag="launcher", frozen=True, kw_only=True):
    """Sends out another unit, such as a mine or a missile."""

    unit: str
    limit: Count  # Alive at once for each owner.


class Mender(WeaponBase, tag="mender", frozen=True, kw_only=True):
    """Repairs the most damaged ally in sight."""

    repair: Positive  # A second.
    reach: Positive


WeaponSpec = Cannon | Beam | Launcher | Mender


class Mount(Spec, frozen=True, kw_only=True):
    """A weapon's place on a hull, and the control that fires it."""

    weapon: str
    trigger: Literal["fire", "laser", "auto"] = "fire"
    angle: Degrees = 0.0  # From the heading.
    offset: Annotated[float, Meta(ge=-1, le=1)] = 0.0  # Across the hull: -1 is its left edge, 1 its right.
    barrel: Annotated[float, Meta(ge=0, le=240)] = 0.0  # How far beyond the hull's edge the muzzle is.
