"""Hosting: the screen that opens a game, its lobby, and the question about somebody who asks to join."""

from contextlib import suppress
from functools import partial

import pygame
from pygame import FRect

from game.files.errors import sentence
from game.modes.catalog import MODES, resuming
from game.modes.setup import Setup, SetupError
from game.net import discovery
from game.net.hosting.host import Host
from game.net.protocol.messages import Person
from game.net.transport.invite import DEFAULT_PORT, NetworkError
from game.net.transport.ports import EVERY_ADDRESS, own_addresses
from game.play.battle_save import resume
from game.ui.gfx.color import fade
from game.ui.navigation import Close, Move, Open, Replace, Scene
from game.ui.scenes.battle.starting import start
from game.ui.scenes.common.menu import AFTER_FIGHT, LEFT, TOP, MenuScene, Question
from game.ui.scenes.common.party import GUEST
from game.ui.scenes.common.replacing import describe_battle, describe_run
from game.ui.scenes.common.services import Hardware, Services
from game.ui.scenes.lobby.roster import WIDTH, PlayersScene
from game.ui.scenes.lobby.scene import LobbyScene, is_enter, name_field
from game.ui.scenes.setup.screens import open_mode
from game.ui.scenes.tactics.free_battle import FreeBattleScene
from game.ui.widgets.items import Button, Choice, Item, draw_panel
from game.ui.widgets.menu import column
from game.ui.widgets.text import draw_paragraph
from game.ui.widgets.text_field import TextField

FOR_TWO = [info.name for info in MODES.values() if info.hosted]
HOW_TO_REACH = {
    "On your home network": "Your friend chooses Join a game, sees yours, and asks. You let them in.",
    "In another home": "Forward the UDP port on your router, and send the invite with the router's public address.",
    "If you cannot forward a port": "Both join one VPN, and send the invite with your address there.",
}
SOMEBODY_ASKS = "Somebody asks to join. To answer, pause and choose Players."


class HostScene(MenuScene):
    """Nothing listens until the player opens the game from here."""

    still = True
    heading = "Host a game"
    subheading = "One friend can play, and four more can watch."

    def __init__(self, services: Services) -> None:
        super().__init__(services.hardware)
        self._services = services
        name = name_field(services)
        self._port = TextField("UDP port", str(DEFAULT_PORT), 5, hint="Change it only if this one is taken.")
        hint = "Whether others on your own network see the game, and can ask to join."
        self._seen = Choice("Nearby players", {True: "Can see it", False: "Need an invite"}, True, hint=hint)
        self._go = Button("Open the game", self._open, "Your firewall may ask whether to let it through.", primary=True)
        buttons = column([self._go], LEFT, 630, WIDTH, 78) + column([Button("Back", self.back)], LEFT, 718, WIDTH)
        self.show(column([name, self._port, self._seen], LEFT, TOP, WIDTH) + buttons, self._go if name.text else name)

    def handle(self, event: pygame.Event) -> Move | None:
        if self.wants_text and is_enter(event):  # Stopping at each row would let Enter hide the game on the way.
            self.menu.focus = self._go
            return None
        return super().handle(event)

    def leave(self) -> None:
        self._services.store.save_settings()

    def draw_body(self) -> None:
        canvas, palette, rect = self.canvas, self.canvas.palette, FRect(760, TOP, 720, 610)
        draw_panel(canvas, rect, fade(palette.wall, 0.55))
        canvas.text("WHERE IS YOUR FRIEND?", (rect.x + 36, rect.y + 44), 13, palette.dim_text)
        for place, (where, what) in enumerate(HOW_TO_REACH.items()):
            y = rect.y + 116 + 164 * place
            canvas.text(where.upper(), (rect.x + 36, y), 18, palette.accent, "left", rect.w - 72)
            draw_paragraph(canvas, what, (rect.x + 36, y + 42), rect.w - 72, 16, palette.text, 3)

    def _open(self) -> Move | None:
        services, port = self._services, self._port.text.strip()
        try:
            if not (port.isdecimal() and int(port) < 2**16):
                raise NetworkError("the port must be a number up to 65535")
            host = Host(services.content, services.settings.name, address=EVERY_ADDRESS, port=int(port))
        except NetworkError as error:
            services.notices.add([sentence(f"The game cannot be opened: {error}")])
            self.menu.focus = self._port
            return None
        return Replace(self, HostLobby(services, host, self._seen.value))


