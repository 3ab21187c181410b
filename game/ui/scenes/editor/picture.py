"""The arena as the game shows it, drawn by the game's own painters.

The stage bakes walls into its floor, which takes several frames' time. Here the venue is baked alone, and the walls are
painted on a copy of it, again only where one has changed. Those being dragged are drawn over that in each frame.
"""

import math
from collections.abc import Collection, Sequence

import pygame
from pygame import Surface

from game.content.outlines import WHOLE_FIELD, Outline
from game.content.specs import UnitSpec
from game.content.specs.art import Material, VenueSpec
from game.editing.layout import Piece
from game.ui.field.floor import FloorPicture
from game.ui.field.units.unit import draw_hull
from game.ui.field.venues.scenery import Place
from game.ui.field.walls import draw_wall, draw_wall_glow, wall_color, wall_corners
from game.ui.gfx.color import Palette, fade
from game.ui.gfx.paths import place, regular_polygon
from game.ui.gfx.pen import Pen
from game.ui.gfx.rough_pen import RoughPen
from game.ui.gfx.style import Style
from game.ui.scenes.editor.marks import MOST_IN_DETAIL
from game.ui.widgets.logo import ARROW
from game.ui.widgets.pictures import resting_view
from game.view.mood import Mood
from game.view.views import WallView

WALL_REACH = 60  # How far a wall's glow and marks reach past it, beside what its width adds.


def view_of(wall: Piece) -> WallView:
    spec = wall.spec()
    return WallView(0, spec.kind, *wall.at, math.radians(wall.angle), *wall.box.half_size, spec.can_turn, 1.0)


def draw_piece(pen: Pen, piece: Piece, palette: Palette, material: Material, hull: UnitSpec | None = None) -> None:
    """Draws any piece but a corner. A spawn is shown by `hull`, or else by an arrow."""
    if piece.is_wall:
        draw_wall(pen, view_of(piece), palette, material)
    elif piece.kind == "pickup":
        pen.glow(piece.at, 44, fade(palette.accent, 0.25))
        pen.lines(regular_polygon(piece.at, 19, 6), palette.accent, 2.4, closed=True)
        pen.polygon(regular_polygon(piece.at, 7, 4), palette.accent)
    elif piece.is_spawn and hull:
        view = resting_view(hull, "red" if piece.kind == "red" else "blue", math.radians(piece.angle))
        draw_hull(pen.moved(piece.at), view, Style(palette, 0.0, calm=True), ornate=False)
    elif piece.is_spawn:
        color = palette.red if piece.kind == "red" else palette.blue
        pen.polygon(place(ARROW, piece.at, math.radians(piece.angle), 22), color)


class ArenaPicture:
    """Covers the whole view with the venue and the walls."""

    def __init__(self) -> None:
        self._baked_for: object = None
        self._empty = self._picture = Surface((1, 1))
        self._painted: list[Piece] = []

    def draw(
        self,
        pen: Pen,
        venue: VenueSpec,
        palette: Palette,
        outline: Outline,
        walls: Sequence[Piece],
        moving: Collection[int],
    ) -> None:
        if (wanted := (pen.surface.size, venue, palette, outline)) != self._baked_for:
            self._baked_for = wanted
            self._bake(pen, Place(venue, palette, () if outline == WHOLE_FIELD else outline, ()))
        self._repaint(
            Pen(self._picture, pen.scale, pen.origin), venue, palette, [w for w in walls if w.id not in moving]
        )
        pen.surface.blit(self._picture)
        views = [view_of(wall) for wall in walls if wall.id in moving]
        if len(views) <= MOST_IN_DETAIL:
            _paint_walls(pen, views, venue, palette)
            return
        rough = RoughPen(pen)
        for view in views:
            corners, color = wall_corners(view), wall_color(view, palette)
            rough.fill(corners, fade(color, 0.35))
            rough.lines(corners, color, 2, closed=True)

    def _bake(self, pen: Pen, scenery: Place) -> None:
        floor = FloorPicture(pen, scenery)
        floor.painting.finish()
        floor.spectators.act(Mood(), 0, still=True)
        self._empty = Surface(pen.surface.size, 0, 32)
        floor.draw(Pen(self._empty, pen.scale, pen.origin), (), 0)
        self._picture, self._painted = self._empty.copy(), []

    def _repaint(self, pen: Pen, venue: VenueSpec, palette: Palette, walls: list[Piece]) -> None:
        if walls == self._painted:
            return
        changed, self._painted = set(walls) ^ set(self._painted), walls
        whole, reaches = pen.surface.get_rect(), [_reach(pen, wall) for wall in walls]
        for area in [_reach(pen, wall) for wall in changed] if len(changed) <= MOST_IN_DETAIL else [whole]:
            pen.surface.set_clip(area)
            pen.surface.blit(self._empty)
            _paint_walls(pen, [view_of(walls[index]) for index in area.collidelistall(reaches)], venue, palette)
        pen.surface.set_clip(None)


def _paint_walls(pen: Pen, walls: Sequence[WallView], venue: VenueSpec, palette: Palette) -> None:
    for wall in walls:
        draw_wall_glow(pen, wall, palette, venue.glow)
    for wall in walls:
        draw_wall(pen, wall, palette, venue.material)


def _reach(pen: Pen, wall: Piece) -> pygame.Rect:
    """The pixels that a wall's picture may touch."""
    xs, ys = zip(*pen.pixels(wall.box.corners), strict=True)
    margin = 2 * (WALL_REACH + min(*wall.size, 120) * 0.8) * pen.scale
    return pygame.Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inflate(margin, margin)
