"""Snapping, the handles of a selection, and the geometry of each drag.

A drag is a function from where the cursor is to the pieces as they would then be. It always starts from the pieces as
they were at the press, so rounding never adds up.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

from game.collision.shapes import Point
from game.content.constants import FIELD_CENTER, FIELD_HEIGHT, FIELD_WIDTH
from game.content.outlines import Outline, area_of, sides_of
from game.editing.layout import Piece, wall_angle
from game.sim.vectors import ahead, bearing, between

LEAST_SIZE = 6.0
KNOB = 46.0  # How far the handle that turns a piece stands off from it.
# A wall's other handles stand this far clear of it, or on a small one they would leave nowhere to grab it by.
OFF_END, OFF_FACE = 8.0, 12.0
LINING_REACH = 22.0  # A wall that is drawn this near to a side of the outline is laid flat against it.
SHORTEST_DRAWN = 16.0  # A shorter drag with a wall's tool counts as a click.


class Snap(NamedTuple):
    """The steps of place and of angle. The grid starts at the middle of the field, so it has every symmetry."""

    grid: float
    degrees: float

    def point(self, point: Point) -> Point:
        (x, y), (middle_x, middle_y) = point, FIELD_CENTER
        return middle_x + self.length(x - middle_x), middle_y + self.length(y - middle_y)

    def length(self, length: float) -> float:
        return round(length / self.grid) * self.grid

    def angle(self, degrees: float) -> float:
        return round(degrees / self.degrees) * self.degrees


FREE = Snap(1, 1)

Drag = Callable[[Point, Snap], list[Piece]]


class Handle(NamedTuple):
    """A point of the selection that can be dragged."""

    does: Literal["turn", "stretch", "widen"]
    at: Point
    root: Point  # Where it joins the selection.
    drag: Drag


def middle_of(pieces: Sequence[Piece]) -> Point:
    xs, ys = zip(*(piece.at for piece in pieces), strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def shifted(pieces: Sequence[Piece], dx: float, dy: float) -> list[Piece]:
    """Moves pieces as one. They all stop when the first reaches the border, so the group keeps its shape."""
    xs, ys = zip(*(piece.at for piece in pieces), strict=True)
    dx, dy = min(max(dx, -min(xs)), FIELD_WIDTH - max(xs)), min(max(dy, -min(ys)), FIELD_HEIGHT - max(ys))
    return [piece.altered(at=(piece.at[0] + dx, piece.at[1] + dy)) for piece in pieces]


def turned(pieces: Sequence[Piece], degrees: float) -> list[Piece]:
    """Turns pieces as one, about the mean of their places, which a turn leaves where it is."""
    if len(pieces) == 1:
        return [pieces[0].altered(angle=pieces[0].angle + degrees)]
    pivot, turn = _mean(pieces), math.radians(degrees)
    places = [ahead(pivot, bearing(pivot, piece.at) + turn, math.dist(pivot, piece.at)) for piece in pieces]
    return [piece.altered(at=at, angle=piece.angle + degrees) for piece, at in zip(pieces, places, strict=True)]


def _mean(pieces: Sequence[Piece]) -> Point:
    return sum(piece.at[0] for piece in pieces) / len(pieces), sum(piece.at[1] for piece in pieces) / len(pieces)


def move(pieces: Sequence[Piece], start: Point, point: Point, snap: Snap) -> list[Piece]:
    """The first piece is the one that was grabbed, and it is the one that lands on the grid."""
    x, y = pieces[0].at
    to = snap.point((x + point[0] - start[0], y + point[1] - start[1]))
    return shifted(pieces, to[0] - x, to[1] - y)


def draw_out(new: Piece, outline: Outline, start: Point, point: Point, snap: Snap) -> list[Piece]:
    """Places a new piece. A drag draws a wall from end to end, and turns a spawn to face the cursor."""
    is_click, first = math.dist(start, point) < SHORTEST_DRAWN, snap.point(start)
    if new.is_wall and snap != FREE and (lining := _lining(new, outline, start, start if is_click else point, snap)):
        return [lining]
    if not new.has_angle:
        return [new.altered(at=snap.point(point))]
    if is_click:
        return [new.altered(at=first)]
    angle = snap.angle(math.degrees(bearing(first, point)))
    if not new.is_wall:
        return [new.altered(at=first, angle=angle)]
    length = max(snap.length(math.dist(first, point)), LEAST_SIZE)
    at = ahead(first, math.radians(angle), length / 2)
    return [new.altered(at=at, angle=wall_angle(angle), size=(length, new.size[1]))]


def _lining(new: Piece, outline: Outline, start: Point, end: Point, snap: Snap) -> Piece | None:
    """Lays a wall against a side of the outline, if both points are near one. Few sides lie at a snapped angle."""
    if new.spin or new.kind == "panel":
        return None
    for a, b in sides_of(outline if area_of(outline) > 0 else outline[::-1]):
        side = Piece(0, "solid", between(a, b, 0.5), math.degrees(bearing(a, b)), (math.dist(a, b), 0))
        if max(side.distance_to(start), side.distance_to(end)) < LINING_REACH:
            first, last = (snap.length(side.local(point)[0]) for point in (start, end))
            along = ahead(side.at, bearing(a, b), (first + last) / 2)
            at = ahead(along, bearing(a, b) + math.pi / 2, new.size[1] / 2 - 1)  # It sinks in, to leave no crack.
            size = abs(last - first) or min(new.size[0], side.size[0]), new.size[1]
            return new.altered(at=at, angle=wall_angle(side.angle), size=size)
    return None


def handles_of(pieces: Sequence[Piece]) -> list[Handle]:
    """A lone wall has a handle on each side. Anything that can be turned has a knob."""
    if len(pieces) > 1:
        top = min(y for piece in pieces for _, y in piece.box.corners)
        root = _mean(pieces)
        knob = root[0], max(top - KNOB / 2, 8)
        return [Handle("turn", knob, root, partial(_turn, pieces, knob))]
    if not pieces or not pieces[0].has_angle:
        return []
    piece, angle = pieces[0], math.radians(pieces[0].angle)
    if not piece.is_wall:
        knob = ahead(piece.at, angle, KNOB + 18)
        return [Handle("turn", knob, ahead(piece.at, angle, 32), partial(_turn, pieces, knob))]
    handles = []
    for way in (-1, 1):
        end = ahead(piece.at, angle, way * piece.size[0] / 2)
        face = ahead(piece.at, angle + math.pi / 2, way * piece.size[1] / 2)
        handles.append(Handle("stretch", ahead(end, angle, way * OFF_END), end, partial(_stretch, piece, way)))
        handles.append(
            Handle("widen", ahead(face, angle + math.pi / 2, way * OFF_FACE), face, partial(_widen, piece, way))
        )
    # The knob is on the side that faces the middle of the field, where it cannot be out of reach.
    way = 1 if piece.local(FIELD_CENTER)[1] > 0 else -1
    root, knob = (ahead(piece.at, angle + math.pi / 2, way * (piece.size[1] / 2 + out)) for out in (18, KNOB + 6))
    return [*handles, Handle("turn", knob, root, partial(_turn, pieces, knob))]


def _turn(pieces: Sequence[Piece], start: Point, point: Point, snap: Snap) -> list[Piece]:
    pivot, own = _mean(pieces), pieces[0].angle if len(pieces) == 1 else 0.0
    swung = math.degrees(bearing(pivot, point) - bearing(pivot, start))
    return turned(pieces, snap.angle(own + swung) - own)


def _stretch(wall: Piece, way: int, point: Point, snap: Snap) -> list[Piece]:
    """Drags one end, and the other stays put. The wall's own angle snaps too, so that it can be just lengthened."""
    fixed = ahead(wall.at, math.radians(wall.angle), -way * wall.size[0] / 2)
    angle = math.degrees(bearing(fixed, point)) + (180 if way < 0 else 0)
    angle = wall.angle if abs(math.remainder(angle - wall.angle, 360)) <= snap.degrees / 2 else snap.angle(angle)
    length = max(snap.length(math.dist(fixed, point) - OFF_END), LEAST_SIZE)
    at = ahead(fixed, math.radians(angle), way * length / 2)
    return [wall.altered(at=at, angle=angle, size=(length, wall.size[1]))]


def _widen(wall: Piece, way: int, point: Point, snap: Snap) -> list[Piece]:
    """Both faces move, so the wall stays on its line. Widths are small, and go in steps of 2."""
    width = max(2 * round(way * wall.local(point)[1] - OFF_FACE), LEAST_SIZE)
    return [wall.altered(size=(wall.size[0], snap.length(width) if width > 40 else width))]
