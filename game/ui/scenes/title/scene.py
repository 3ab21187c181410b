"""The title screen, with a live battle behind it. It leads with the Tournament, and keeps the rest on a few pages.

It does not wait for the screens that it leads to. They are imported during its first frames, or when they are opened.
"""

import time
from functools import partial
from typing import TYPE_CHECKING

from game import __version__
from game.modes.catalog import MODES, SAVED_MODE, resuming
from game.modes.info import ModeInfo
from game.modes.setup import SetupError
from game.storage.saved_run import RunSlot
from game.ui.garbage import collect_garbage
from game.ui.gfx.color import fade
from game.ui.navigation import Action, Move, Open, Quit
from game.ui.scenes.common.menu import MenuScene, Question
from game.ui.scenes.common.replacing import describe_run
from game.ui.scenes.common.services import Services
from game.ui.scenes.title.ahead import bake_letters, import_ahead
from game.ui.scenes.title.entries import MORE_MODES, PAGES, TitleButton
from game.ui.steps import Steps
from game.ui.widgets.backdrop import draw_backdrop
from game.ui.widgets.items import Button
from game.ui.widgets.logo import draw_logo
from game.ui.widgets.menu import row
from game.ui.widgets.text import elided

if TYPE_CHECKING:
    from game.ui.scenes.title.exhibition import Exhibition

DOCK = 668  # The menu lies below this line, and leaves the rest to the battle.
ROW_WIDTH, WIDEST, GAP = 1500, 380, 14
SPARE_SECONDS = 0.003  # Of each frame, for work that is done ahead of need.


