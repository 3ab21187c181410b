"""The editor's buttons, and what each does. Each has a key that does the same."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from game.editing.document import NEW_TITLE
from game.editing.editor import ANGLE_STEPS, GRIDS, SELECT, Editor, numbers_of
from game.editing.layout import LISTS, OUTLINES, Piece, RefusedError
from game.editing.pointer import Pointer
from game.editing.survey import Survey
from game.editing.symmetry import SYMMETRIES
from game.ui.navigation import Move, Open
from game.ui.scenes.common.services import Services
from game.ui.scenes.editor.cells import Cell, Face
from game.ui.scenes.editor.entry import EntryScene
from game.ui.scenes.editor.files import Files
from game.ui.scenes.editor.keys import NUMBER_KEYS, TOOLS, KeysScene, cap
from game.ui.widgets.text import elided

T = TypeVar("T")

TOP_ROW, FOOT_ROW, ROW_HEIGHT, GAP = 10, 790, 50, 8
TOOLS_LEFT, FIELD_LEFT, RIGHT_EDGE = 10, 150, 1590
_KIND_NAMES = {"solid": "wall", "blue": "blue spawn", "red": "red spawn"}


def _after(choices: Iterable[T], current: object, step: int) -> T:
    values = list(choices)
    return values[(values.index(current) + (step or 1)) % len(values)] if current in values else values[0]


class Screen(Protocol):
    """What the controls need of the editor's screen."""

    editor: Editor
    hand: Pointer
    files: Files
    survey: Survey

    def say(self, text: str, bad: bool = False) -> None: ...

    def fly(self, hull: str) -> Move | None: ...

    def show_next_fault(self) -> None: ...


class Control(NamedTuple):
    """A cell that is not yet laid out, with its key."""

    key: str
    width: float
    face: Face
    hint: str
    action: Callable[[int], Move | None]


