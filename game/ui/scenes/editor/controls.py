"""The editor's buttons, and what each does. Each has a key that does the same."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from game.editing.document import NEW_TITLE
from game.editing.drags import FREE
from game.editing.editor import SELECT, Editor, numbers_of
from game.editing.hand import Hand
from game.editing.layout import LISTS, Piece, RefusedError, counted
from game.editing.survey import Survey, in_words
from game.ui.navigation import Move, Open
from game.ui.scenes.common.services import Services
from game.ui.scenes.editor.cells import Cell, Face
from game.ui.scenes.editor.entry import EntryScene
from game.ui.scenes.editor.files import Files
from game.ui.scenes.editor.keys import NUMBER_KEYS, TOOLS, KeysScene, cap
from game.ui.widgets.text import elided

TOP_ROW, FOOT_ROW, ROW_HEIGHT, GAP = 10, 790, 50, 8
TOOLS_LEFT, FIELD_LEFT, RIGHT_EDGE = 10, 150, 1590
_KIND_NAMES = {"solid": "wall", "blue": "blue spawn", "red": "red spawn"}


class Screen(Protocol):
    """What the controls need of the editor's screen."""

    editor: Editor
    hand: Hand
    files: Files
    survey: Survey

    def say(self, text: str, bad: bool = False) -> None: ...

    def fly(self, hull: str) -> Move | None: ...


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

    def cells(self, shift: bool) -> list[Cell]:
        editor, verdict = self._editor, self._verdict()
        pieces = self._screen.hand.layout.among(editor.selected) or editor.in_hand  # The numbers follow a drag.
        return [
            *self._tools(),
            *_in_a_row([*self._settings(), *self._commands(shift)], TOOLS_LEFT, TOP_ROW),
            *_in_a_row(self._of_pieces(pieces, shift) if pieces else self._of_arena(), FIELD_LEFT, FOOT_ROW),
            *_in_a_row([verdict], RIGHT_EDGE - verdict.width, FOOT_ROW),
        ]

    def press(self, key: str, shift: bool) -> Move | None:
        """Does what a key does, even if its button is not showing. With Shift, a choice goes backward."""
        editor = self._editor
        key = "ctrl+y" if key == "ctrl+z" and shift else "delete" if key == "backspace" else key
        tools = {tool.key: partial(editor.take_tool, name) for name, tool in TOOLS.items()}
        clipboard = {"ctrl+c": editor.copy, "ctrl+x": editor.cut, "ctrl+v": editor.paste}
        if command := tools.get(key) or clipboard.get(key):
            command()
            return None
        controls = [*self._settings(), *self._commands(shift), *self._of_arena(), self._verdict()]
        controls += self._of_pieces(editor.selection, shift) if editor.selection else []
        control = next((each for each in controls if each.key == key), None)
        return control.action(-1 if shift else 0) if control else None

    def _tools(self) -> Iterator[Cell]:
        for index, (name, tool) in enumerate(TOOLS.items()):
            face = Face(name, key=cap(tool.key), tool=name, chosen=self._editor.tool == name)
            area = (TOOLS_LEFT, 70 + index * 55.4, 128, ROW_HEIGHT)
            yield Cell(area, face, tool.hint, partial(self._take_tool, name))

    def _settings(self) -> Iterator[Control]:
        """The left part of the top row."""
        editor, document, layout = self._editor, self._editor.document, self._editor.layout
        face = Face(elided(layout.title, 28), "title, not saved" if document.unsaved else "title")
        hint = str(document.path or "It has no file yet. Saving puts it among your own arenas.")
        yield Control("n", 240, face, hint, partial(self._type_text, "title"))

        next_venue = partial(editor.next_venue, self._services.content.venues)
        yield _choice("p", 150, "venue", layout.venue or "none", "The place that it is drawn as.", next_venue)
        outline = "your own" if isinstance(layout.outline, tuple) else layout.outline or "whole field"
        yield _choice("o", 160, "outline", outline, "Choose a shape, and drag its corners.", self._next_outline)
        hint = "What you do on one side of the field is done on the other too."
        yield _choice("m", 164, "symmetry", editor.symmetry_name, hint, editor.next_symmetry)

        free = "Hold Ctrl while dragging, or Shift with a key, to do without it."
        grid = "off" if editor.snap.grid == FREE.grid else f"{editor.snap.grid:g}"
        yield _choice("g", 104, "grid", grid, f"Places snap to it. {free}", editor.next_grid)
        angles = "off" if editor.snap.degrees == FREE.degrees else f"{editor.snap.degrees:g}°"
        yield _choice("r", 104, "angles", angles, f"Turns snap. {free}", editor.next_angle_step)

    def _commands(self, shift: bool) -> Iterator[Control]:
        """The right part of the top row."""
        document, files, hardware = self._editor.document, self._screen.files, self._services.hardware
        yield Control("ctrl+z", 84, Face("UNDO", usable=bool(document.past)), "Takes back the last edit.", self._undo)
        yield Control("ctrl+y", 84, Face("REDO", usable=bool(document.future)), "Makes it again.", self._redo)
        yield Control("ctrl+s", 84, Face("SAVE"), "Writes the arena's file.", lambda _: files.save())
        yield Control("ctrl+o", 94, Face("ARENAS"), "Open or copy another arena.", lambda _: files.leave())
        yield Control("h", 78, Face("KEYS"), "All the keys.", lambda _: Open(KeysScene(hardware)))
        face, hull = Face("FLY IT", color=hardware.canvas.palette.good), "gunship" if shift else "fighter"
        hint = "Fight a veteran here, and come back with Esc. With Shift, you fly a gunship."
        yield Control("f", 146, face, hint, lambda _: self._screen.fly(hull))

    def _of_arena(self) -> Iterator[Control]:
        """The foot row while nothing is in hand."""
        editor, layout = self._editor, self._editor.layout
        face = Face(elided(layout.blurb, 90) or "Click here to describe it.", "blurb")
        yield Control("u", 780, face, "One line about the arena, for the menus.", partial(self._type_text, "blurb"))

        marked = len(layout.listed("pickups"))
        where = f"at {counted(marked, 'place')}" if marked else "anywhere" if layout.pickups_anywhere else "none"
        face = Face(where.upper(), "pickups", arrows=not marked)
        hint = "Where no place is marked for them, they drop anywhere, or not at all."
        yield Control("i", 180, face, hint, lambda _: editor.switch_pickups())

        face = Face(f"{len(layout.listed('walls'))} OF {LISTS['walls'].most}", "walls")
        yield Control("ctrl+a", 170, face, "Selects everything.", lambda _: editor.select_all())

    def _of_pieces(self, pieces: Sequence[Piece], fine: bool) -> Iterator[Control]:
        """The foot row for the selection, or for the piece that is about to be placed."""
        editor = self._editor
        first, is_placed = pieces[0], editor.tool == SELECT
        caption = f"{len(pieces)} selected" if len(pieces) > 1 else "selected" if is_placed else "to place"
        kind = _KIND_NAMES.get(first.kind, first.kind) if all(each.kind == first.kind for each in pieces) else "mixed"
        if is_placed and any(piece.is_wall for piece in pieces):
            yield _choice("k", 146, caption, kind, "The kind of wall.", editor.next_kind)
        else:
            yield Control("", 146, Face(kind.upper(), caption), "", lambda _: None)

        hint = "Click the number to type it, or roll the wheel over it. Shift makes the steps fine."
        for name, value in numbers_of(first).items():
            face = Face(f"{value:g}", name, " ".join(map(cap, NUMBER_KEYS[name])), arrows=True)
            yield Control("", 132 if name == "strength" else 114, face, hint, partial(self._number, name, fine))

        if is_placed:
            face = Face("COPY", usable=any(piece.kind != "corner" for piece in pieces))
            yield Control("ctrl+d", 84, face, "Makes a copy beside it.", lambda _: editor.duplicate())
            yield Control("delete", 90, Face("DELETE"), "Removes it.", lambda _: editor.delete())

    def _verdict(self) -> Control:
        survey, palette = self._screen.survey, self._services.hardware.canvas.palette
        if survey.faults:
            words, color = counted(len(survey.faults), "fault"), palette.danger
            hint = "The game refuses an arena with a fault. This selects the next."
        elif survey.warnings:
            words, color = counted(len(survey.warnings), "warning"), palette.accent
            hint = "It can be played, but a gunship is shut out. This selects the next place that it cannot reach."
        elif survey.cut_off or survey.drones_only:
            words, color = "playable", palette.accent
            hint = "It passes, but nothing can reach the red dots, and a gunship cannot reach the amber ones."
        else:
            words, color, hint = (
                "playable",
                palette.good,
                "A drone and a gunship can both reach every spawn and pickup.",
            )
        return Control("j", 190, Face(words.upper(), "check", color=color), hint, self._next_fault)

    def _take_tool(self, tool: str, _: int) -> None:
        self._editor.take_tool(tool)

    def _next_fault(self, _: int) -> None:
        if faults := self._screen.survey.faults or self._screen.survey.warnings:
            self._screen.say(f"{in_words(self._editor.select_next_fault(faults))}.", bad=True)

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

    def _next_outline(self, step: int) -> None:
        if isinstance(self._editor.layout.outline, tuple):
            self._screen.say("That replaced your own outline. Undo brings it back.")
        self._editor.next_outline(step)

    def _undo(self, _: int) -> None:
        name = self._editor.document.undo()
        self._screen.say(f"Undone: {name}." if name else "There is nothing to undo.")

    def _redo(self, _: int) -> None:
        name = self._editor.document.redo()
        self._screen.say(f"Redone: {name}." if name else "There is nothing to redo.")


def _choice(key: str, width: float, caption: str, value: str, hint: str, turn: Callable[[int], None]) -> Control:
    """A button with arrows. A click between them goes forward."""
    return Control(key, width, Face(value.upper(), caption, arrows=True), hint, lambda step: turn(step or 1))


def _in_a_row(controls: Iterable[Control], left: float, top: float) -> list[Cell]:
    cells = []
    for key, width, face, hint, action in controls:
        cells.append(Cell((left, top, width, ROW_HEIGHT), face._replace(key=cap(key)) if key else face, hint, action))
        left += width + GAP
    return cells
