"""What the lobbies of a host and of a guest have in common."""

from collections.abc import Callable
from functools import partial

from game.play.career.unlocks import locked_hulls
from game.storage.settings import LONGEST_NAME
from game.ui.navigation import Move, Open
from game.ui.scenes.common.party import USUAL_HULL, Lobby
from game.ui.scenes.common.services import Services
from game.ui.scenes.lobby.roster import PlayersScene, RosterScene
from game.ui.widgets.items import Choice
from game.ui.widgets.text_field import TextField


def name_field(services: Services) -> TextField:
    """Returns the row in which a player types the name that the others see. Its screen saves that on closing."""
    changed = partial(setattr, services.settings, "name")
    field = TextField("Name", services.settings.name, LONGEST_NAME, changed, "The others see this name.")
    field.placeholder = "Type your name"
    return field


class LobbyScene(RosterScene, Lobby):
    """The party lasts for as long as this screen is in the stack."""

    heading = "Lobby"
    back_word = "leave"

    def __init__(self, services: Services, hull_changed: Callable[[str], object]) -> None:
        super().__init__(services)
        hint = "What you fly in a new run or in Versus."
        self.hull = Choice("Your hull", self._open_hulls(), USUAL_HULL, hull_changed, hint)

    def enter(self) -> None:
        """Reads the unlocks again, since the last match may have opened a hull."""
        super().enter()
        self.hull.titles = self._open_hulls()
        self.audio.music("menu")

    def leave(self) -> None:
        self.party.close()

    def show_players(self) -> Move:
        return Open(PlayersScene(self.services))

    def _open_hulls(self) -> dict[str, str]:
        content = self.services.content
        locked = locked_hulls(content, self.services.store.profile)
        return {name: unit.title for name, unit in content.units.items() if unit.role.playable and name not in locked}
