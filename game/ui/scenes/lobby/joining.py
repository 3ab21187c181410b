"""Joining: the screen that finds a game or takes an invite, and a guest's lobby."""

from functools import partial

import pygame
from pygame import FRect

from game.files.errors import sentence
from game.net import discovery
from game.net.joining.guest import Guest
from game.net.joining.session import GuestSession
from game.net.transport.invite import Invite, NetworkError, read_invite
from game.pilots.controller import PLAYERS
from game.play.career.unlocks import locked_cards
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.navigation import Action, Close, Move, Open, Scene
from game.ui.scenes.battle.scene import BattleScene
from game.ui.scenes.common.menu import AFTER_FIGHT, LEFT, TOP, MenuScene, Question
from game.ui.scenes.common.party import AFTER_LABEL, BETWEEN_CHOICES
from game.ui.scenes.common.services import Services
from game.ui.scenes.lobby.roster import WIDTH
from game.ui.scenes.lobby.scene import LobbyScene, is_enter, name_field
from game.ui.scenes.settings.controls import SCHEME_HINTS, scheme_choice
from game.ui.widgets.items import PADDING, Button, Choice, Item, draw_panel
from game.ui.widgets.menu import WAYS, column, row
from game.ui.widgets.text import draw_paragraph
from game.ui.widgets.text_field import TextField, is_paste, pasted

NEARBY = FRect(760, TOP, 720, 610)
MOST_LISTED = 8
MOST_CHOICES = 4
LONGEST_INVITE = 320
MATCH_BOTTOM = 698  # Of the panel that tells of the next match, which fills the room under the rows.
NONE_FOUND = "No game has been found yet. Your friend's game shows here once they open it from Host a game."


class GameRow(Button):
    def __init__(self, game: discovery.FoundGame, action: Action) -> None:
        super().__init__(game.host, action, f"Ask {game.host} to let you in.")
        self._place = game.invite.place

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        self.draw_frame(canvas, rect, canvas.palette.good)
        canvas.text(self.label, (rect.x + PADDING, rect.centery), 18, self.ink(canvas), "left", rect.w - 300)
        canvas.text(self._place, (rect.right - PADDING, rect.centery), 13, canvas.palette.dim_text, "right", 240)