class TitleScene(MenuScene):
    hint_y = 836

    def __init__(self, services: Services) -> None:
        super().__init__(services.hardware)
        self._services = services
        self._exhibition: Exhibition | None = None
        self._importing = Steps(import_ahead())
        self._baking = Steps(bake_letters(self.canvas.scale))
        self._left_by = ""  # At the start the first button has the focus.
        self._slots = (services.store.tournament, services.store.daily)
        self._runs_shown = {slot: slot.run for slot in self._slots}
        self._page = ""  # A name in PAGES, or nothing for the front page.

    def enter(self) -> None:
        self._services.store.retry_saves()
        self._services.store.refresh()
        for label, slot in self._slots_to_continue().items():
            if slot.run and slot.run != self._runs_shown[slot]:
                self._left_by = label  # Whoever has just quit a run is likelier to want it back than to replace it.
        self._runs_shown = {slot: slot.run for slot in self._slots}
        self.back_word = "back" if self._page else "go to quit"
        if self._page:
            modes, entries = self._modes_on(self._page), self._entries_on(self._page)
            upper, lower = (modes, entries) if modes else (entries, [])
            lower.append(Button("Back", self.back))
        else:
            upper = [*self._continue_buttons(), self._mode_button(SAVED_MODE)]
            upper[0].primary = True
            lower = [*map(self._page_button, PAGES), self._button("Quit", Quit, self._on_quitting())]
        items = row(upper, DOCK + 24, min(WIDEST, _width_to_fill_a_row(len(upper))), 62, GAP)
        items += row(lower, DOCK + 100, min(220, _width_to_fill_a_row(len(lower))), 38, GAP)
        self.show(items, next((item for item in items if item.label == self._left_by), items[0]))

    def back(self) -> None:
        """Moves the focus to Quit but does not quit, so that one Esc too many does not close the game."""
        if self._page:
            self._turn_to("")
        else:
            self.menu.focus = self.menu.items[-1]

    def update(self, seconds: float) -> None:
        services = self._services
        self.audio.music("menu")
        deadline = time.perf_counter() + SPARE_SECONDS
        if self._exhibition:
            self._exhibition.update(seconds, deadline)
            self._baking.work_until(deadline - SPARE_SECONDS / 2)
        elif self.age > 0 and self._importing.work_until(deadline):  # Nothing holds up the very first frame.
            from game.ui.scenes.title.exhibition import Exhibition

            collect_garbage()  # A battle that was just left still holds its floor and sprites.
            settings = services.settings
            self._exhibition = Exhibition(self.canvas, settings, services.content, services.new_seed)
        super().update(seconds)

    def draw_background(self) -> None:
        if self._exhibition:
            self._exhibition.draw()
        else:
            draw_backdrop(self.canvas, 0.0)

    def draw_body(self) -> None:
        canvas = self.canvas
        draw_logo(canvas, (800, 250), self.age)
        canvas.polygon([(0, DOCK), (1600, DOCK), (1600, 900), (0, 900)], canvas.palette.background, 0.9)
        canvas.line((0, DOCK), (1600, DOCK), fade(canvas.palette.wall, 0.8))
        canvas.text(f"v{__version__}", (1500, 876), 12, canvas.palette.dim_text, "right")
        canvas.text(self.mods_note, (100, 876), 12, canvas.palette.accent, "left", 420)

    @property
    def mods_note(self) -> str:
        """Names the mods that are on, since they change the game and keep its scores apart."""
        mods = self._services.content.mods
        return elided(f"{len(mods)} {'MOD' if len(mods) == 1 else 'MODS'} ON: {', '.join(mods)}", 48) if mods else ""

    def _button(self, label: str, action: Action, hint: str) -> Button:
        def leave() -> Move | None:
            self._left_by = label
            self._exhibition = None  # Its floor and sprites are a good deal of memory.
            return action()

        return Button(label, leave, hint)

    def _modes_on(self, page: str) -> list[Button]:
        """Flight school comes first for a player who has yet to be offered it."""
        modes = [mode for mode in MODES.values() if mode is not SAVED_MODE] if page == MORE_MODES else []
        new_here = not self._services.store.profile.school_offered
        modes.sort(key=lambda mode: (not (mode.tutorial and new_here), not mode.scored))
        return [*map(self._mode_button, modes)]

    def _entries_on(self, page: str) -> list[Button]:
        return [self._button(entry.label, partial(self._open, entry), entry.hint) for entry in PAGES[page]]

    def _page_button(self, page: str) -> Button:
        *most, last = (button.label for button in (*self._modes_on(page), *self._entries_on(page)))
        return Button(page, partial(self._turn_to, page), f"{', '.join(most)} and {last}.")

    def _turn_to(self, page: str) -> None:
        self._page, self._left_by = page, self._page
        self.enter()

    def _mode_button(self, mode: ModeInfo) -> Button:
        services, content = self._services, self._services.content
        hint = mode.pitch(content)
        if mode.fixed:
            setup = mode.fixed(content)
            tries = [run.points for run in services.store.profile.history if run.day == setup.day]
            hint += f" Fly the {content.units[setup.blue[0].hull].title}"
            hint += f", and beat your {max(tries):,}." if tries else "."
        action = self._open_tactics if mode.in_turns else partial(self._open_mode, mode)
        return self._button(mode.title, action, hint)

    def _open_mode(self, mode: ModeInfo) -> Move | None:
        from game.ui.scenes.setup.screens import open_mode

        return open_mode(self._services, mode)

    def _open_tactics(self) -> Move | None:
        from game.ui.scenes.tactics.missions import MissionsScene

        return Open(MissionsScene(self._services))

    def _open(self, entry: TitleButton) -> Move:
        return Open(entry.screen(self._services))

    def _on_quitting(self) -> str:
        if unsaved := self._services.store.unsaved:
            return f"Saving {', '.join(unsaved)} failed. If it fails again as you quit, that progress is lost."
        return "Your scores and your runs are already saved."

    def _slots_to_continue(self) -> dict[str, RunSlot]:
        """Returns the save slots that hold a run, even a damaged one, by the labels of their buttons."""
        filled = [slot for slot in self._slots if slot.run or slot.fault]
        return dict(zip(("Continue", "Continue daily"), filled, strict=False))

    def _continue_buttons(self) -> list[Button]:
        buttons = []
        for label, slot in self._slots_to_continue().items():
            trouble = f"The saved {slot.title} cannot be opened. Select this to see why."
            hint = describe_run(slot.run) if slot.run else trouble
            buttons.append(self._button(label, partial(self._resume, slot), hint))
        return buttons

    def _resume(self, slot: RunSlot) -> Move | None:
        from game.ui.scenes.battle.scene import BattleScene

        slot.refresh()  # Another copy of the game may have played while this one waited here.
        if slot.fault:
            return self._offer_to_put_aside(slot, slot.fault)
        if slot.run is None:
            self._services.notices.add([f"That {slot.title} is no longer saved. Another window may have ended it."])
            self.enter()
            return None
        try:
            session = self._services.new_session(resuming(slot.run))
        except SetupError as error:
            return self._offer_to_put_aside(slot, error.cause)
        return Open(BattleScene(self._services, session))

    def _offer_to_put_aside(self, slot: RunSlot, cause: str) -> Move:
        text = f"The trouble with {slot.name}: {cause}. If you put it aside, it is kept under another name."
        answers = {"Leave it": None, "Put it aside": slot.put_aside}
        return Open(Question(self.hardware, "This run cannot be continued", text, answers))


def _width_to_fill_a_row(buttons: int) -> float:
    return (ROW_WIDTH + GAP) / buttons - GAP
