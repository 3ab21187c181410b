"""A screen of several pages, with tabs to turn them."""

from collections.abc import Mapping, Sequence

from pygame import FRect

from game.ui.gfx.canvas import Canvas
from game.ui.scenes.common.menu import LEFT, RIGHT, MenuScene
from game.ui.scenes.common.services import Devices
from game.ui.widgets.items import Button, Item, Tabs

BODY = FRect(LEFT, 212, RIGHT - LEFT, 572)
BACK_WIDTH = 190


class Page:
    summary = ""  # It stands beside the heading.

    def items(self) -> Sequence[Item]:
        """Those to show now, laid out inside `BODY`."""
        return ()

    def draw(self, canvas: Canvas, focus: Item, seconds: float) -> None:
        pass


class PagedScene(MenuScene):
    def __init__(self, devices: Devices, pages: Mapping[str, Page]) -> None:
        super().__init__(devices)
        self._pages = pages
        self._tabs = Tabs("Page", {title: title for title in pages}, next(iter(pages)))
        self._tabs.rect = FRect(LEFT, 146, BODY.w - BACK_WIDTH - 24, 46)
        self._back = Button("Back", self.back)
        self._back.rect = FRect(RIGHT - BACK_WIDTH, 146, BACK_WIDTH, 46)
        self.show(self._items())

    @property
    def page(self) -> Page:
        return self._pages[self._tabs.value]

    def update(self, seconds: float) -> None:
        self.menu.items = self._items()
        self.subheading = self.page.summary
        super().update(seconds)

    def draw_body(self) -> None:
        self.page.draw(self.canvas, self.menu.focus, self.age)

    def _items(self) -> list[Item]:
        return [self._tabs, *self.page.items(), self._back]
