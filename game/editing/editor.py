"""The editor's state and commands: the tool, the selection, and all that a key or a button does to them."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar, get_args

from msgspec.structs import replace

from game.collision.shapes import Point
from game.content.constants import FIELD_CENTER
from game.content.specs import WallKind
from game.editing.document import Document
from game.editing.drags import FREE, LEAST_SIZE, Snap, middle_of, shifted, turned
from game.editing.layout import OUTLINES, Layout, Piece, in_field
from game.editing.symmetry import SYMMETRIES, SymmetricEdit, Symmetry, symmetry_of, twins_of
from game.editing.trials import Trial, Weapon
from game.sim.arena_faults import Fault

T = TypeVar("T")

SELECT = "select"
# What each tool places at first. Turning or sizing it before it is placed changes that for the next time too.
NEW_PIECES = {
    "wall": Piece(0, "solid", FIELD_CENTER, size=(160, 28)),
    "mirror": Piece(0, "mirror", FIELD_CENTER, size=(180, 18)),
    "cover": Piece(0, "cover", FIELD_CENTER, size=(60, 40)),
    "bar": Piece(0, "solid", FIELD_CENTER, size=(200, 16), spin=20),
    "bumper": Piece(0, "bumper", FIELD_CENTER, size=(160, 22)),
    "panel": Piece(0, "panel", FIELD_CENTER, size=(140, 16)),
    "prism": Piece(0, "prism", FIELD_CENTER, size=(180, 18)),
    "blue": Piece(0, "blue", FIELD_CENTER),
    "red": Piece(0, "red", FIELD_CENTER, angle=180),
    "pickup": Piece(0, "pickup", FIELD_CENTER),
    "corner": Piece(0, "corner", FIELD_CENTER),
}
GRIDS, ANGLE_STEPS = (10, 20, 40, FREE.grid), (15, 45, 5, FREE.degrees)
COPY_OFFSET = 40.0
_STEPS = {"width": 4, "spin": 5, "strength": 20}


def numbers_of(piece: Piece) -> dict[str, float]:
    """The numbers of a piece that can be changed, by their names."""
    numbers = {"x": piece.at[0], "y": piece.at[1]} | ({"angle": piece.angle} if piece.has_angle else {})
    if piece.is_wall:
        numbers |= {"length": piece.size[0], "width": piece.size[1]}
        numbers |= {} if piece.kind == "panel" else {"spin": piece.spin}
        numbers |= {"strength": piece.strength} if piece.kind == "cover" else {}
    return numbers


def _with_number(piece: Piece, name: str, value: float) -> Piece:
    if name in ("length", "width"):
        return piece.altered(size=(value, piece.size[1]) if name == "length" else (piece.size[0], value))
    return piece.altered(**{name: value})


def _next(choices: Iterable[T], current: object, step: int) -> T:
    """Goes forward or back round some choices. From a value that is not among them, it goes to the first."""
    values = list(choices)
    return values[(values.index(current) + step) % len(values)] if current in values else values[0]


class Editor:
    """Commands act on the piece that is about to be placed if a tool holds one, and otherwise on the selection.

    One that an arena's limits forbid raises RefusedError, and changes nothing.
    """

    def __init__(self, document: Document, clipboard: list[Piece]) -> None:
        self.document = document
        self.tool = SELECT
        self.selected: list[int] = []  # Ids. The first is the piece whose numbers are shown.
        self.cursor: Point = FIELD_CENTER  # The mouse and the arrow keys move the same one.
        self.symmetry_name = symmetry_of(document.layout)
        self.snap = Snap(GRIDS[0], ANGLE_STEPS[0])
        self.trial: Trial | None = None
        self.new_pieces = dict(NEW_PIECES)
        self.key_repeats = False  # A held key is repeating, and all that it does is one step to undo.
        self._clipboard = clipboard

    @property
    def layout(self) -> Layout:
        return self.document.layout

    @property
    def symmetry(self) -> Symmetry:
        return SYMMETRIES[self.symmetry_name]

    @property
    def selection(self) -> list[Piece]:
        return self.layout.among(self.selected)

    @property
    def in_hand(self) -> list[Piece]:
        """The pieces that commands act on."""
        if new := self.new_pieces.get(self.tool):
            return [new.altered(id=self.layout.next_id, at=self.cursor)]
        return self.selection

    def take_tool(self, tool: str) -> None:
        self.tool = tool
        if tool != SELECT:
            self.selected = []
        if weapon := next((each for each in get_args(Weapon) if each == tool), None):
            start = self.layout.listed("blue")[0]
            self.trial = (self.trial or Trial(weapon, start.at, start.angle))._replace(weapon=weapon)

    @property
    def aiming(self) -> bool:
        return self.trial is not None and self.tool == self.trial.weapon

    def select(self, pieces: Sequence[Piece]) -> None:
        self.tool, self.selected = SELECT, [piece.id for piece in pieces]

    def select_all(self) -> None:
        self.select([piece for piece in self.layout.pieces if piece.kind != "corner"])

    def select_next(self, step: int) -> None:
        """Goes through the pieces: walls first, then spawns and pickups, and last the corners."""
        pieces = sorted(self.layout.pieces, key=lambda piece: (piece.kind == "corner", not piece.is_wall))
        index = pieces.index(self.selection[0]) + step if self.selection else min(step, 0)
        self.select([pieces[index % len(pieces)]])
        self.cursor = self.selection[0].at

    def select_next_fault(self, faults: Sequence[Fault]) -> Fault:
        """Moves the cursor on to the next of the faults, and selects the piece that has it."""
        by_place = {fault.point: fault for fault in faults}
        self.cursor = _next(by_place, self.cursor, 1)
        fault = by_place[self.cursor]
        self.select([piece for piece in self.layout.listed(fault.top_key) if piece.at == fault.point])
        return fault

    def move_cursor(self, dx: int, dy: int, fine: bool) -> None:
        snap = FREE if fine else self.snap
        self.cursor = in_field(snap.point((self.cursor[0] + dx * snap.grid, self.cursor[1] + dy * snap.grid)))

    def step(self, name: str, steps: int, fine: bool = False) -> None:
        """Raises or lowers one of the numbers in `numbers_of`. With the tool of a trial, it moves or turns that."""
        amount = steps * (1 if fine else _STEPS.get(name, self.snap.degrees if name == "angle" else self.snap.grid))
        if self.trial and self.aiming:
            (x, y), degrees = self.trial.start, self.trial.degrees
            if name == "angle":  # A bank is too fine for the snap's steps.
                self.trial = self.trial._replace(degrees=math.remainder(degrees + steps * (0.1 if fine else 1), 360))
            elif name in ("x", "y"):
                self.trial = self.trial._replace(start=in_field((x + amount, y) if name == "x" else (x, y + amount)))
        elif name in ("x", "y", "angle"):
            self._shift(name, amount)
        else:
            least = LEAST_SIZE if name in ("length", "width") else -math.inf
            values = {piece: numbers_of(piece)[name] for piece in self.in_hand if name in numbers_of(piece)}
            changed = [_with_number(piece, name, max(old + amount, min(old, least))) for piece, old in values.items()]
            self._put(changed, f"changing the {name}")

    def set_number(self, name: str, value: float) -> None:
        """Gives the first piece in hand this value. The others move or turn with it, or take the same size."""
        pieces = [piece for piece in self.in_hand if name in numbers_of(piece)]
        if pieces and name in ("x", "y", "angle"):
            self._shift(name, value - numbers_of(pieces[0])[name])
        else:
            self._put([_with_number(piece, name, value) for piece in pieces], f"changing the {name}")

    def _shift(self, name: str, amount: float) -> None:
        if not (pieces := self.in_hand):
            return
        if name == "angle":
            self._put(turned(pieces, amount), "turning")
        else:
            moved = shifted(pieces, amount, 0) if name == "x" else shifted(pieces, 0, amount)
            self._put(moved, "moving")
            self.cursor = moved[0].at

    def next_kind(self, step: int) -> None:
        if walls := [piece for piece in self.selection if piece.is_wall]:
            kind = _next(get_args(WallKind), walls[0].kind, step)
            self._put([wall.altered(kind=kind) for wall in walls], "changing the kind")

    def _put(self, pieces: Sequence[Piece], name: str) -> None:
        if pieces and self.tool in self.new_pieces:
            self.new_pieces[self.tool] = pieces[0]
        elif pieces:
            self.document.change(SymmetricEdit(self.layout, self.symmetry).applied(pieces), name, self.key_repeats)

    def set_details(self, name: str, **details: Any) -> None:
        """Changes the title, the blurb, the venue, or whether pickups drop anywhere."""
        self.document.change(replace(self.layout, **details), name)

    def next_venue(self, venues: Iterable[str], step: int) -> None:
        self.set_details("changing the venue", venue=_next(venues, self.layout.venue, step))

    def next_outline(self, step: int) -> None:
        layout = self.layout.with_outline(_next(OUTLINES, self.layout.outline, step))
        self.document.change(layout, "changing the outline")

    def next_symmetry(self, step: int) -> None:
        self.symmetry_name = _next(SYMMETRIES, self.symmetry_name, step)

    def next_grid(self, step: int) -> None:
        self.snap = self.snap._replace(grid=_next(GRIDS, self.snap.grid, step))

    def next_angle_step(self, step: int) -> None:
        self.snap = self.snap._replace(degrees=_next(ANGLE_STEPS, self.snap.degrees, step))

    def switch_pickups(self) -> None:
        """Switches between dropping them anywhere and nowhere. Marked places overrule both, so it selects those."""
        if marked := self.layout.listed("pickups"):
            self.select(marked)
        else:
            self.set_details("switching pickups", pickups_anywhere=not self.layout.pickups_anywhere)

    def delete(self) -> None:
        """A side that would lose every spawn keeps its first, so that selecting everything can clear the floor."""
        doomed = {piece.id for piece in (*self.selection, *twins_of(self.layout, self.selection, self.symmetry))}
        sides = [[spawn.id for spawn in self.layout.listed(side)] for side in ("blue", "red")]
        spared = {spawns[0] for spawns in sides if doomed.issuperset(spawns)}
        # With nothing else to delete, the layout is asked all the same, so that it says why not.
        self.document.change(self.layout.edited((), doomed - spared or doomed), "deleting")
        self.selected = []

    def copy(self) -> None:
        self._clipboard[:] = self._copyable() or self._clipboard

    def cut(self) -> None:
        self.copy()
        self.delete()

    def paste(self) -> None:
        if self._clipboard:
            (x, y), (from_x, from_y) = self.cursor, middle_of(self._clipboard)
            self._add(shifted(self._clipboard, self.snap.length(x - from_x), self.snap.length(y - from_y)), "pasting")

    def duplicate(self) -> None:
        if pieces := self._copyable():
            x, y = middle_of(pieces)  # The copy lies toward the middle of the field, where there is room for it.
            dx, dy = math.copysign(COPY_OFFSET, FIELD_CENTER[0] - x), math.copysign(COPY_OFFSET, FIELD_CENTER[1] - y)
            self._add(shifted(pieces, dx, dy), "copying")

    def _copyable(self) -> list[Piece]:
        """Leaves out corners, and the second of two twins, since symmetry gives each copy a twin of its own."""
        pieces: list[Piece] = []
        twins: list[Piece] = []
        for piece in self.selection:
            if piece.kind != "corner" and piece not in twins:
                pieces.append(piece)
                twins += twins_of(self.layout, [piece], self.symmetry)
        return pieces

    def _add(self, pieces: Sequence[Piece], name: str) -> None:
        copies = [replace(piece, id=self.layout.next_id + index) for index, piece in enumerate(pieces)]
        self.document.change(SymmetricEdit(self.layout, self.symmetry).applied(copies), name)
        self.select(copies)
