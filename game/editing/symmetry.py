"""Repeats an edit on the other side of the field.

No file says which pieces are twins. They are found by where they stand, so symmetry works on a hand-written arena too.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import count

from msgspec.structs import replace

from game.content.constants import FIELD_CENTER
from game.editing.layout import Kind, Layout, Piece, wall_angle

Flip = tuple[int, int]  # What x and y, measured from the middle of the field, are multiplied by.
Symmetry = tuple[Flip, ...]

SYMMETRIES: dict[str, Symmetry] = {
    "off": (),
    "left, right": ((-1, 1),),
    "half turn": ((-1, -1),),
    "four ways": ((-1, 1), (1, -1), (-1, -1)),
    "top, bottom": ((1, -1),),
}
_OTHER_SIDE: dict[Kind, Kind] = {"blue": "red", "red": "blue"}
_SAME_PLACE = 1.5  # A file's numbers are rounded, so twins need not match exactly.


def image(piece: Piece, flip: Flip) -> Piece:
    """Returns a piece as it looks on the other side. A spawn that crosses from left to right changes teams."""
    at = tuple(middle + (part - middle) * sign for part, middle, sign in zip(piece.at, FIELD_CENTER, flip, strict=True))
    angle = (piece.angle if flip[0] > 0 else 180 - piece.angle) * flip[1]
    if piece.is_wall:
        angle = wall_angle(angle)
    kind = _OTHER_SIDE.get(piece.kind, piece.kind) if flip[0] < 0 else piece.kind
    return piece.altered(kind=kind, at=at, angle=angle, spin=piece.spin * flip[0] * flip[1])


def _together(a: Piece, b: Piece) -> bool:
    return math.dist(a.at, b.at) < _SAME_PLACE


def _alike(a: Piece, b: Piece) -> bool:
    if a.kind != b.kind or not _together(a, b):
        return False
    theirs = b.box.corners
    return not a.is_wall or all(any(math.dist(p, q) < 2 * _SAME_PLACE for q in theirs) for p in a.box.corners)


def _twin(layout: Layout, piece: Piece, flip: Flip) -> Piece | None:
    """A piece that stands on the line of symmetry is its own twin."""
    wanted = image(piece, flip)
    if _together(wanted, piece):
        return piece
    return next((other for other in layout.pieces if other.kind == wanted.kind and _alike(wanted, other)), None)


def twins_of(layout: Layout, pieces: Iterable[Piece], symmetry: Symmetry) -> list[Piece]:
    twins = {twin.id: twin for piece in pieces for flip in symmetry if (twin := _twin(layout, piece, flip))}
    return list(twins.values())


def symmetry_of(layout: Layout) -> str:
    """Returns the fullest symmetry that an arena's walls have."""
    if not (walls := layout.listed("walls")):
        return "left, right"
    for name in ("four ways", "half turn", "left, right", "top, bottom"):
        if all(_twin(layout, wall, flip) for wall in walls for flip in SYMMETRIES[name]):
            return name
    return "off"


class SymmetricEdit:
    """Changes to one layout, each repeated on the twins. It remembers those, because a drag asks in every frame."""

    def __init__(self, layout: Layout, symmetry: Symmetry) -> None:
        self._layout = layout
        self._symmetry = symmetry
        self._before = {piece.id: piece for piece in layout.pieces}
        self._twins: dict[int, list[Piece | None]] = {}

    def applied(self, changed: Sequence[Piece]) -> Layout:
        """Returns the layout with these pieces changed or added. Of two twins among them, the first leads.

        A piece that leaves the line of symmetry gains a twin, and one that arrives on it loses its own.
        """
        done: dict[int, Piece] = {}
        removed: set[int] = set()
        new_ids = count(max(self._layout.next_id, *(piece.id + 1 for piece in changed)))
        for piece in changed:
            if piece.id in done or piece.id in removed:
                continue  # It has followed its twin already.
            done[piece.id] = piece
            placed = [piece]  # The piece and its images so far. No two of them may stand in one place.
            before = self._before.get(piece.id)
            for flip, twin in zip(self._symmetry, self._twins_of(before or piece), strict=True):
                if before and not twin:
                    continue  # It stood alone, and stays so.
                if twin and not before:
                    continue  # It is new, and its image is there already.
                follower = twin if twin and twin.id not in done and twin.id not in removed else None
                wanted = image(piece, flip)
                if any(_together(wanted, other) for other in placed):
                    if follower:
                        removed.add(follower.id)
                    continue
                placed.append(wanted)
                if before and follower:
                    done[follower.id] = _following(follower, wanted, before, piece)
                else:
                    added = replace(wanted, id=next(new_ids))
                    done[added.id] = added
        return self._layout.edited(done.values(), removed)

    def _twins_of(self, piece: Piece) -> list[Piece | None]:
        if piece.id not in self._twins or piece.id not in self._before:
            self._twins[piece.id] = [_twin(self._layout, piece, flip) for flip in self._symmetry]
        return self._twins[piece.id]


def _following(twin: Piece, wanted: Piece, before: Piece, after: Piece) -> Piece:
    """Changes in a twin only what was changed in its leader, so that it keeps any spin or strength of its own."""
    names = [name for name in Piece.__struct_fields__ if getattr(before, name) != getattr(after, name)]
    if twin.is_wall and {"angle", "size"} & set(names):
        names += ["angle", "size"]  # The twin's file may give the same shape with its length and width exchanged.
    return twin.altered(**{name: getattr(wanted, name) for name in names})
