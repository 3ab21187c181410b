"""The editor's screen. It keeps the draft and the survey up to date, and draws the arena as a drag would leave it."""

import math
from collections.abc import Iterator
from typing import ClassVar

import pygame

from game.content.outlines import Outline, outline_of
from game.editing.document import Document
from game.editing.drags import handles_of
from game.editing.editor import SELECT, Editor
from game.editing.layout import Layout, Piece
from game.editing.pointer import Pointer
from game.editing.survey import Survey, faults_of, gap_for, in_words, surveying
from game.editing.symmetry import twins_of
from game.editing.trials import HULL, Traced, Trial, trace
from game.modes.setup import SetupError
from game.sim.arena_faults import DRONE_GAP, outline_faults
from game.ui.field.venues.catalog import venue_of
from game.ui.gfx.color import WHITE, Palette, fade, load_palette, mix
from game.ui.gfx.pen import Pen
from game.ui.gfx.style import Style
from game.ui.navigation import Move, Open, Scene
from game.ui.scenes.common.services import Services
from game.ui.scenes.editor import marks
from game.ui.scenes.editor.cells import CellPictures, cell_at
from game.ui.scenes.editor.controls import Controls
from game.ui.scenes.editor.files import Files
from game.ui.scenes.editor.flight import FlightScene
from game.ui.scenes.editor.input import CORNER, ZOOM, EditorInput
from game.ui.scenes.editor.keys import TOOLS, keys_for
from game.ui.scenes.editor.picture import ArenaPicture, draw_piece
from game.ui.widgets.keycaps import draw_key_line

BETWEEN_BUTTONS = pygame.FRect(140, 62, 1460, 726)  # No mark is drawn outside this.
REST = 0.2  # After this long with no edit, the draft is written and the venue takes up a new outline.
LONGEST_UNDRAFTED = 2.0
LOOK_AT_FILE_EVERY = 1.0
SAY_FOR = 6.0


