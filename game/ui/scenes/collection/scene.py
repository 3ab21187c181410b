"""The collection's screen."""

from game.content.specs import Content
from game.play.career.unlocks import with_mods_seen
from game.storage.profile import Profile
from game.ui.scenes.collection.cards import CardsPage
from game.ui.scenes.collection.challenges import ChallengesPage
from game.ui.scenes.collection.enemies import EnemiesPage
from game.ui.scenes.common.pages import Page, PagedScene
from game.ui.scenes.common.services import Devices


class CollectionScene(PagedScene):
    heading = "Collection"

    def __init__(self, devices: Devices, content: Content, profile: Profile) -> None:
        profile = with_mods_seen(content, profile)
        pages: dict[str, Page] = {
            "Challenges": ChallengesPage(content, profile),
            "Cards": CardsPage(content, profile),
            "Enemies": EnemiesPage(content, profile),
        }
        super().__init__(devices, pages)
