"""Arenas: their outlines, walls, spawns and places for pickups."""

from typing import Annotated, Literal

from msgspec import Meta

from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.specs.base import Degrees, Positive, Spec

FieldX = Annotated[float, Meta(ge=0, le=FIELD_WIDTH)]
FieldY = Annotated[float, Meta(ge=0, le=FIELD_HEIGHT)]
WallSize = Annotated[float, Meta(ge=1, le=2000)]
WallKind = Literal["solid", "mirror", "cover"]
OutlineName = Literal["round", "hexagon", "octagon", "cross", "hourglass"]
Corners = Annotated[tuple[tuple[FieldX, FieldY], ...], Meta(min_length=3, max_length=32)]


class WallSpec(Spec, frozen=True, kw_only=True):
    center: tuple[FieldX, FieldY]
    size: tuple[WallSize, WallSize]
    angle: Degrees = 0.0
    kind: WallKind = "solid"
    spin: Annotated[float, Meta(ge=-90, le=90)] = 0.0  # The wall turns by this many degrees a second.
    strength: Positive = 60.0  # The damage that breaks cover.


class SpawnSpec(Spec, frozen=True, kw_only=True):
    """A place where a unit starts, and the way that it faces."""

    at: tuple[FieldX, FieldY]
    angle: Degrees = 0.0


class ArenaSpec(Spec, frozen=True, kw_only=True):
    """An arena: its walls, and the places where each side starts and where pickups drop."""

    name: str = ""
    title: str = ""
    blurb: str = ""
    venue: str = ""  # The place that it is drawn as. No rule reads it.
    outline: OutlineName | Corners | None = None  # None fills the field. See `game/content/outlines.py`.
    blue: Annotated[tuple[SpawnSpec, ...], Meta(min_length=1, max_length=16)]
    red: Annotated[tuple[SpawnSpec, ...], Meta(min_length=1, max_length=16)]
    walls: Annotated[tuple[WallSpec, ...], Meta(max_length=100)] = ()
    pickups: Annotated[tuple[tuple[FieldX, FieldY], ...], Meta(max_length=16)] | None = (
        None  # None lets them drop anywhere.
    )
