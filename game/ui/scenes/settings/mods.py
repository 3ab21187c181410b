"""The mods of the data folder, with a switch for each."""

from functools import partial
from pathlib import Path

from pygame import FRect

from game.content.mods.folder import mod_name, open_mod
from game.files.errors import DataError, sentence
from game.ui.gfx.color import Color, fade
from game.ui.scenes.common.menu import LEFT, RIGHT, TOP, MenuScene
from game.ui.scenes.common.services import Services
from game.ui.widgets.items import Button, Choice, Item, draw_panel
from game.ui.widgets.menu import column
from game.ui.widgets.text import draw_paragraph

ROWS, WIDTH = 8, 660
PANEL = FRect(LEFT + WIDTH + 40, TOP, RIGHT - LEFT - WIDTH - 40, 610)
NO_MODS = (
    "A mod adds or changes units, cards, rivals, rounds and arenas. Drop its zip or its folder on this window, or put "
    "it in the folder below. docs/modding.md shows how to write your own."
)


class ModsScene(MenuScene):
    still = True
    heading = "Mods"
    subheading = "With mods on, scores are ranked apart and nothing is unlocked."

    def __init__(self, services: Services) -> None:
        super().__init__(services.hardware)
        self._services, self._mods = services, services.mods
        self._page = 0
        self._shown: dict[Item, tuple[Path, str]] = {}  # Each switch's folder and blurb.
        self._warnings: dict[Path, list[str]] = {}

    def enter(self) -> None:
        self._lay_out()  # A mod may have been dropped on the window.

    def draw_body(self) -> None:
        canvas, palette, rect = self.canvas, self.canvas.palette, PANEL.inflate(-60, 0)
        draw_panel(canvas, PANEL, fade(palette.wall, 0.55))
        if self.menu.focus in self._shown:
            folder, blurb = self._shown[self.menu.focus]
            title, (state, color) = self.menu.focus.label, self._state(folder)
        else:
            folder, blurb = self._mods.folder, "" if self._shown else NO_MODS
            title, state, color = "In play" if self._shown else "No mods yet", "", palette.good
            if self._shown:
                state = ", ".join(self._mods.content.mods) or "None: the game is as it was shipped."
        canvas.text(title.upper(), (rect.x, rect.y + 44), 22, palette.accent, "left", rect.w)
        draw_paragraph(canvas, blurb, (rect.x, rect.y + 96), rect.w, 16, palette.text, 6)
        draw_paragraph(canvas, state, (rect.x, rect.y + (290 if blurb else 96)), rect.w, 15, color, 8)
        draw_paragraph(canvas, str(folder), (rect.x, rect.bottom - 62), rect.w, 13, palette.dim_text, 2)

    def _state(self, folder: Path) -> tuple[str, Color]:
        palette = self.canvas.palette
        if fault := self._mods.fault_of(folder):
            return f"Left out. {fault}", palette.danger
        if warnings := self._warnings.get(folder):
            more = f" ({len(warnings) - 1} more, which the command check lists.)" if len(warnings) > 1 else ""
            return f"In play, with a warning. {sentence(warnings[0])}{more}", palette.gold
        if mod_name(folder) in self._mods.content.mods:
            return "In play.", palette.good
        if mod_name(folder) in self._services.settings.mods:
            return "Not in play until you select Read again.", palette.dim_text
        return "Switched off.", palette.dim_text

    def _lay_out(self, focus: int = 0) -> None:
        """Builds the menu. A negative `focus` counts from the end, so it stays on its button as the list grows."""
        folders = [*self._mods.installed(), *self._mods.given]
        pages = max(1, -(-len(folders) // ROWS))
        self._page %= pages
        self._shown = {}
        for folder in folders[self._page * ROWS :][:ROWS]:
            title, blurb = _described(folder)
            self._shown[self._switch(folder, title)] = folder, blurb
            self._warnings[folder] = self._mods.warnings_of(folder)
        buttons = [Button("Read again", self._load, "Finds new mods, and takes in your edits.")]
        if pages > 1:
            buttons.append(Button("Next page", self._turn_page, f"This is page {self._page + 1} of {pages}."))
        buttons.append(Button("Back", self.back))
        step = (WIDTH + 14) / len(buttons)
        for index, button in enumerate(buttons):
            button.rect = FRect(LEFT + index * step, PANEL.bottom - 56, step - 14, 56)
        items = [*column(list(self._shown), LEFT, TOP, WIDTH, 56, 12), *buttons]
        self.show(items, items[max(focus, -len(items))])

    def _switch(self, folder: Path, title: str) -> Item:
        name, on = mod_name(folder), "Broken" if folder in self._mods.faults else "On"
        if folder in self._mods.given:
            return Choice(title, {True: on}, True, hint="The command line names it, so it stays on.")
        return Choice(title, {True: on, False: "Off"}, name in self._services.settings.mods, partial(self._set, name))

    def _set(self, name: str, on: bool) -> None:
        self._services.switch_mod(name, on)
        self._lay_out_again()

    def _load(self) -> None:
        self._services.reread_mods()
        self._lay_out_again()

    def _lay_out_again(self) -> None:
        self._lay_out(self.menu.items.index(self.menu.focus) - len(self.menu.items))

    def _turn_page(self) -> None:
        self._page += 1
        self._lay_out(-2)


def _described(folder: Path) -> tuple[str, str]:
    """Returns a mod's title and blurb. A broken mod's fault is shown only once it is switched on."""
    try:
        mod = open_mod(folder)
    except DataError:
        return mod_name(folder), ""
    credit = f"({mod.credit[:1].upper()}{mod.credit[1:]})" if mod.credit else ""
    return mod.title, f"{mod.manifest.blurb} {credit}".strip()
