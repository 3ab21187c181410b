"""The editor's screen. It joins the parts, and keeps the draft, the file and the survey up to date."""

import math
from collections.abc import Iterator
from typing import ClassVar

import pygame

from game.editing.document import Document
from game.editing.editor import SELECT, Editor
from game.editing.hand import Hand
from game.editing.layout import Layout, Piece
from game.editing.survey import Survey, faults_of, gap_for, in_words, surveying
from game.modes.setup import SetupError
from game.sim.arena_faults import DRONE_GAP
from game.ui.gfx.color import WHITE, mix
from game.ui.navigation import Move, Open, Scene
from game.ui.scenes.common.services import Services
from game.ui.scenes.editor.cells import CellPictures, cell_at
from game.ui.scenes.editor.controls import Controls
from game.ui.scenes.editor.field import FieldPicture
from game.ui.scenes.editor.files import Files
from game.ui.scenes.editor.flight import FlightScene
from game.ui.scenes.editor.input import EditorInput
from game.ui.scenes.editor.keys import TOOLS, keys_for
from game.ui.scenes.editor.marks import FAULT_RADIUS
from game.ui.widgets.keycaps import draw_key_line

REST = 0.2  # After this long with no edit, the draft is written and the venue takes up a new outline.
LONGEST_UNDRAFTED = 2.0
LOOK_AT_FILE_EVERY = 1.0
SAY_FOR = 6.0
_HANDLE_HINTS = {"turn": "Drag to turn it.", "stretch": "Drag this end.", "widen": "Drag to widen it."}


class EditorScene(Scene):
    """One arena in the editor."""

    clipboard: ClassVar[list[Piece]] = []  # It is shared, so that walls can be carried from one arena to another.

    def __init__(self, services: Services, document: Document) -> None:
        self.editor = Editor(document, self.clipboard)
        self.hand = Hand(self.editor)
        self.files = Files(services, self.editor, self.say)
        self.survey = Survey()
        self.said = ""
        self._services = services
        self._canvas = services.hardware.canvas
        self._controls = Controls(services, self)
        self._input = EditorInput(services.hardware, self, self._controls)
        self._field = FieldPicture(services, self.editor, self.hand)
        self._cell_pictures = CellPictures(self._canvas)
        self._seconds = self._edited_at = self._said_at = self._looked_at = self._drafted_at = 0.0
        self._said_bad = False
        self._seen = self._drafted = document.layout
        self._surveyed: Layout | None = None
        self._surveying: Iterator[Survey] = iter(())
        if document.recovered:
            self.say("Your unsaved work is back. Undo shows the arena as it was before.")

    def say(self, text: str, bad: bool = False) -> None:
        if bad and text != self.said:
            self._services.hardware.audio.cue("denied")
        self.said, self._said_bad, self._said_at = text, bad, self._seconds

    def fly(self, hull: str) -> Move | None:
        arena = self.editor.layout.arena()
        if faults := faults_of(self._services.content, arena):
            self.say(f"Mend the red fault first. {in_words(faults[0])}.", bad=True)
            return None
        self.files.keep_draft()
        try:
            return Open(FlightScene(self._services, arena, hull, self.say))
        except SetupError:
            self.say(f"There is no room here for a {hull} and its opponent to start.", bad=True)
            return None

    def enter(self) -> None:
        self._input.let_go()
        self._services.hardware.audio.music("menu")

    def interrupt(self) -> None:
        self._input.let_go()

    def keep_progress(self) -> None:
        self.files.keep_draft()

    def leave(self) -> None:
        self.files.keep_draft()

    def handle(self, event: pygame.Event) -> Move | None:
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            self.said = ""
        return self._input.handle(event)

    def update(self, seconds: float) -> None:
        self._seconds = now = self._seconds + seconds
        self._input.update(seconds)
        editor, layout = self.editor, self.hand.layout
        if layout is not self._seen:
            self._seen, self._edited_at = layout, now
        at_rest = not self.hand.start and now - self._edited_at > REST
        if at_rest or not isinstance(editor.layout.outline, tuple):  # A shape with a name is not being dragged about.
            self._field.take_up_outline()
        self._tend_files(at_rest)
        self._survey_a_part(layout)
        if now - self._said_at > SAY_FOR:
            self.said = ""
        # The app stops drawing a still screen, so it stays awake until a little after its last message has gone.
        is_moving = editor.trial or self.survey.faults or self.survey.warnings or self._services.hardware.keyboard.held
        self.still = not is_moving and now - max(self._said_at + SAY_FOR, self._edited_at) > 1

    def _tend_files(self, at_rest: bool) -> None:
        now, layout = self._seconds, self.editor.layout
        if layout is not self._drafted and (at_rest or now - self._drafted_at > LONGEST_UNDRAFTED):
            self._drafted, self._drafted_at = layout, now
            self.files.keep_draft()
        if at_rest and now - self._looked_at > LOOK_AT_FILE_EVERY:
            self._looked_at = now
            self.files.follow_file()

    def _survey_a_part(self, layout: Layout) -> None:
        """Finishes the survey that is under way before it starts another, so that a long drag still shows faults."""
        if (survey := next(self._surveying, None)) is not None:
            self.survey = survey
        elif layout is not self._surveyed:
            self._surveyed, self._surveying = layout, surveying(self._services.content, layout.arena(), self.survey)

    def draw(self) -> None:
        by_keys = self._input.mouse is None
        self._field.draw(self.survey, self._seconds, by_keys, by_keys or self._input.mouse_on_field, self._input.ctrl)
        self._draw_controls()

    def _draw_controls(self) -> None:
        canvas, palette = self._canvas, self._canvas.palette
        cells = self._controls.cells(self._input.shift)
        hovered = None if self.hand.start else cell_at(cells, self._input.mouse)
        self._cell_pictures.draw(cells, hovered)
        color = mix(palette.danger, WHITE, 0.3) if self._said_bad else palette.good
        hint = hovered.hint if hovered else self._hint()
        canvas.text(self.said or hint, (800, 858), 13, color if self.said else palette.text, "center", 1560)
        draw_key_line(
            canvas, keys_for(self.editor, bool(self.hand.start), self._input.mouse is None), 800, 884, 10, 1560
        )

    def _hint(self) -> str:
        editor, cursor = self.editor, self.editor.cursor
        if editor.tool == SELECT and not self.hand.start:
            if handle := self.hand.handle_at(cursor):
                return _HANDLE_HINTS[handle.does]
            for fault in (*self.survey.faults, *self.survey.warnings):
                if math.dist(fault.point, cursor) < FAULT_RADIUS:
                    return f"{in_words(fault)}."
            if gap := next((each for each in self.survey.gaps if math.dist(each.middle, cursor) < 24), None):
                gunship = self._services.content.units["gunship"]
                needs = f"a gunship needs {gap_for(gunship.width):g}, and a drone {DRONE_GAP:g}"
                return f"This gap is {gap.width:.0f} wide. To be sure of passing, {needs}."
            if not editor.layout.listed("walls") and not editor.selected:
                return "Choose a wall or a mirror on the left, and drag across the floor to draw it."
        return TOOLS[editor.tool].hint
