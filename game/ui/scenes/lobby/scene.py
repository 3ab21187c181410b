"""The lobby of a guest, which opens each match that the host starts."""

from game.net.joining.guest import Guest
from game.ui.navigation import Close, Move, Open
from game.ui.scenes.battle.scene import BattleScene
from game.ui.scenes.common.menu import LEFT, MenuScene
from game.ui.scenes.common.services import Services
from game.ui.widgets.items import Button
from game.ui.widgets.menu import row


class LobbyScene(MenuScene):
    heading = "Lobby"
    back_word = "leave"

    def __init__(self, services: Services, guest: Guest) -> None:
        super().__init__(services.hardware)
        self._services, self._guest = services, guest
        services.party.open(guest, self)
        self.show(row([Button("Leave", Close)], 720, 300))

    def leave(self) -> None:
        self._services.party.close()

    def update(self, seconds: float) -> Move | None:  # type: ignore[override]
        super().update(seconds)
        if self._guest.ended:
            self._services.notices.add([self._guest.ended])
            return Close()
        if (session := self._guest.session) and not session.closed:
            self._services.take_part(session.match)
            return Open(BattleScene(self._services, session))
        return None

    def hint(self) -> str:
        return "Waiting for the match to start"

    def draw_body(self) -> None:
        canvas, lobby = self.canvas, self._guest.lobby
        for place, person in enumerate(lobby.people if lobby else ()):
            seat, y = f"PLAYER {person.player}" if person.player else "WATCHING", 200 + 56 * place
            canvas.text(seat, (LEFT, y), 16, canvas.palette.dim_text)
            canvas.text(person.name, (LEFT + 220, y), 22, canvas.palette.text, "left", 520)
            canvas.text(f"{person.ping} ms", (LEFT + 900, y), 16, canvas.palette.dim_text, "right")
