"""An arena in the form that is easiest to edit: one list of pieces, each with an id that survives every edit."""

import itertools
import math
from collections.abc import Collection
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.collision import Box
from game.collision.shapes import Point
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.outlines import NAMED, WHOLE_FIELD, Outline, sides_of, without_repeat
from game.content.specs import ArenaSpec, OutlineName, SpawnSpec, WallKind, WallSpec
from game.content.specs.arenas import MAX_CORNERS, MAX_PICKUPS, MAX_SPAWNS, MAX_WALLS

Kind = Literal[WallKind, "blue", "red", "pickup", "corner"]


class Limits(NamedTuple):
    """How many pieces one of the file's lists may hold, and what one of them is called."""

    fewest: int
    most: int
    noun: str


LISTS = {
    "outline": Limits(3, MAX_CORNERS, "corner"),
    "blue": Limits(1, MAX_SPAWNS, "blue spawn"),
    "red": Limits(1, MAX_SPAWNS, "red spawn"),
    "pickups": Limits(0, MAX_PICKUPS, "pickup"),
    "walls": Limits(0, MAX_WALLS, "wall"),
}
_LIST_OF = {"corner": "outline", "blue": "blue", "red": "red", "pickup": "pickups"}
FIRST_NEW_ID = 1000  # The pieces of a file are numbered from 0, so a new piece is never taken for one of those.
OUTLINES: dict[OutlineName | None, Outline] = {None: WHOLE_FIELD} | dict(NAMED.items())
RADII = {"blue": 26.0, "red": 26.0, "pickup": 20.0, "corner": 10.0}  # Of the pieces that have no size of their own.


class RefusedError(Exception):
    """An edit that no arena's file could hold. The message is fit to show."""


class Piece(Struct, frozen=True):
    """A wall, a spawn, a place for pickups, or a corner of the outline. Angles are in degrees, as in the file."""

    id: int
    kind: Kind
    at: Point
    angle: float = 0.0
    size: Point = (0.0, 0.0)
    spin: float = 0.0
    strength: float = 60.0

    @property
    def key(self) -> str:
        """The list of the file that holds it."""
        return _LIST_OF.get(self.kind, "walls")

    @property
    def is_wall(self) -> bool:
        return self.kind not in _LIST_OF

    @property
    def is_spawn(self) -> bool:
        return self.kind in ("blue", "red")

    @property
    def has_angle(self) -> bool:
        return self.kind not in ("pickup", "corner")

    @property
    def box(self) -> Box:
        half = (self.size[0] / 2, self.size[1] / 2) if self.is_wall else (RADII[self.kind],) * 2
        return Box(self.at, half, math.radians(self.angle))

    def local(self, point: Point) -> Point:
        """Returns how far a point lies along the piece from its middle, and how far across."""
        offset = complex(point[0] - self.at[0], point[1] - self.at[1])
        turned = offset * complex(math.cos(math.radians(self.angle)), -math.sin(math.radians(self.angle)))
        return turned.real, turned.imag

    def distance_to(self, point: Point) -> float:
        if not self.is_wall:
            return max(math.dist(self.at, point) - RADII[self.kind], 0.0)
        along, across = self.local(point)
        return math.hypot(max(abs(along) - self.size[0] / 2, 0), max(abs(across) - self.size[1] / 2, 0))

    def altered(self, **changes: Any) -> "Piece":
        """Returns the piece with new values, each rounded and kept within what a file may say."""
        piece = replace(self, **changes)
        tidy = {
            "at": (_within(piece.at[0], 0, FIELD_WIDTH), _within(piece.at[1], 0, FIELD_HEIGHT)),
            "angle": _within(180 - (180 - piece.angle) % 360, -180, 180) if piece.has_angle else 0.0,
            "size": (_within(piece.size[0], 1, 2000), _within(piece.size[1], 1, 2000)),
            "spin": _within(piece.spin, -90, 90),
            "strength": _within(piece.strength, 1, 100_000),
        }
        values = {name: tidy[name] for name in changes if name in tidy}
        return replace(piece, **values | ({"spin": 0.0} if piece.kind == "panel" else {}))

    def spec(self) -> Any:
        """Returns what an `ArenaSpec` holds for it."""
        match self.kind:
            case "pickup" | "corner":
                return self.at
            case "blue" | "red":
                return SpawnSpec(at=self.at, angle=self.angle)
        return WallSpec(
            center=self.at, size=self.size, angle=self.angle, kind=self.kind, spin=self.spin, strength=self.strength
        )


def in_field(point: Point) -> Point:
    return min(max(point[0], 0), FIELD_WIDTH), min(max(point[1], 0), FIELD_HEIGHT)


def wall_angle(degrees: float) -> float:
    """A wall is the same after half a turn, so this gives the angle from -90 to 90, which is easier to read."""
    return 90 - (90 - degrees) % 180


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def _within(value: float, least: float, most: float) -> float:
    return round(min(max(value, least), most), 1) + 0.0  # Adding zero turns -0.0 into 0.0.