class Controls:
    """Makes the buttons afresh from the editor's state, so none can show a stale value."""

    def __init__(self, services: Services, screen: Screen) -> None:
        self._services = services
        self._screen = screen
        self._editor = screen.editor

    def cells(self, fine: bool) -> list[Cell]:
        editor, cells = self._editor, []
        for index, (name, tool) in enumerate(TOOLS.items()):
            face = Face(name, key=cap(tool.key), tool=name, chosen=editor.tool == name)
            area = (TOOLS_LEFT, 70 + index * 55.4, 128, ROW_HEIGHT)
            cells.append(Cell(area, face, tool.hint, partial(self._take, name)))
        cells += _in_a_row(self._top(), TOOLS_LEFT, TOP_ROW)
        pieces = self._screen.hand.layout.among(editor.selected) or editor.in_hand  # The numbers follow a drag.
        cells += _in_a_row(self._of_pieces(pieces, fine) if pieces else self._of_arena(), FIELD_LEFT, FOOT_ROW)
        verdict = self._verdict()
        return cells + _in_a_row([verdict], RIGHT_EDGE - verdict.width, FOOT_ROW)

    def press(self, key: str, shift: bool) -> Move | None:
        """Does what a key does. With Shift, a choice goes backward."""
        editor = self._editor
        others: dict[str, Callable[[], None]] = {
            **{tool.key: partial(editor.take_tool, name) for name, tool in TOOLS.items()},
            "k": partial(editor.change_kind, -1 if shift else 1),
            "delete": editor.delete,
            "backspace": editor.delete,
            "ctrl+a": editor.select_all,
            "ctrl+c": editor.copy,
            "ctrl+x": editor.cut,
            "ctrl+v": editor.paste,
            "ctrl+d": editor.duplicate,
        }
        if key in others:
            others[key]()
            return None
        key = "ctrl+y" if key == "ctrl+z" and shift else key
        control = next((each for each in (*self._top(), *self._of_arena(), self._verdict()) if each.key == key), None)
        return control.action(-1 if shift else 0) if control else None

    def _take(self, tool: str, _: int) -> None:
        self._editor.take_tool(tool)

    def _top(self) -> list[Control]:
        editor, screen, document, layout = self._editor, self._screen, self._editor.document, self._editor.layout
        outline = "your own" if isinstance(layout.outline, tuple) else layout.outline or "whole field"
        grid, degrees = editor.snap
        free = "Hold Ctrl while dragging, or Shift with a key, to do without it."
        return [
            Control(
                "n",
                240,
                Face(elided(layout.title, 28), "title, not saved" if document.unsaved else "title"),
                str(document.path or "It has no file yet. Saving puts it among your own arenas."),
                partial(self._type_text, "title"),
            ),
            _choice("p", 150, "venue", layout.venue or "none", "The place that it is drawn as.", self._step_venue),
            _choice("o", 160, "outline", outline, "Choose a shape, and drag its corners.", self._step_outline),
            _choice(
                "m",
                164,
                "symmetry",
                editor.symmetry_name,
                "What you do on one side of the field is done on the other too.",
                self._step_symmetry,
            ),
            _choice(
                "g", 104, "grid", f"{grid:g}" if grid > 1 else "off", f"Places snap to it. {free}", self._step_grid
            ),
            _choice(
                "r", 104, "angles", f"{degrees:g}°" if degrees > 1 else "off", f"Turns snap. {free}", self._step_turn
            ),
            Control("ctrl+z", 84, Face("UNDO", usable=bool(document.past)), "Takes back the last edit.", self._undo),
            Control("ctrl+y", 84, Face("REDO", usable=bool(document.future)), "Makes it again.", self._redo),
            Control("ctrl+s", 84, Face("SAVE"), "Writes the arena's file.", lambda _: screen.files.save()),
            Control("ctrl+o", 94, Face("ARENAS"), "Open or copy another arena.", lambda _: screen.files.leave()),
            Control("h", 78, Face("KEYS"), "All the keys.", lambda _: Open(KeysScene(self._services.hardware))),
            Control(
                "f",
                146,
                Face("FLY IT", color=self._services.hardware.canvas.palette.good),
                "Fight a veteran here, and come back with Esc. With Shift, you fly a gunship.",
                lambda step: screen.fly("gunship" if step < 0 else "fighter"),
            ),
        ]

    def _of_arena(self) -> list[Control]:
        layout = self._editor.layout
        marked = len(layout.listed("pickups"))
        pickups = f"at {marked} places" if marked > 1 else "at 1 place" if marked else "anywhere"
        return [
            Control(
                "u",
                780,
                Face(elided(layout.blurb, 90) or "Click here to describe it.", "blurb"),
                "One line about the arena, for the menus.",
                partial(self._type_text, "blurb"),
            ),
            Control(
                "i",
                180,
                Face((pickups if marked or layout.pickups_anywhere else "none").upper(), "pickups", arrows=not marked),
                "Where no place is marked for them, they drop anywhere, or not at all.",
                self._switch_pickups,
            ),
            Control(
                "ctrl+a",
                170,
                Face(f"{len(layout.listed('walls'))} OF {LISTS['walls'][1]}", "walls"),
                "Selects everything.",
                lambda _: self._editor.select_all(),
            ),
        ]

    def _of_pieces(self, pieces: Sequence[Piece], fine: bool) -> list[Control]:
        editor = self._editor
        first, is_placed = pieces[0], editor.tool == SELECT
        caption = f"{len(pieces)} selected" if len(pieces) > 1 else "selected" if is_placed else "to place"
        kind = _KIND_NAMES.get(first.kind, first.kind) if all(each.kind == first.kind for each in pieces) else "mixed"
        face = Face(kind.upper(), caption, arrows=is_placed and first.is_wall)
        hint = "The kind of wall." if face.arrows else ""
        controls = [Control("k" * face.arrows, 146, face, hint, lambda step: editor.change_kind(step or 1))]
        for name, value in numbers_of(first).items():
            face = Face(f"{value:g}", name, " ".join(map(cap, NUMBER_KEYS[name])), arrows=True)
            hint = "Click the number to type it, or roll the wheel over it. Shift makes the steps fine."
            controls.append(
                Control("", 132 if name == "strength" else 114, face, hint, partial(self._number, name, fine))
            )
        if is_placed:
            controls.append(
                Control(
                    "ctrl+d",
                    84,
                    Face("COPY", usable=first.kind != "corner"),
                    "Makes a copy beside it.",
                    lambda _: editor.duplicate(),
                )
            )
            controls.append(Control("delete", 90, Face("DELETE"), "Removes it.", lambda _: editor.delete()))
        return controls

    def _verdict(self) -> Control:
        survey, palette = self._screen.survey, self._services.hardware.canvas.palette
        if count := len(survey.faults):
            words, color = f"{count} FAULT{'S' * (count > 1)}", palette.danger
            hint = "The game refuses an arena with a fault. This selects the next."
        elif count := len(survey.warnings):
            words, color = f"{count} WARNING{'S' * (count > 1)}", palette.accent
            hint = "It can be played, but a gunship is shut out. This selects the next place that it cannot reach."
        elif survey.cut_off or survey.drones_only:
            words, color = "PLAYABLE", palette.accent
            hint = "It passes, but nothing can reach the red dots, and a gunship cannot reach the amber ones."
        else:
            words, color, hint = "PLAYABLE", palette.good, "It passes every check."
        return Control("j", 190, Face(words, "check", color=color), hint, lambda _: self._screen.show_next_fault())

    def _number(self, name: str, fine: bool, step: int) -> Move | None:
        if step:
            self._editor.step(name, step, fine)
            return None
        old = f"{numbers_of(self._editor.in_hand[0])[name]:g}"
        return Open(EntryScene(self._services.hardware, name, "", old, partial(self._set_number, name)))

    def _set_number(self, name: str, text: str) -> None:
        if not re.fullmatch(r"[-+]?(\d{1,9}[.,]?\d*|[.,]\d+)", text):
            self._screen.say(f'"{elided(text, 30)}" is not a number that fits here.', bad=True)
            return
        try:
            self._editor.set_number(name, float(text.replace(",", ".")))
        except RefusedError as error:
            self._screen.say(str(error), bad=True)

    def _type_text(self, name: str, _: int) -> Move:
        old = getattr(self._editor.layout, name)
        usual = old if name == "title" else ""  # A blurb may be erased, but an arena needs a title.

        def take(text: str) -> None:
            self._editor.set_details(f"changing the {name}", **{name: text})

        return Open(EntryScene(self._services.hardware, name, "" if old == NEW_TITLE else old, usual, take))

    def _step_venue(self, step: int) -> None:
        venue = _after(self._services.content.venues, self._editor.layout.venue, step)
        self._editor.set_details("changing the venue", venue=venue)

    def _step_outline(self, step: int) -> None:
        layout = self._editor.layout
        if isinstance(layout.outline, tuple):
            self._screen.say("That replaced your own outline. Undo brings it back.")
        self._editor.document.change(
            layout.with_outline(_after(OUTLINES, layout.outline, step)), "changing the outline"
        )

    def _step_symmetry(self, step: int) -> None:
        self._editor.symmetry_name = _after(SYMMETRIES, self._editor.symmetry_name, step)

    def _step_grid(self, step: int) -> None:
        self._editor.snap = self._editor.snap._replace(grid=_after(GRIDS, self._editor.snap.grid, step))

    def _step_turn(self, step: int) -> None:
        self._editor.snap = self._editor.snap._replace(degrees=_after(ANGLE_STEPS, self._editor.snap.degrees, step))

    def _switch_pickups(self, _: int) -> None:
        layout = self._editor.layout
        if marked := layout.listed("pickups"):
            self._editor.select(marked)
        else:
            self._editor.set_details("switching pickups", pickups_anywhere=not layout.pickups_anywhere)

    def _undo(self, _: int) -> None:
        name = self._editor.document.undo()
        self._screen.say(f"Undone: {name}." if name else "There is nothing to undo.")

    def _redo(self, _: int) -> None:
        name = self._editor.document.redo()
        self._screen.say(f"Redone: {name}." if name else "There is nothing to redo.")


def _choice(key: str, width: float, caption: str, value: str, hint: str, step: Callable[[int], None]) -> Control:
    return Control(key, width, Face(value.upper(), caption, arrows=True), hint, step)


def _in_a_row(controls: Sequence[Control], left: float, top: float) -> list[Cell]:
    cells = []
    for key, width, face, hint, action in controls:
        cells.append(Cell((left, top, width, ROW_HEIGHT), face._replace(key=cap(key)) if key else face, hint, action))
        left += width + GAP
    return cells