class HostLobby(LobbyScene):
    """The host chooses a mode here, and sets it up on that mode's usual screen."""

    def __init__(self, services: Services, host: Host, announce: bool) -> None:
        super().__init__(services, partial(setattr, host, "hull"))
        self.party.open(self, host=host)
        self._host = host
        host.hull, host.nearby_may_ask = self.hull.value, announce
        self._announcement = self._announce() if announce else None
        self._asked: set[int] = set()  # Those who are asking, and of whom the player has been told.
        self._saved: dict[str, tuple[Setup, str]] = {}  # What can be continued, with its description, by its title.
        self._mode = Choice("Mode", {FOR_TWO[0]: ""}, FOR_TWO[0], self._show_mode)
        self._go = Button("Set up", self._set_up, primary=True)
        rows: list[Item] = [self._mode, self.hull]
        if len(addresses := own_addresses()) > 1:
            hint = "The address in the invite. With a VPN, choose the one that you have there."
            rows.append(Choice("Address", {each: each for each in addresses}, host.invite.address, self._use, hint))
        buttons = column([self._go], LEFT, 630, WIDTH, 78) + column([Button("Leave", self.back)], LEFT, 718, WIDTH)
        self.show_own([*column(rows, LEFT, TOP, WIDTH), self.copy_button(), *buttons], self._go)

    def enter(self) -> None:
        super().enter()
        if self._host.hull in self.hull.titles:  # A set-up screen may have changed it.
            self.hull.value = self._host.hull
        self._host.hull, self._saved = self.hull.value, self._saved_for_two()
        self._mode.titles = {name: MODES[name].title for name in FOR_TWO} | {title: title for title in self._saved}
        if self._mode.value not in self._mode.titles:
            self._mode.value = self._host.mode
        self._show_mode(self._mode.value)

    def leave(self) -> None:
        super().leave()
        if self._announcement:
            self._announcement.close()

    def back(self) -> Move:
        if len(self.party.people) == 1:
            return Close()
        text = "Everybody who has joined is sent away, and the invite stops working."
        return Open(Question(self.hardware, "Close the game?", text, {"Keep it open": None, "Close it": Close}))

    def hint(self) -> str:
        if self.menu.focus is self._go and not self.party.partner:
            seen = "A friend on your network can see the game. Send others" if self._announcement else "Send a friend"
            return f"{seen} the invite."
        return super().hint()

    def keep_up(self, top: Scene, seconds: float) -> Move | None:
        super().keep_up(top, seconds)
        for news in self._host.take_news():
            self.services.notices.add([news.sentence], good=news.has_come)
            self.audio.cue("unlock" if news.has_come else "denied")
        asking, session = self._host.asking, self._host.session
        if not asking or isinstance(top, AskingScene):
            return None
        # A fight is never interrupted, or a stranger could spoil it by asking.
        if session is None or isinstance(top, PlayersScene) or any(wait.reason == "lost" for wait in session.waits):
            self.audio.cue("unlock")
            return Open(AskingScene(self.hardware, self._host, asking[0]))
        numbers = {person.number for person in asking}
        if numbers - self._asked:
            self.services.notices.add([SOMEBODY_ASKS], good=True)
        self._asked = numbers
        return None

    def _announce(self) -> discovery.Announcement | None:
        try:
            return discovery.Announcement(self._host.lobby.people[0].name, self._host.invite, own_addresses())
        except NetworkError as error:
            self.services.notices.add([f"Nearby players cannot see the game ({error}), so send them the invite."])
            return None

    def _use(self, address: str) -> None:
        self._host.invite = self._host.invite._replace(address=address)

    def _saved_for_two(self) -> dict[str, tuple[Setup, str]]:
        store, content, saved = self.services.store, self.services.content, {}
        store.refresh()
        if run := store.tournament.run:
            saved["Saved run"] = resuming(run), describe_run(run)
        if battle := store.tactics.battle:
            with suppress(SetupError):  # The screen of Tactics says what is wrong with it.
                saved["Saved battle"] = resume(content, battle).setup, describe_battle(content, battle)
        return {title: (setup, words) for title, (setup, words) in saved.items() if GUEST in setup.players}

    def _show_mode(self, choice: str) -> None:
        if choice in self._saved:
            setup, self._mode.hint = self._saved[choice]
            self._host.mode, self._go.label = setup.mode, "Continue"
            self.party.show_choices({choice: self._mode.hint})
        else:
            self._host.mode, self._go.label, self._mode.hint = choice, "Set up", MODES[choice].tagline
            self.party.show_choices({})
        self._go.hint = self._mode.hint

    def _set_up(self) -> Move | None:
        services, choice = self.services, self._mode.value
        if choice in self._saved:
            return start(services, self._saved[choice][0])
        return Open(FreeBattleScene(services)) if MODES[choice].in_turns else open_mode(services, MODES[choice])


class AskingScene(Question):
    """Asks the host about somebody who has found the game on the local network. Esc is a no."""

    deaf_for = AFTER_FIGHT  # It opens by itself, perhaps just as the player presses Enter for something else.
    back_word = "turn away"

    def __init__(self, hardware: Hardware, host: Host, person: Person) -> None:
        answers = {
            "Let them in": partial(host.let_in, person.number),
            "Turn them away": partial(host.send_away, person.number),
        }
        text = "They have found your game on the local network. Anybody can take any name, so ask if you are unsure."
        super().__init__(hardware, f"{person.name or 'Somebody'} asks to join", text, answers)
        self._host, self._number = host, person.number

    def back(self) -> Move:
        self._host.send_away(self._number)
        return Close()

    def update(self, seconds: float) -> Move | None:
        super().update(seconds)
        return None if any(person.number == self._number for person in self._host.asking) else Close()
