"""What the collection's pages share: tiles on the left, and the one in focus at length on the right."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from pygame import FRect

from game.content.specs import Content
from game.storage.profile import Profile
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.scenes.common.pages import BODY, Page
from game.ui.widgets.items import Item, draw_panel

T = TypeVar("T")

TILES = FRect(BODY.x, BODY.y, 920, BODY.h)
DETAIL = FRect(TILES.right + 24, BODY.y, BODY.w - TILES.w - 24, BODY.h)
GAP = 8


class Tile(Item, Generic[T]):
    def __init__(self, gallery: "Gallery[T]", thing: T, label: str, rect: FRect) -> None:
        super().__init__(label)
        self.thing = thing
        self.rect = rect
        self._gallery = gallery

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        self.draw_frame(canvas, self.rect)  # So many would take too long to slide in.
        self._gallery.draw_tile(canvas, self.thing, self.rect)


class Gallery(Page, ABC, Generic[T]):
    def __init__(self, content: Content, profile: Profile) -> None:
        self.content = content
        self.profile = profile
        self.tiles: list[Tile[T]] = []
        self._shown: Tile[T] | None = None

    def lay_out(self, rows: Sequence[Sequence[tuple[str, T]]], area: FRect = TILES) -> None:
        """Each thing comes with its label."""
        width, height = (area.w + GAP) / max(map(len, rows), default=1), (area.h + GAP) / (len(rows) or 1)
        self.tiles = [
            Tile(self, thing, label, FRect(area.x + x * width, area.y + y * height, width - GAP, height - GAP))
            for y, row in enumerate(rows)
            for x, (label, thing) in enumerate(row)
        ]

    def lay_out_in_columns(self, things: Sequence[tuple[str, T]], columns: int) -> None:
        self.lay_out([things[start : start + columns] for start in range(0, len(things), columns)])

    def items(self) -> Sequence[Item]:
        return self.tiles

    def draw(self, canvas: Canvas, focus: Item, seconds: float) -> None:
        self._shown = next((tile for tile in self.tiles if tile is focus), self._shown)
        draw_panel(canvas, DETAIL, fade(canvas.palette.wall, 0.55))
        for tile in [self._shown] if self._shown else self.tiles[:1]:
            self.draw_detail(canvas, tile.thing, DETAIL.inflate(-56, 0), seconds)

    @abstractmethod
    def draw_tile(self, canvas: Canvas, thing: T, rect: FRect) -> None: ...

    @abstractmethod
    def draw_detail(self, canvas: Canvas, thing: T, rect: FRect, seconds: float) -> None: ...
