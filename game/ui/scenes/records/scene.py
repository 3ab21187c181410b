"""The records' screen."""

from collections.abc import Callable

from game.content.specs import Content
from game.modes.setup import Setup
from game.storage.profile import Profile
from game.ui.navigation import Close, Move
from game.ui.scenes.common.pages import PagedScene
from game.ui.scenes.common.services import Devices
from game.ui.scenes.records.history import HistoryPage
from game.ui.scenes.records.hulls import HullsPage
from game.ui.scenes.records.scores import score_pages


class RecordsScene(PagedScene):
    heading = "Records"

    def __init__(
        self, devices: Devices, content: Content, profile: Profile, start: Callable[[Setup], Move | None]
    ) -> None:
        def fly(setup: Setup) -> Move | None:
            battle = start(setup)
            return battle and Close(then=battle)

        pages = {"History": HistoryPage(content, profile, fly), "Hulls": HullsPage(content, profile)}
        super().__init__(devices, pages | score_pages(content, profile))
