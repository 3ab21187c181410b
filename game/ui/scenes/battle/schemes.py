"""The number keys that switch between the control schemes in flight school."""

import pygame

from game.ui.gfx.canvas import Canvas
from game.ui.input.bindings import bindings
from game.ui.input.players import Player
from game.ui.scenes.common.services import SettingsEditor
from game.ui.scenes.settings.controls import SCHEMES
from game.ui.widgets.keycaps import draw_caps

SCHEME_KEYS = dict(zip((pygame.KSCAN_1, pygame.KSCAN_2, pygame.KSCAN_3), SCHEMES, strict=True))
SCHEMES_X, SCHEMES_TOP, SCHEME_ROW = 1340, 16, 25  # Where other modes show the score.


class SchemeSwitch:
    """Lets a pupil of flight school try each control scheme in flight. The last one tried is kept."""

    def __init__(self, editor: SettingsEditor, player: Player) -> None:
        self._editor = editor
        self._player = player

    def press(self, scancode: int) -> None:
        settings = self._editor.settings
        is_bound = any(scancode in keys for keys in bindings(settings, "solo").values())
        if scancode in SCHEME_KEYS and not is_bound:
            settings.solo.scheme = SCHEME_KEYS[scancode]
            self._editor.changed()
            self._player.refresh()

    def draw(self, canvas: Canvas) -> None:
        palette, chosen = canvas.palette, self._editor.settings.solo.scheme
        canvas.text("TRY THE CONTROLS", (SCHEMES_X - 20, SCHEMES_TOP + SCHEME_ROW), 14, palette.text, "right")
        for row, (scheme, title) in enumerate(SCHEMES.items()):
            color, y = palette.accent if scheme == chosen else palette.dim_text, SCHEMES_TOP + row * SCHEME_ROW
            x = draw_caps(canvas, (str(row + 1),), SCHEMES_X, y, 10, color)
            canvas.text(title.upper(), (x + 6, y), 13, color)
