"""Arenas: their outlines, walls, spawns and places for pickups."""

from typing import Annotated, Literal

from msgspec import Meta

from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.specs.base import Degrees, Positive, Spec

MAX_WALLS, MAX_SPAWNS, MAX_PICKUPS, MAX_CORNERS = 100, 16, 16, 32  # The spawns are for each side.

FieldX = Annotated[float, Meta(ge=0, le=FIELD_WIDTH)]
FieldY = Annotated[float, Meta(ge=0, le=FIELD_HEIGHT)]
WallSize = Annotated[float, Meta(ge=1, le=2000)]
WallKind = Literal["solid", "mirror", "cover", "bumper", "panel", "prism"]
TURNS_BEAMS = frozenset[WallKind]({"mirror", "prism"})  # A prism also lets the beam through.
TURNS_ANY_SHOT = TURNS_BEAMS | {"bumper", "panel"}  # The other kinds turn a shot only at a shallow angle.

OutlineName = Literal["round", "hexagon", "octagon", "cross", "hourglass"]
Corners = Annotated[tuple[tuple[FieldX, FieldY], ...], Meta(min_length=3, max_length=MAX_CORNERS)]


class WallSpec(Spec, frozen=True, kw_only=True):
    """A wall. Every kind stops a hull, and `game/sim/combat/ricochet.py` says what each does to a shot."""

    center: tuple[FieldX, FieldY]
    size: tuple[WallSize, WallSize]
    angle: Degrees = 0.0
    kind: WallKind = "solid"
    spin: Annotated[float, Meta(ge=-90, le=90)] = 0.0  # The wall turns by this many degrees a second.
    strength: Positive = 60.0  # The damage that breaks cover.

    def __post_init__(self) -> None:
        if self.kind == "panel" and self.spin:
            raise ValueError("a panel turns only when it is shot, so it takes no spin")

    @property
    def can_turn(self) -> bool:
        return bool(self.spin) or self.kind == "panel"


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
    blue: Annotated[tuple[SpawnSpec, ...], Meta(min_length=1, max_length=MAX_SPAWNS)]
    red: Annotated[tuple[SpawnSpec, ...], Meta(min_length=1, max_length=MAX_SPAWNS)]
    walls: Annotated[tuple[WallSpec, ...], Meta(max_length=MAX_WALLS)] = ()
    pickups: Annotated[tuple[tuple[FieldX, FieldY], ...], Meta(max_length=MAX_PICKUPS)] | None = (
        None  # None lets them drop anywhere.
    )
