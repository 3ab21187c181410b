"""The key tester. A dropped key sends nothing at all, so the player holds keys and sees which fail to light."""

import pygame
from pygame import FRect

from game.storage.settings import Settings
from game.ui.gfx.color import Color, fade
from game.ui.input.bindings import Legend, Preset, bindings, controls_of
from game.ui.input.keys import SCANCODES, can_be_held, label
from game.ui.navigation import Move
from game.ui.scenes.common.menu import LEFT, MenuScene
from game.ui.scenes.common.services import Hardware
from game.ui.widgets.items import Button, draw_panel
from game.ui.widgets.keycaps import draw_caps
from game.ui.widgets.menu import WAYS, row

PITCH = 66
# Each row's indent in keys, and its keys.
ROWS = ((0.0, "`1234567890-="), (1.5, "qwertyuiop[]\\"), (1.8, "asdfghjkl;'"), (2.3, "zxcvbnm,./"))
OTHER_KEYS = {
    "tab": (0, 1, 1.5), "capslock": (0, 2, 1.8), "left shift": (0, 3, 2.3), "right shift": (12.3, 3, 2.2),
    "left ctrl": (0, 4, 1.8), "left alt": (1.8, 4, 1.8), "space": (3.6, 4, 7), "right alt": (10.6, 4, 1.8),
    "right ctrl": (12.4, 4, 2.1), "up": (16.3, 3, 1.2), "left": (15.1, 4, 1.2), "down": (16.3, 4, 1.2),
    "right": (17.5, 4, 1.2),
}  # fmt: skip
PLACES = {name: (indent + x, y, 1.0) for y, (indent, names) in enumerate(ROWS) for x, name in enumerate(names)}
# What a fight asks of one player's fingers at once.
CHORDS = {
    "turn": (("thrust", "turn_left", "fire"), ("thrust", "turn_right", "fire")),
    "twin_stick": (
        ("move_up", "move_left", "aim_up", "aim_right"),
        ("move_down", "move_right", "aim_down", "aim_left"),
    ),
    "mouse": (("move_up", "move_left", "dash"), ("move_down", "move_right", "dash")),
}


class TesterScene(MenuScene):
    still = True
    heading = "Key tester"
    subheading = "A held key that stays dark was dropped by the keyboard."

    def __init__(self, hardware: Hardware, settings: Settings) -> None:
        super().__init__(hardware)
        self._settings = settings
        self.most = 0
        self.passed: set[tuple[int, ...]] = set()
        self.chords = [("ALONE", chord) for chord in self._chords("solo")]
        self.chords += [("TWO PLAYERS", a + b) for a, b in zip(self._chords("p1"), self._chords("p2"), strict=True)]
        self.show(row([Button("Back", self.back, "If a combination never passes, rebind one of its keys.")], 728, 320))

    def _chords(self, preset: Preset) -> list[tuple[int, ...]]:
        keys = bindings(self._settings, preset)
        chords = CHORDS[controls_of(self._settings, preset).scheme]
        return [tuple(keys[action][0] for action in chord) for chord in chords]

    def handle(self, event: pygame.Event) -> Move | None:
        held = self.hardware.keyboard.held
        self.most = max(self.most, len(held))
        self.passed |= {chord for _, chord in self.chords if held.issuperset(chord)}
        return None if getattr(event, "scancode", None) in WAYS else super().handle(event)

    def keys(self) -> Legend:
        return {"back": ("B" if self.hardware.on_pad else "ESC",)}

    def draw_body(self) -> None:
        canvas, held = self.canvas, self.hardware.keyboard.held
        palette = canvas.palette
        for name, (x, y, width) in (PLACES | OTHER_KEYS).items():
            if not can_be_held(SCANCODES[name]):
                continue
            rect = FRect(186 + x * PITCH, 156 + y * PITCH, width * PITCH - 7, PITCH - 7)
            down = SCANCODES[name] in held
            draw_panel(canvas, rect, palette.good if down else fade(palette.wall, 0.45), 0.35 if down else 0.06)
            ink = palette.text if down else palette.dim_text
            canvas.text(label(SCANCODES[name]), rect.center, 16 if len(name) == 1 else 11, ink, "center", rect.w - 12)
        for y, word, count in ((180, "HELD NOW", len(held)), (270, "MOST AT ONCE", self.most)):
            canvas.text(word, (1300, y - 8), 12, palette.dim_text, "center")
            canvas.text(str(count), (1300, y + 26), 28, palette.accent, "center")
        for index, (who, chord) in enumerate(self.chords):
            y = 524 + index * 50
            canvas.text(who, (LEFT + 66, y), 14, palette.dim_text)
            x = 390.0
            for key in chord:
                x = draw_caps(canvas, (label(key),), x, y, 12, palette.good if key in held else palette.text)
            verdict, ink = self._verdict(chord)
            canvas.text(verdict, (1414, y), 14, ink, "right", max(100.0, 1390 - x))

    def _verdict(self, chord: tuple[int, ...]) -> tuple[str, Color]:
        palette = self.canvas.palette
        missing = [key for key in chord if key not in self.hardware.keyboard.held]
        if chord in self.passed:
            return "PASSED", palette.good
        if len(missing) == 1:
            return f"ADD {label(missing[0])}. STILL DARK? IT IS DROPPED", palette.accent
        return "HOLD THESE TOGETHER", palette.dim_text
