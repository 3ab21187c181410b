"""The screen that shows what was dropped on the window, and asks what to do with it."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.content.specs import ArenaSpec
from game.ui.navigation import Action, Close, Move
from game.ui.scenes.common.menu import MenuScene
from game.ui.scenes.common.services import Hardware
from game.ui.widgets.items import Button, draw_panel
from game.ui.widgets.menu import row
from game.ui.widgets.pictures import draw_arena_map
from game.ui.widgets.text import draw_paragraph, elided


class OfferScene(MenuScene):
    """Each button acts, and closes the screen. `kind` is a line such as "An arena", and `arena` is shown as a map."""

    still = True
    back_word = "cancel"

    def __init__(
        self,
        hardware: Hardware,
        title: str,
        kind: str,
        blurb: str,
        buttons: Sequence[Button],
        arena: ArenaSpec | None = None,
    ) -> None:
        super().__init__(hardware)
        self._title, self._kind, self._blurb, self._arena = elided(title, 40), kind, blurb, arena
        self._panel = FRect(300, 90, 1000, 690) if arena else FRect(300, 240, 1000, 380)
        closing = [Button(each.label, partial(_close_and, each.action), each.hint) for each in buttons]
        width = min(290, (self._panel.w - 50) / (len(closing) + 1) - 24)
        self.show(row([*closing, Button("Cancel", Close)], self._panel.bottom - 90, width))

    def draw_body(self) -> None:
        canvas, palette, top = self.canvas, self.canvas.palette, self._panel.top
        draw_panel(canvas, self._panel, palette.wall)
        canvas.text(self._title.upper(), (800, top + 60), 30, palette.accent, "center", 900)
        canvas.text(self._kind, (800, top + 108), 15, palette.dim_text, "center", 900)
        draw_paragraph(canvas, self._blurb, (800, top + 160), 880, 17, palette.text, 3, centered=True)
        if self._arena:
            above = 250 if self._blurb else 150
            draw_arena_map(canvas, self._arena, (350, top + above, 900, 570 - above))


def _close_and(action: Action) -> Move:
    return Close(then=action())
