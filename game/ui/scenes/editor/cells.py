"""The small buttons round the editor's field. Each shows its key, so the keyboard is learned while using the mouse."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame
from pygame import FRect, Surface

from game.collision.shapes import Point
from game.editing.editor import NEW_PIECES, SELECT
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import Color, fade, mix
from game.ui.gfx.paths import place, spaced
from game.ui.gfx.pen import Area
from game.ui.navigation import Move
from game.ui.scenes.editor.picture import draw_piece
from game.ui.widgets.items import draw_chevron, draw_panel

ARROW_WIDTH = 30  # A click this near to either end of a cell with arrows steps its value.
POINTER = ((-7, -11), (8, 3), (1, 4), (5, 11), (2, 12), (-2, 5), (-7, 9))
BANK = ((-16, 10), (0, -9), (16, 10))


class Face(NamedTuple):
    """All that decides how a cell looks."""

    value: str
    caption: str = ""
    key: str = ""
    arrows: bool = False
    tool: str = ""  # The tool whose picture it shows.
    color: Color | None = None
    chosen: bool = False
    usable: bool = True


class Cell(NamedTuple):
    """A button. Its action is given -1 or 1 for an arrow or the wheel, and 0 for any other click."""

    area: Area
    face: Face
    hint: str
    action: Callable[[int], Move | None]

    def step_at(self, point: Point) -> int:
        left, _, width, _ = self.area
        return self.face.arrows * ((point[0] > left + width - ARROW_WIDTH) - (point[0] < left + ARROW_WIDTH))


def cell_at(cells: Sequence[Cell], point: Point | None) -> Cell | None:
    return next((cell for cell in cells if point and FRect(cell.area).collidepoint(point)), None)


class CellPictures:
    """Draws cells. Forty panels would take a quarter of a frame, so each is copied until its look changes."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._kept: dict[object, Surface] = {}

    def draw(self, cells: Sequence[Cell], hovered: Cell | None) -> None:
        canvas = self._canvas
        kept: dict[object, Surface] = {}
        for cell in cells:
            rect, lit = FRect(cell.area), cell is hovered and cell.face.usable
            corner, size = canvas.pixels((rect.inflate(4, 4).topleft, rect.inflate(5, 5).size))
            pixels = pygame.Rect(corner, size).clip(canvas.surface.get_rect())
            look = (cell.area, cell.face, lit, canvas.scale, canvas.palette)
            if picture := self._kept.get(look):
                canvas.surface.blit(picture, pixels)
            else:
                canvas.surface.fill(canvas.palette.background, pixels)
                _draw_face(canvas, rect, cell.face, lit)
                picture = canvas.surface.subsurface(pixels).copy()
            kept[look] = picture
        self._kept = kept


def _draw_face(canvas: Canvas, rect: FRect, face: Face, lit: bool) -> None:
    palette = canvas.palette
    edge = palette.accent if face.chosen else face.color or fade(palette.wall, 1.0 if lit else 0.45)
    draw_panel(canvas, rect, edge if face.usable else fade(palette.wall, 0.2), 0.2 if lit or face.chosen else 0.06)
    ink = (face.color or palette.text) if face.usable else fade(palette.dim_text, 0.6)
    key_ink = fade(palette.accent, 0.85 if face.usable else 0.35)
    if face.tool:
        _draw_tool(canvas, face.tool, (rect.x + 29, rect.centery))
        canvas.text(face.value.upper(), (rect.x + 58, rect.centery - 7), 11, ink, "left", rect.w - 66)
        canvas.text(face.key, (rect.x + 58, rect.centery + 11), 10, key_ink)
        return
    top, middle = rect.y + 14, rect.y + 34
    if face.caption:
        canvas.text(face.caption.upper(), (rect.x + 13, top), 9, palette.dim_text)
        canvas.text(face.key, (rect.right - 12, top), 9, key_ink, "right")
    else:
        canvas.text(face.key, (rect.centerx, top), 9, key_ink, "center", rect.w - 16)
    canvas.text(face.value, (rect.centerx, middle), 13, ink, "center", rect.w - (54 if face.arrows else 20))
    for way in (-1, 1) if face.arrows else ():
        tip = canvas.moved((rect.centerx + way * (rect.w / 2 - 13), middle), 0.65)
        draw_chevron(tip, (0, 0), way, palette.accent if lit else fade(palette.wall, 0.8))


def _draw_tool(canvas: Canvas, tool: str, center: Point) -> None:
    palette = canvas.palette
    if tool == SELECT:
        canvas.polygon(place(POINTER, center), palette.text)
    elif tool == "shot":
        canvas.dots(spaced(place(BANK, center), 6), 1.8, mix(palette.blue, palette.text, 0.4))
    elif tool == "beam":
        for color, width in ((palette.blue, 6), (palette.text, 2)):
            canvas.lines(place(BANK, center), color, width)
    elif tool == "corner":
        canvas.lines(place(((-16, 11), (-5, -7), (17, -7)), center), palette.wall, 2.4)
        canvas.circle((center[0] - 5, center[1] - 7), 4.5, palette.text, 0)
    else:
        piece = NEW_PIECES[tool].altered(at=(0, 0))
        if piece.is_wall:
            piece = piece.altered(size=(50, 34) if tool == "cover" else (64, 20), angle=-25 if piece.spin else 0)
        draw_piece(canvas.moved(center, 0.52 if piece.is_wall else 0.6), piece, palette, "alloy")
