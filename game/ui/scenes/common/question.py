"""A question with a button for each answer."""

from collections.abc import Mapping
from functools import partial

from pygame import FRect

from game.ui.navigation import Action, Close, Move
from game.ui.scenes.common.menu import MenuScene
from game.ui.scenes.common.services import Devices
from game.ui.widgets.cards import draw_paragraph
from game.ui.widgets.items import Button, draw_panel
from game.ui.widgets.menu import row


class Question(MenuScene):
    """Any answer closes it, and one with no action does no more. The first has the focus, and Esc gives none."""

    still = True

    def __init__(self, devices: Devices, title: str, text: str, answers: Mapping[str, Action | None]) -> None:
        super().__init__(devices)
        self._title = title
        self._text = text
        self.show(row([Button(label, partial(_answer, action)) for label, action in answers.items()], 520, 380))

    def draw_body(self) -> None:
        canvas = self.canvas
        draw_panel(canvas, FRect(340, 250, 920, 380), canvas.palette.wall)
        canvas.text(self._title.upper(), (800, 320), 30, canvas.palette.accent, "center", 820)
        draw_paragraph(canvas, self._text, (800, 395), 790, 17, canvas.palette.text, 3, centered=True)


def _answer(action: Action | None) -> Move:
    return Close(then=action() if action else None)
