"""The records' screen."""

from collections.abc import Callable

import pygame

from game.content.specs import Content
from game.modes.setup import Setup
from game.storage.profile import PastRun, Profile
from game.ui.input.bindings import Legend
from game.ui.input.pads import button_pressed
from game.ui.navigation import Close, Move
from game.ui.scenes.common.pages import PagedScene
from game.ui.scenes.common.services import Devices
from game.ui.scenes.records.history import HistoryPage, RunRow
from game.ui.scenes.records.hulls import HullsPage
from game.ui.scenes.records.scores import score_pages


class RecordsScene(PagedScene):
    heading = "Records"

    def __init__(
        self,
        devices: Devices,
        content: Content,
        profile: Profile,
        start: Callable[[Setup], Move | None],
        watch: Callable[[PastRun], Move | None],
    ) -> None:
        def fly(setup: Setup) -> Move | None:
            battle = start(setup)
            return battle and Close(then=battle)

        pages = {"History": HistoryPage(content, profile, fly, watch), "Hulls": HullsPage(content, profile)}
        super().__init__(devices, pages | score_pages(content, profile))
        self._watch = watch

    def handle(self, event: pygame.Event) -> Move | None:
        by_key = event.type == pygame.KEYDOWN and event.scancode == pygame.KSCAN_R
        if (by_key or button_pressed(event) == pygame.CONTROLLER_BUTTON_X) and isinstance(self.menu.focus, RunRow):
            return self._watch(self.menu.focus.run)
        return super().handle(event)

    def keys(self) -> Legend:
        replay = {"replay": ("X" if self.devices.on_pad else "R",)} if isinstance(self.menu.focus, RunRow) else {}
        return {**super().keys(), **replay}