class Layout(Struct, frozen=True, kw_only=True):
    """All that an undo restores. Even an outline with a name has its corners among the pieces, ready to be dragged."""

    title: str
    blurb: str
    venue: str
    pieces: tuple[Piece, ...]
    pickups_anywhere: bool  # With no place marked for them, they drop anywhere, and not nowhere.
    source: str = ""  # The text that it was read from. A new arena has none.

    def listed(self, key: str) -> list[Piece]:
        return [piece for piece in self.pieces if piece.key == key]

    def among(self, ids: Collection[int]) -> list[Piece]:
        """Returns the pieces that have these ids, in the order of the ids."""
        by_id = {piece.id: piece for piece in self.pieces}
        return [by_id[each] for each in ids if each in by_id]

    @property
    def next_id(self) -> int:
        return max(FIRST_NEW_ID, *(piece.id + 1 for piece in self.pieces))

    @property
    def corners(self) -> Outline:
        return tuple(piece.at for piece in self.pieces if piece.kind == "corner")

    @property
    def outline(self) -> OutlineName | Outline | None:
        """The outline as a file gives it: by its name if it has one."""
        corners = self.corners
        return next((name for name, shape in OUTLINES.items() if shape == corners), corners)

    def arena(self) -> ArenaSpec:
        specs = {key: tuple(piece.spec() for piece in self.listed(key)) for key in ("blue", "red", "pickups", "walls")}
        return ArenaSpec(
            title=self.title,
            blurb=self.blurb,
            venue=self.venue,
            outline=self.outline,
            blue=specs["blue"],
            red=specs["red"],
            walls=specs["walls"],
            pickups=specs["pickups"] or (None if self.pickups_anywhere else ()),
        )

    def with_outline(self, name: OutlineName | None) -> "Layout":
        corners = [Piece(self.next_id + index, "corner", at) for index, at in enumerate(OUTLINES[name])]
        return replace(self, pieces=(*corners, *(piece for piece in self.pieces if piece.kind != "corner")))

    def edited(self, changed: Collection[Piece], removed: Collection[int] = ()) -> "Layout":
        """Puts each piece in place of the one with its id, or adds it. Raises RefusedError past a file's limits."""
        new = {piece.id: piece for piece in changed}
        pieces = [new.pop(piece.id, piece) for piece in self.pieces if piece.id not in removed]
        for piece in new.values():
            pieces.insert(_place_for_corner(pieces, piece.at) if piece.kind == "corner" else len(pieces), piece)
        keys = [piece.key for piece in pieces]
        for key, (fewest, most, noun) in LISTS.items():
            if keys.count(key) > most:
                raise RefusedError(f"An arena may have at most {counted(most, noun)}.")
            if keys.count(key) < fewest:
                raise RefusedError(f"An arena needs at least {counted(fewest, noun)}.")
        return replace(self, pieces=tuple(pieces))


def _place_for_corner(pieces: list[Piece], at: Point) -> int:
    """A new corner splits the side to which it adds the least length. The corners come first among the pieces."""
    sides = sides_of(tuple(piece.at for piece in pieces if piece.kind == "corner"))
    detours = [math.dist(a, at) + math.dist(at, b) - math.dist(a, b) for a, b in sides]
    return detours.index(min(detours)) + 1


def layout_of(arena: ArenaSpec, source: str = "") -> Layout:
    corners = without_repeat(arena.outline) if isinstance(arena.outline, tuple) else OUTLINES[arena.outline]
    ids = itertools.count()
    pieces = [Piece(next(ids), "corner", at) for at in corners]
    pieces += [Piece(next(ids), "blue", spawn.at, spawn.angle) for spawn in arena.blue]
    pieces += [Piece(next(ids), "red", spawn.at, spawn.angle) for spawn in arena.red]
    pieces += [Piece(next(ids), "pickup", at) for at in arena.pickups or ()]
    pieces += [Piece(next(ids), w.kind, w.center, w.angle, w.size, w.spin, w.strength) for w in arena.walls]
    return Layout(
        title=arena.title,
        blurb=arena.blurb,
        venue=arena.venue,
        pieces=tuple(pieces),
        pickups_anywhere=arena.pickups != (),
        source=source,
    )


def new_layout(title: str) -> Layout:
    """An empty arena that can be flown as it is."""
    starts = ((200.0, 390.0), (280.0, 270.0), (280.0, 510.0))
    blue = tuple(SpawnSpec(at=at) for at in starts)
    red = tuple(SpawnSpec(at=(FIELD_WIDTH - x, y), angle=180.0) for x, y in starts)
    return layout_of(ArenaSpec(title=title, venue="scrapyard", outline="octagon", blue=blue, red=red))
