"""The Options screen. To add an option, give `Settings` a field and add a row that names it to a list below."""

import math
from collections.abc import Mapping
from functools import partial
from typing import TypeVar

from game.content.specs import Content
from game.ui.scenes.common.menu import LEFT, TOP, MenuScene
from game.ui.scenes.common.services import Hardware, SettingsEditor
from game.ui.widgets.items import Button, Choice, Item, Slider
from game.ui.widgets.menu import column
from game.ui.widgets.pictures import draw_hull

T = TypeVar("T")

FIRST_ROW, BOTTOM, GAP = TOP + 44, 752, 14
ON_OFF = {True: "On", False: "Off"}
FRAME_CAPS = (30, 60, 75, 120, 144, 165, 240)
QUALITIES = {"auto": "Automatic", "high": "High", "medium": "Medium", "low": "Low"}
PALETTES = {name: name for name in ("standard", "deuteranopia", "protanopia", "tritanopia")}


class OptionsScene(MenuScene):
    still = True
    heading = "Options"
    subheading = "Changes apply at once, and are remembered."

    def __init__(self, hardware: Hardware, settings_editor: SettingsEditor, content: Content) -> None:
        super().__init__(hardware)
        self._settings_editor = settings_editor
        self._settings = settings_editor.settings
        self._content = content
        caps = {cap: f"{cap} FPS" for cap in sorted({*FRAME_CAPS, self._settings.frame_cap})}
        self._full_screen = self._choice(
            "Full screen", "full_screen", ON_OFF, "Alt+Enter or F11 does the same on any screen."
        )
        machine = [
            self._slider("Music", "music_volume", "How loud the music is."),
            self._slider("Effects", "effects_volume", "How loud shots, hits and warnings are."),
            self._full_screen,
            self._choice("Vsync", "vsync", ON_OFF, "Draws in step with the screen, in place of the frame cap."),
            self._choice("Frame cap", "frame_cap", caps, "The rules run at 60 ticks a second at any frame rate."),
            self._choice("Effects quality", "quality", QUALITIES, "Automatic steps down before the game slows."),
            self._choice("Record replays", "record_replays", ON_OFF, "Keeps your latest matches, to watch again."),
        ]
        comfort = [
            self._slider("Screen shake", "shake", "At zero the picture never shakes, or freezes on a hit."),
            self._choice("Reduced flashing", "reduced_flashing", ON_OFF, "Softens flashes and flicker."),
            self._choice("Palette", "palette", PALETTES, "Colours for each kind of colour blindness."),
            self._choice("Aim line", "aim_line", ON_OFF, "Shows your shot's path and its first bounce."),
            self._choice("Kill-cam", "kill_cam", ON_OFF, "Explains the blow that destroys you."),
            self._choice("Shows", "shows", ON_OFF, "Entrances, the shot of the round, the podium and the reel."),
            self._slider("Game speed", "game_speed", "Scores made below 100% are marked as slowed.", lowest=0.5),
        ]
        rows = max(len(machine), len(comfort) + 1)  # Back and the sample of the palette take the last row on the right.
        height = (BOTTOM - FIRST_ROW + GAP) / rows - GAP
        self._sample_y = BOTTOM - height / 2
        items = column(machine, LEFT, FIRST_ROW, 660, height, GAP)
        items += column(comfort, LEFT + 700, FIRST_ROW, 660, height, GAP)
        self.show(items + column([Button("Back", self.back)], LEFT + 1040, BOTTOM - height, 320, height))

    def _set(self, name: str, value: object) -> None:
        setattr(self._settings, name, value)
        self._settings_editor.changed()

    def _slider(self, label: str, name: str, hint: str, lowest: float = 0.0) -> Item:
        """Makes the row for the field `name` of `Settings`, which holds a share from `lowest` to 1."""
        return Slider(label, getattr(self._settings, name), partial(self._set, name), hint, (lowest, 1.0))

    def _choice(self, label: str, name: str, titles: Mapping[T, str], hint: str) -> Choice[T]:
        """Makes the row for the field `name` of `Settings`, which holds one of the keys of `titles`."""
        return Choice(label, titles, getattr(self._settings, name), partial(self._set, name), hint)

    def update(self, seconds: float) -> None:
        self._full_screen.value = self._settings.full_screen  # Alt+Enter and F11 change it too.
        super().update(seconds)

    def draw_body(self) -> None:
        canvas, units = self.canvas, self._content.units
        canvas.text("SOUND AND PICTURE", (LEFT, TOP + 14), 14, canvas.palette.accent)
        canvas.text("COMFORT AND PLAY", (LEFT + 700, TOP + 14), 14, canvas.palette.accent)
        y = self._sample_y
        draw_hull(canvas, units["fighter"], "blue", (LEFT + 740, y), 1.0, 0, 0)
        canvas.line((LEFT + 790, y), (LEFT + 905, y), canvas.palette.beam, 6)
        draw_hull(canvas, units["gunship"], "red", (LEFT + 955, y), 0.8, math.pi, 0)
