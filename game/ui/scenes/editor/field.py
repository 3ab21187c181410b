"""The middle of the editor's screen: the arena as a drag would leave it, and the marks over it, in their order."""

import pygame

from game.content.outlines import Outline, outline_of
from game.editing.drags import handles_of
from game.editing.editor import SELECT, Editor
from game.editing.hand import Hand
from game.editing.layout import Layout
from game.editing.survey import Survey
from game.editing.symmetry import twins_of
from game.editing.trials import HULL, Traced, Trial, trace
from game.sim.arena_faults import outline_faults
from game.ui.field.venues.catalog import venue_of
from game.ui.gfx.color import WHITE, Palette, fade, load_palette, mix
from game.ui.gfx.pen import Pen
from game.ui.gfx.style import Style
from game.ui.scenes.common.services import Services
from game.ui.scenes.editor import marks
from game.ui.scenes.editor.picture import ArenaPicture, draw_piece

CORNER, ZOOM = (186.0, 74.0), 0.9  # Where the field lies in the view.
BETWEEN_BUTTONS = pygame.FRect(140, 62, 1460, 726)  # No mark is drawn outside this.


class FieldPicture:
    """Draws the editor's field, and changes nothing in it."""

    def __init__(self, services: Services, editor: Editor, hand: Hand) -> None:
        self._services = services
        self._editor = editor
        self._hand = hand
        self._arena = ArenaPicture()
        self._traced: tuple[Layout, Trial, Traced] | None = None
        self._outline: Outline = ()  # The last that was sound. The venue is drawn round this one.
        self.take_up_outline()

    def take_up_outline(self) -> None:
        """Has the venue drawn round the editor's outline, if that is sound. It is too slow to follow a drag."""
        layout = self._editor.layout
        if not self._shows_outline_of(layout) and not outline_faults(arena := layout.arena()):
            self._outline = outline_of(arena) or layout.corners

    def _shows_outline_of(self, layout: Layout) -> bool:
        return layout.corners in (self._outline, self._outline[::-1])

    def draw(self, survey: Survey, seconds: float, by_keys: bool, on_field: bool, free: bool) -> None:
        """The cursor is drawn if it is moved `by_keys`, and points at things while `on_field`. `free` is Ctrl."""
        canvas, settings = self._services.hardware.canvas, self._services.settings
        editor, layout = self._editor, self._hand.layout
        venue, pen = venue_of(layout.venue), canvas.moved(CORNER, ZOOM)
        palette = load_palette(settings.palette, venue.act - 1)
        style = Style(palette, seconds, settings.reduced_flashing, canvas.quality.plain)
        walls = layout.listed("walls")
        self._arena.draw(pen, venue, palette, self._outline, walls, self._dragged())

        pen.surface.set_clip(canvas.pixels((BETWEEN_BUTTONS.topleft, BETWEEN_BUTTONS.size)))
        marks.draw_symmetry(pen, editor.symmetry, palette)
        marks.draw_sweeps(pen, walls, palette)
        marks.draw_floor_advice(pen, survey, palette)
        marks.draw_corners(pen, layout.corners, palette, None if self._shows_outline_of(layout) else palette.text)
        new = self._hand.about_to_place(free) if on_field else []
        for piece in (*(each for each in layout.pieces if not each.is_wall), *new):
            draw_piece(pen, piece, palette, venue.material, self._services.content.units[HULL])
        marks.draw_outlines(pen, new, fade(WHITE, 0.6), 1)
        if editor.trial:
            marks.draw_trial(pen, editor.trial, self._trace(layout, editor.trial), style)
        self._draw_selection(pen, palette, on_field)
        if by_keys:
            marks.draw_cursor(pen, editor.cursor, palette)
        marks.draw_faults(pen, survey, style)
        pen.surface.set_clip(None)

    def _dragged(self) -> set[int]:
        """The ids of the pieces that a drag holds, and of the twins that it has moved."""
        if not self._hand.is_reshaping:
            return set()
        changed = set(self._hand.layout.pieces) - set(self._editor.layout.pieces)
        return {*self._editor.selected, *(piece.id for piece in changed)}

    def _trace(self, layout: Layout, trial: Trial) -> Traced:
        if self._traced is None or self._traced[0] is not layout or self._traced[1] != trial:
            self._traced = layout, trial, trace(self._services.content, layout.arena(), trial)
        return self._traced[2]

    def _draw_selection(self, pen: Pen, palette: Palette, on_field: bool) -> None:
        editor, hand, layout = self._editor, self._hand, self._hand.layout
        selection, hovers = layout.among(editor.selected), on_field and editor.tool == SELECT and not hand.start
        handle = hand.handle_at(editor.cursor) if hovers else None
        if hovers and not handle and (piece := hand.piece_at(editor.cursor)):
            marks.draw_outlines(pen, [piece], mix(palette.floor, WHITE, 0.6), 1.5)
        if len(selection) <= marks.MOST_IN_DETAIL:
            marks.draw_outlines(pen, twins_of(layout, selection, editor.symmetry), mix(palette.floor, WHITE, 0.4), 1)
        marks.draw_outlines(pen, selection, WHITE)
        if hand.start and hand.boxing:
            marks.draw_box(pen, hand.start, editor.cursor, palette)
        else:
            marks.draw_handles(pen, handles_of(selection), handle.at if handle else None, palette)
