"""What the lobbies of a host and of a guest have in common."""

from collections.abc import Callable
from functools import partial

import pygame

from game.play.career.unlocks import locked_hulls
from game.storage.settings import LONGEST_NAME
from game.ui.navigation import Move, Open, Scene
from game.ui.scenes.common.party import USUAL_HULL, Lobby
from game.ui.scenes.common.services import Services
from game.ui.scenes.lobby.roster import PlayersScene, RosterScene
from game.ui.widgets.items import Choice
from game.ui.widgets.menu import CONFIRM
from game.ui.widgets.text_field import TextField

REMIND_AFTER = 10.0  # Seconds for which a player may keep the other waiting at a pick before they are told of it.


def is_enter(event: pygame.Event) -> bool:
    return event.type == pygame.KEYDOWN and event.scancode in CONFIRM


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
        self.hull = Choice("Your hull", self._open_hulls(), USUAL_HULL, hull_changed)
        self._kept_waiting = 0.0  # Seconds for which the match has waited only for this player's pick.

    def enter(self) -> None:
        """Reads the unlocks again, since the last match may have opened a hull."""
        super().enter()
        self.hull.titles = self._open_hulls()
        self.audio.music("menu")

    def leave(self) -> None:
        self.party.close()

    def hint(self) -> str:
        if self.menu.focus is not self.hull:
            return super().hint()
        if self.party.mode and self.party.mode.in_turns:
            return "In Tactics the host buys both squads, so this hull is for another match."
        return self.services.content.units[self.hull.value].blurb

    def keep_up(self, top: Scene, seconds: float) -> Move | None:
        """Tells a player who lingers at a pick that the other is ready. The screen of a turn says so itself."""
        session = self.party.end.session if self.party.end else None
        is_last = session and session.picks and not (session.waits or session.info.in_turns)
        before, self._kept_waiting = self._kept_waiting, self._kept_waiting + seconds if is_last else 0.0
        if session and before < REMIND_AFTER <= self._kept_waiting:
            others = [each for each in self.party.people if each.player not in (0, *session.local_players)]
            self.services.notices.add([f"{each.name} is ready, and waits for you." for each in others], good=True)
        return None

    def show_players(self) -> Move:
        return Open(PlayersScene(self.services))

    def _open_hulls(self) -> dict[str, str]:
        content = self.services.content
        locked = locked_hulls(content, self.services.store.profile)
        return {name: unit.title for name, unit in content.units.items() if unit.role.playable and name not in locked}
