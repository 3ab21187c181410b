"""Silhouettes and colours. The rules never read them, but a mod may change them, so they load with the rest."""

from typing import Annotated, Literal

from msgspec import Meta

from game.content.specs.base import Share, Spec

Tint = Literal["red", "gold", "sand", "rust", "rose", "orchid", "steel", "good"]
Length = Annotated[float, Meta(ge=8, le=500)]
Offset = Annotated[float, Meta(ge=-250, le=250)]
Radius = Annotated[float, Meta(ge=0, le=250)]


class LookSpec(Spec, frozen=True, kw_only=True):
    """The right half of a silhouette, with its nose toward +x. See `game.files.strokes` for the notation."""

    size: tuple[Length, Length]
    body: str
    core: tuple[Offset, Radius]
    tint: Tint = "red"
    framed: bool = True
    pods: str = ""
    lines: str = ""
    markings: str = ""  # Unlike the rest, these and the trail are given whole, and are not mirrored.
    trail: str = ""
    plating: Annotated[float, Meta(ge=0.5, le=1)] = 1.0
    guns: str = ""
    rotors: Annotated[tuple[tuple[Offset, Offset, Radius], ...], Meta(max_length=8)] = ()
    engines: Annotated[tuple[tuple[Offset, Offset], ...], Meta(max_length=8)] = ()


Ground = Literal["dirt", "water", "glass"]
Material = Literal["scrap", "concrete", "alloy"]
Backdrop = Literal["junk", "pipes", "orbit"]
Coordinate = Annotated[float, Meta(ge=-2000, le=4000)]
Lamp = tuple[Coordinate, Coordinate, Annotated[float, Meta(ge=10, le=4000)]]  # Its x, y and reach.


class VenueSpec(Spec, frozen=True, kw_only=True):
    """A place where matches are held. `game/ui/field/venues` paints it."""

    act: Annotated[int, Meta(ge=1, le=100)]  # It has this act's colours, and is its venue if an arena names none.
    ground: Ground
    material: Material  # Of solid walls and of the rim.
    backdrop: Backdrop
    grid: Share = 1.0  # How strongly the grid shows.
    ambient: Share = 1.0  # The light that is left where no lamp reaches.
    lamp: str = "#ffffff"
    lamps: Annotated[tuple[Lamp, ...], Meta(max_length=16)] = ()
    glow: Share = 0.0  # How much light the walls and the rim throw on the ground.
    shadow: tuple[Offset, Offset] = (0.0, 0.0)  # How far a wall's shadow falls.
    terrace: str = "#20242c"  # The colour of the stands.
    rows: Annotated[int, Meta(ge=0, le=12)] = 5
    attendance: Share = 1.0
    shirts: Annotated[tuple[str, ...], Meta(min_length=1, max_length=8)] = ("#8890a0",)


class Scenery(Spec, frozen=True, kw_only=True):
    """The colours of the field in one act, or of the menus."""

    background: str
    floor: str
    grid: str
    wall: str


class RoleColors(Spec, frozen=True, kw_only=True):
    """The colours that carry a meaning, such as a team or a danger."""

    blue: str
    red: str
    second: str
    text: str
    dim_text: str
    accent: str
    danger: str
    beam: str
    good: str
    shot: str
    gold: str
    sand: str
    rust: str
    rose: str
    orchid: str
    steel: str


class ColorsByVision(Spec, frozen=True, kw_only=True):
    """A set of colours for each kind of colour vision."""

    standard: RoleColors
    deuteranopia: RoleColors
    protanopia: RoleColors
    tritanopia: RoleColors


class PalettesSpec(Spec, frozen=True, kw_only=True):
    menus: Scenery
    acts: Annotated[tuple[Scenery, ...], Meta(min_length=1)]
    signals: ColorsByVision