class JoinScene(MenuScene):
    """Looks for games on the local network, but only while it is on top."""

    heading = "Join a game"
    subheading = "Ask a nearby host, or paste an invite."

    def __init__(self, services: Services) -> None:
        super().__init__(services.hardware)
        self._services = services
        self._finder: discovery.Finder | None = None
        self._none_found = NONE_FOUND
        self._rows: dict[discovery.FoundGame, GameRow] = {}
        self._name = name = name_field(services)
        self._watch = Choice("Join to", {False: "Play", True: "Watch"}, False, hint="Up to four can watch a game.")
        self._invite = TextField("Invite", "", LONGEST_INVITE, hint="Paste with Ctrl+V. You can change its address.")
        self._invite.placeholder = "HOST:PORT/KEY"
        self._paste_button = paste = Button("Paste invite", self._paste, "From the clipboard. Ctrl+V does the same.")
        self._join = Button("Join by invite", self._join_by_invite, primary=True)
        self._own = column([name, self._watch], LEFT, TOP, WIDTH) + column([self._invite, paste], LEFT, 496, WIDTH)
        self._own += column([self._join], LEFT, 630, WIDTH, 78) + column([Button("Back", self.back)], LEFT, 718, WIDTH)
        self._awaits_game = bool(name.text)  # Until the player does anything else, the first game takes the focus.
        self.show(self._own, paste if name.text else name)

    def enter(self) -> None:
        super().enter()
        try:
            self._finder = self._finder or discovery.Finder()
        except NetworkError as error:
            self._none_found = f"Games cannot be looked for: {error}. An invite still works."

    def leave(self) -> None:
        self._services.store.save_settings()
        if self._finder:
            self._finder.close()
        self._finder = None

    def handle(self, event: pygame.Event) -> Move | None:
        self._awaits_game &= event.type not in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)
        focus = self.menu.focus
        if is_paste(event) and (focus is self._invite or not self.wants_text or "/" in pasted()):
            self._paste()
            return None
        if focus is self._name and is_enter(event):
            self.menu.focus, self._awaits_game = self._paste_button, True
            return None
        if focus is self._invite and is_enter(event):
            self.menu.focus = self._join
        is_right = event.type == pygame.KEYDOWN and WAYS.get(event.scancode) == (1, 0)
        if is_right and self._rows and focus in self._own and not focus.sideways:
            self._awaits_game = True  # The list is to the right, though its games may be higher than any button.
            return None
        return super().handle(event)

    def update(self, seconds: float) -> Move | None:
        games = self._finder.games[:MOST_LISTED] if self._finder else []
        self._rows = {game: self._rows.get(game) or GameRow(game, partial(self._call, game.invite)) for game in games}
        rows = column(list(self._rows.values()), NEARBY.x + 24, NEARBY.y + 72, NEARBY.w - 48, 56)
        self.menu.items = [*self._own, *rows]
        if rows and self._awaits_game:
            self.menu.focus, self._awaits_game = rows[0], False
        if self.menu.focus not in self.menu.items:
            self.menu.focus = self._join
        return super().update(seconds)

    def draw_body(self) -> None:
        canvas, palette = self.canvas, self.canvas.palette
        canvas.text("OR FROM ANYWHERE, WITH AN INVITE", (LEFT, 470), 13, palette.dim_text)
        draw_panel(canvas, NEARBY, fade(palette.wall, 0.55))
        canvas.text("GAMES ON YOUR NETWORK", (NEARBY.x + 24, NEARBY.y + 38), 13, palette.dim_text)
        if self._finder:
            canvas.arc((NEARBY.right - 40, NEARBY.y + 38), 11, self.age * 4, 4.2, palette.accent, 2)
        if not self._rows:
            draw_paragraph(canvas, self._none_found, NEARBY.center, 560, 16, palette.dim_text, 3, centered=True)

    def _paste(self) -> None:
        """Puts the invite in its field, though the clipboard may hold a whole message around it."""
        text = pasted()[: 20 * LONGEST_INVITE]
        self._invite.replace(next((word for word in text.split() if _is_invite(word)), text.strip()))
        self.menu.focus = self._join if self._invite.text else self._invite
        if not text:
            self._services.notices.add(["The clipboard holds no text. Copy the invite first."])

    def _join_by_invite(self) -> Move | None:
        try:
            if not self._invite.text.strip():
                raise NetworkError("paste the invite that the host has sent you")
            return self._call(read_invite(self._invite.text))
        except NetworkError as error:
            self._services.notices.add([sentence(f"You cannot join yet: {error}")])
            self.menu.focus = self._invite
            return None

    def _call(self, invite: Invite) -> Move | None:
        if guest := _guest_of(self._services, invite, self._services.settings.name, self._watch.value):
            self.leave()
            return Open(GuestLobby(self._services, guest, self._watch.value))
        return None


def _is_invite(text: str) -> bool:
    try:
        return bool(read_invite(text))
    except NetworkError:
        return False


def _guest_of(services: Services, invite: Invite, name: str, watch: bool) -> Guest | None:
    """Calls a host, or tells the player why that cannot be done."""
    try:
        return Guest(services.content, invite, name, watch)
    except NetworkError as error:
        services.notices.add([sentence(f"You cannot join: {error}")])
        return None


