"""What a press, a drag and a release do on the field. The mouse makes them, and so do Enter, Space and the arrows."""

import math
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from game.collision import Box, segment_hits_box
from game.collision.shapes import Point
from game.editing.drags import FREE, Drag, Handle, draw_out, handles_of, move
from game.editing.editor import SELECT, Editor
from game.editing.layout import Layout, Piece, RefusedError
from game.editing.symmetry import SymmetricEdit
from game.editing.trials import ON_SPAWN, Trial
from game.sim.vectors import bearing, between

HANDLE_REACH, PIECE_REACH = 11.0, 7.0
SLACK = 4.0  # A hand that moves less than this has clicked, and not dragged.
_NAMES = {"turn": "turning", "stretch": "stretching", "widen": "widening"}


class _Reshaping(NamedTuple):
    """A drag that changes pieces, and its name for undo."""

    drag: Drag
    edit: SymmetricEdit
    name: str
    on_piece: bool = False  # It began on a piece, and not on a handle or with a tool.


class Hand:
    """Follows one press to its release. Until then the document is untouched, and `layout` shows what would be."""

    def __init__(self, editor: Editor) -> None:
        self.start: Point | None = None  # Where it was pressed, while it is down.
        self.boxing = False
        self._aiming = False
        self._editor = editor
        self._reshaping: _Reshaping | None = None
        self._pending: Layout | None = None
        self._selected_before: list[int] = []
        self._adds = False

    @property
    def layout(self) -> Layout:
        return self._pending or self._editor.layout

    @property
    def is_reshaping(self) -> bool:
        return self._pending is not None

    def handle_at(self, point: Point) -> Handle | None:
        near = [each for each in handles_of(self._editor.selection) if math.dist(each.at, point) < HANDLE_REACH]
        return min(near, key=lambda handle: math.dist(handle.at, point), default=None)

    def piece_at(self, point: Point) -> Piece | None:
        """The smallest of those under the point, so that a spawn inside a wall can be pulled out of it."""
        near = [(gap, piece) for piece in self.layout.pieces if (gap := piece.distance_to(point)) <= PIECE_REACH]
        return min(near, key=lambda pair: (pair[0], math.prod(pair[1].size), -pair[1].id))[1] if near else None

    def about_to_place(self, free: bool) -> list[Piece]:
        """What a click would add, with its twins. A corner alone, or a piece past the limit, is shown without them."""
        editor = self._editor
        if self.start or editor.tool not in editor.new_pieces:
            return []
        snap = FREE if free else editor.snap
        new = draw_out(editor.in_hand[0], editor.layout.corners, editor.cursor, editor.cursor, snap)
        with suppress(RefusedError):
            layout = SymmetricEdit(editor.layout, editor.symmetry).applied(new)
            new = [piece for piece in layout.pieces if piece.id >= new[0].id]
        return new

    def press(self, adds: bool = False, free: bool = False) -> None:
        """Presses at the cursor. `adds` keeps the selection, or the tool. `free` turns snapping off."""
        editor, point = self._editor, self._editor.cursor
        self.start, self._adds, self._selected_before = point, adds, editor.selected
        if editor.aiming:
            self.press_to_aim()
        elif editor.tool != SELECT:
            self._reshape(partial(draw_out, editor.in_hand[0], editor.layout.corners, point), "placing")
            try:
                self.move(free)
            except RefusedError:
                self.cancel()
                raise
        elif handle := self.handle_at(point):
            self._reshape(handle.drag, _NAMES[handle.does])
        elif (piece := self.piece_at(point)) is None:
            self.boxing, editor.selected = True, editor.selected if adds else []
        elif adds and piece.id in editor.selected:
            editor.selected = [each for each in editor.selected if each != piece.id]
        else:
            others = editor.selection if adds or piece.id in editor.selected else []
            # Of two twins that are both selected the first leads, so that should be the one nearer to the hand.
            editor.select([piece, *sorted(set(others) - {piece}, key=lambda other: math.dist(other.at, piece.at))])
            self._reshape(partial(move, editor.selection, point), "moving", on_piece=True)

    def press_to_aim(self) -> None:
        """Starts a trial at the cursor, or from the middle of a spawn that is under it."""
        editor = self._editor
        spawns = [piece.at for piece in editor.layout.pieces if piece.is_spawn]
        start = next((at for at in spawns if math.dist(at, editor.cursor) < ON_SPAWN), editor.cursor)
        self.start, self._aiming = editor.cursor, True
        editor.trial = (editor.trial or Trial("shot", start, 0.0))._replace(start=start)

    def _reshape(self, drag: Drag, name: str, on_piece: bool = False) -> None:
        self._reshaping = _Reshaping(drag, SymmetricEdit(self._editor.layout, self._editor.symmetry), name, on_piece)

    def move(self, free: bool = False) -> None:
        """Follows the cursor. Past one of an arena's limits, it raises RefusedError and stays as it was."""
        editor, point = self._editor, self._editor.cursor
        if self.start is None:
            return
        has_moved = math.dist(self.start, point) >= SLACK
        if self._aiming and editor.trial and has_moved:
            editor.trial = editor.trial._replace(degrees=math.degrees(bearing(editor.trial.start, point)))
        elif self.boxing and has_moved:
            kept = self._selected_before if self._adds else []
            editor.selected = list(dict.fromkeys([*kept, *_boxed(editor.layout, self.start, point)]))
        elif self._reshaping and (has_moved or self._pending or editor.tool != SELECT):
            pieces = self._reshaping.drag(point, FREE if free else editor.snap)
            self._pending = self._reshaping.edit.applied(pieces)
            editor.selected = [piece.id for piece in pieces]

    def release(self) -> None:
        """Makes the edit. A new piece is left selected, unless the press asked to keep the tool."""
        editor = self._editor
        if self._reshaping and self._pending:
            editor.document.change(self._pending, self._reshaping.name)
            if editor.tool != SELECT and self._adds:
                editor.selected = []
            else:
                editor.tool = SELECT
        elif self._reshaping and self._reshaping.on_piece and not self._adds:
            editor.selected = editor.selected[:1]  # A click on one of several picks it out.
        self._let_go()

    def cancel(self) -> None:
        if self.start and not self._aiming:
            self._editor.selected = self._selected_before
        self._let_go()

    def _let_go(self) -> None:
        self.start = self._reshaping = self._pending = None
        self.boxing = self._aiming = False


def _boxed(layout: Layout, a: Point, b: Point) -> list[int]:
    """Returns the pieces that a box touches, walls first. Corners are seldom meant, so they count only alone."""
    box = Box(between(a, b, 0.5), (abs(a[0] - b[0]) / 2 + 0.5, abs(a[1] - b[1]) / 2 + 0.5))

    def is_touched(piece: Piece) -> bool:
        corners = piece.box.corners
        return any(segment_hits_box(corners[side - 1], corners[side], box) for side in range(4))

    touched = sorted(filter(is_touched, layout.pieces), key=lambda piece: not piece.is_wall)
    return [piece.id for piece in [each for each in touched if each.kind != "corner"] or touched]