class EditorScene(Scene):
    """One arena in the editor."""

    clipboard: ClassVar[list[Piece]] = []  # It is shared, so that walls can be carried from one arena to another.

    def __init__(self, services: Services, document: Document) -> None:
        self.editor = Editor(document, self.clipboard)
        self.hand = Pointer(self.editor)
        self.files = Files(services, self.editor, self.say)
        self.survey = Survey()
        self.said = ""
        self._services = services
        self._canvas = services.hardware.canvas
        self._controls = Controls(services, self)
        self._input = EditorInput(services.hardware, self, self._controls)
        self._picture, self._cell_pictures = ArenaPicture(), CellPictures(self._canvas)
        self._seconds = self._edited_at = self._said_at = self._looked_at = self._drafted_at = 0.0
        self._said_bad = False
        self._seen = self._drafted = document.layout
        self._surveyed: Layout | None = None
        self._surveying: Iterator[Survey] = iter(())
        self._traced: tuple[Layout, Trial, Traced] | None = None
        self._outline: Outline = ()  # The last that was sound. The venue is drawn round this one.
        self._take_up_outline()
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

    def show_next_fault(self) -> None:
        editor, faults = self.editor, self.survey.faults or self.survey.warnings
        if faults:
            points = [fault.point for fault in faults]
            fault = faults[(points.index(editor.cursor) + 1) % len(faults) if editor.cursor in points else 0]
            editor.select([piece for piece in editor.layout.listed(fault.top_key) if piece.at == fault.point])
            editor.cursor = fault.point
            self.say(f"{in_words(fault)}.", bad=True)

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
            self._take_up_outline()
        if editor.layout is not self._drafted and (at_rest or now - self._drafted_at > LONGEST_UNDRAFTED):
            self._drafted, self._drafted_at = editor.layout, now
            self.files.keep_draft()
        if at_rest and now - self._looked_at > LOOK_AT_FILE_EVERY:
            self._looked_at = now
            self.files.follow_file()
        if (survey := next(self._surveying, None)) is not None:
            self.survey = survey
        elif layout is not self._surveyed:
            self._surveyed, self._surveying = layout, surveying(self._services.content, layout.arena(), self.survey)
        if now - self._said_at > SAY_FOR:
            self.said = ""
        # The app stops drawing a still screen, so it stays awake until a little after its last message has gone.
        is_moving = editor.trial or self.survey.faults or self.survey.warnings or self._services.hardware.keyboard.held
        self.still = not is_moving and now - max(self._said_at + SAY_FOR, self._edited_at) > 1

    def _take_up_outline(self) -> None:
        if self.editor.layout.corners not in (self._outline, self._outline[::-1]):
            arena = self.editor.layout.arena()
            if not outline_faults(arena):
                self._outline = outline_of(arena) or self.editor.layout.corners

    def draw(self) -> None:
        canvas, editor, layout, settings = self._canvas, self.editor, self.hand.layout, self._services.settings
        venue, pen = venue_of(layout.venue), canvas.moved(CORNER, ZOOM)
        palette = load_palette(settings.palette, venue.act - 1)
        style = Style(palette, self._seconds, settings.reduced_flashing, canvas.quality.plain)
        walls, resting = layout.listed("walls"), set(editor.layout.pieces)
        moving = {
            wall.id for wall in walls if wall not in resting or (self.hand.is_reshaping and wall.id in editor.selected)
        }
        self._picture.draw(pen, venue, palette, self._outline, walls, moving)
        pen.surface.set_clip(canvas.pixels((BETWEEN_BUTTONS.topleft, BETWEEN_BUTTONS.size)))
        marks.draw_symmetry(pen, editor.symmetry, palette)
        marks.draw_sweeps(pen, walls, palette)
        marks.draw_floor_advice(pen, self.survey, palette)
        is_drawn = layout.corners in (self._outline, self._outline[::-1])
        marks.draw_corners(pen, layout.corners, palette, None if is_drawn else palette.text)
        new = (
            self.hand.about_to_place(self._input.ctrl)
            if self._input.mouse is None or self._input.mouse_on_field
            else []
        )
        for piece in (*(each for each in layout.pieces if not each.is_wall), *new):
            draw_piece(pen, piece, palette, venue.material, self._services.content.units[HULL])
        marks.draw_outlines(pen, new, fade(WHITE, 0.6), 1)
        if editor.trial:
            marks.draw_trial(pen, editor.trial, self._trace(layout, editor.trial), style)
        self._draw_selection(pen, layout, palette)
        marks.draw_faults(pen, self.survey.warnings, palette.accent, style)
        marks.draw_faults(pen, self.survey.faults, palette.danger, style)
        pen.surface.set_clip(None)
        self._draw_controls()

    def _trace(self, layout: Layout, trial: Trial) -> Traced:
        if self._traced is None or self._traced[0] is not layout or self._traced[1] != trial:
            self._traced = layout, trial, trace(self._services.content, layout.arena(), trial)
        return self._traced[2]

    def _draw_selection(self, pen: Pen, layout: Layout, palette: Palette) -> None:
        editor, hand = self.editor, self.hand
        selection, hovers = layout.among(editor.selected), editor.tool == SELECT and not hand.start
        hovers &= self._input.mouse is None or self._input.mouse_on_field
        handle = hand.handle_at(editor.cursor) if hovers else None
        if hovers and not handle and (piece := hand.piece_at(editor.cursor)):
            marks.draw_outlines(pen, [piece], mix(palette.floor, WHITE, 0.6), 1.5)
        if len(selection) <= marks.MANY:
            marks.draw_outlines(pen, twins_of(layout, selection, editor.symmetry), mix(palette.floor, WHITE, 0.4), 1)
        marks.draw_outlines(pen, selection, WHITE)
        if hand.start and hand.boxing:
            marks.draw_box(pen, hand.start, editor.cursor, palette)
        else:
            marks.draw_handles(pen, handles_of(selection), handle.at if handle else None, palette)
        if self._input.mouse is None:
            marks.draw_cursor(pen, editor.cursor, palette)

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
                return {"turn": "Drag to turn it.", "stretch": "Drag this end.", "widen": "Drag to widen it."}[
                    handle.does
                ]
            if fault := next((each for each in self.survey.faults if math.dist(each.point, cursor) < 40), None):
                return f"{in_words(fault)}."
            if gap := next((each for each in self.survey.gaps if math.dist(each.middle, cursor) < 24), None):
                gunship = self._services.content.units["gunship"]
                needs = f"a gunship needs {gap_for(gunship.width):g}, and a drone {DRONE_GAP:g}"
                return f"This gap is {gap.width:.0f} wide. To be sure of passing, {needs}."
            if not editor.layout.listed("walls") and not editor.selected:
                return "Choose a wall or a mirror on the left, and drag across the floor to draw it."
        return TOOLS[editor.tool].hint