class GuestLobby(LobbyScene):
    """Follows a guest from calling the host to being in the game no longer, and opens each match that is started."""

    def __init__(self, services: Services, guest: Guest, watch: bool) -> None:
        super().__init__(services, self._choose)
        self._watch = watch
        self._has_played = False
        self._stage = ""
        self._session: GuestSession | None = None  # The last that was connected to this player's files.
        self._scheme = scheme_choice(lambda: services.settings.solo, services.settings_editor)
        self._take_up(guest)

    def enter(self) -> None:
        super().enter()
        self._choose(self.hull.value)  # The last match may have unlocked cards.
        scheme = self.services.settings.solo.scheme  # The pause menu may have changed it.
        self._scheme.value, self._scheme.hint = scheme, SCHEME_HINTS[scheme]
        self._fit_menu()

    def back(self) -> Move:
        if not self._guest.is_in:
            return Close()
        text = "You can join it again for as long as the host keeps it open."
        return Open(Question(self.hardware, "Leave the game?", text, {"Stay": None, "Leave": Close}))

    def keep_up(self, top: Scene, seconds: float) -> Move | None:
        super().keep_up(top, seconds)
        guest, notices, session = self._guest, self.services.notices, self._guest.session
        if session and session is not self._session:
            self._session, self._has_played = session, self._has_played or bool(session.local_players)
            # The id is the same for a guest who joins again, so that the match gets one line of history.
            self.services.take_part(session.match, f"{guest.invite.fingerprint.hex()}-{session.number}")
            if session.snapshot().tick:
                self._keep_hull_of(session)
            if top is not self:
                notices.add(["The host has started a new match."], good=True)
        if guest.ended and self._stage != "ended" and top is not self:
            notices.add([guest.ended])
            self._fit_menu()
        return None

    def update(self, seconds: float) -> Move | None:
        self._fit_menu()
        if (session := self._guest.session) and not session.closed:
            self.age, self.deaf_for = 0.0, AFTER_FIGHT  # The match may end while the player is pressing keys.
            return Open(BattleScene(self.services, session))
        return super().update(seconds)

    def draw_body(self) -> None:
        if self._guest.is_in:
            super().draw_body()
            self._draw_match()
            return
        canvas, palette, guest = self.canvas, self.canvas.palette, self._guest
        if guest.ended:
            title, text = "Out of the game" if self.party.names else "Not joined", guest.ended
        elif guest.lobby:
            title, text = "Asking the host", "The host has to let you in. In a fight, that waits for a pause."
        else:
            title, text = "Calling the host", guest.invite.place
        draw_panel(canvas, FRect(340, 230, 920, 420), palette.danger if guest.ended else palette.wall)
        canvas.text(title.upper(), (800, 296), 30, palette.accent, "center", 820)
        draw_paragraph(canvas, text, (800, 366), 800, 17, palette.text, 4, centered=True)
        if not guest.ended:
            canvas.arc((800, 460), 26, self.age * 4, 4.2, palette.accent, 3)
        elif self._has_played:
            canvas.text("You keep what you have earned.", (800, 506), 15, palette.good, "center")

    def _draw_match(self) -> None:
        canvas, palette, lobby = self.canvas, self.canvas.palette, self._guest.lobby
        assert lobby
        top = max((item.rect.bottom + 16 for item in self._rows), default=TOP)
        rect = FRect(LEFT, top, WIDTH, MATCH_BOTTOM - top)
        x, width, mode = rect.x + 28, rect.w - 56, self.party.mode
        draw_panel(canvas, rect, fade(palette.wall, 0.55))
        canvas.text("NEXT MATCH", (x, rect.y + 36), 13, palette.dim_text)
        if mode:
            canvas.text(mode.title.upper(), (x, rect.y + 80), 25, palette.accent, "left", width)
            draw_paragraph(canvas, mode.tagline, (x, rect.y + 124), width, 14, palette.text, 3)
        for place, choice in enumerate(lobby.details.split(BETWEEN_CHOICES)[:MOST_CHOICES]):
            label, value = choice.split(AFTER_LABEL, 1) if AFTER_LABEL in choice else ("", choice)
            y = rect.y + 172 + 62 * place
            canvas.text(label.upper(), (x, y), 13, palette.dim_text, "left", 150)
            draw_paragraph(canvas, value, (x + 170, y), width - 170, 16, palette.text, 2 if place else 4)

    def _take_up(self, guest: Guest) -> None:
        self._guest = guest
        self.party.open(self, guest=guest)
        self._fit_menu()

    @property
    def _chooses_hull(self) -> bool:
        """A host with no window has nobody in the lobby, and takes the hulls from its command line."""
        return not self._watch and any(person.number == 0 for person in self.party.people)

    @property
    def _rows(self) -> list[Item]:
        return [self.hull, self._scheme] if self._chooses_hull else [] if self._watch else [self._scheme]

    def _choose(self, hull: str) -> None:
        if self._chooses_hull:
            self._guest.choose(hull, frozenset(locked_cards(self.services.content, self.services.store.profile)))

    def _keep_hull_of(self, session: GuestSession) -> None:
        """A player who comes back into a match had chosen its hull, and so keeps it for the next one."""
        for seat in () if session.info.in_turns else (*session.setup.blue_seats, *session.setup.red):
            if PLAYERS.get(seat.pilot) in session.local_players and seat.hull in self.hull.titles:
                self.hull.value = seat.hull
                self._choose(seat.hull)

    def _join_again(self) -> None:
        if guest := _guest_of(self.services, self._guest.invite, self._guest.name, self._watch):
            self._take_up(guest)

    def _fit_menu(self) -> None:
        stage = "ended" if self._guest.ended else "in" if self._guest.is_in else "calling"
        if stage == self._stage:
            return
        self._stage = stage
        self.subheading = "The match opens here when the host starts it." if stage == "in" else ""
        if stage == "in":
            self._choose(self.hull.value)
            self.show_own(
                [*column(self._rows, LEFT, TOP, WIDTH), *column([Button("Leave", self.back)], LEFT, 718, WIDTH)]
            )
        elif stage == "ended":
            again = [Button("Join again", self._join_again, primary=True)] if self._guest.may_try_again else []
            self.show_own(row([*again, Button("Back", Close)], 556, 380))
        else:
            self.show_own(row([Button("Cancel", Close)], 556, 380))
