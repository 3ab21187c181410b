"""The screen that shows who is in the game: both players with their hulls, and those who watch."""

import math
from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.content.specs import Team
from game.net.protocol.messages import MOST_WATCHERS, Person
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.gfx.pen import Align
from game.ui.navigation import Move, Open
from game.ui.scenes.common.menu import LEFT, TOP, MenuScene, Question
from game.ui.scenes.common.party import GUEST
from game.ui.scenes.common.services import Services
from game.ui.widgets.items import Button, Item, draw_panel
from game.ui.widgets.menu import column
from game.ui.widgets.pictures import draw_hull
from game.ui.widgets.text import draw_paragraph
from game.ui.widgets.text_field import copy

WIDTH = 600  # Of the menu on the left.
SEATS = {1: FRect(760, TOP, 350, 380), 2: FRect(1130, TOP, 350, 380)}
WATCHERS = FRect(760, 560, 720, 210)
INVITE = FRect(LEFT, 346, WIDTH, 200)
GOOD_PING, FAIR_PING = 120, 250  # Milliseconds.


class SmallButton(Button):
    def draw(self, canvas: Canvas, rect: FRect) -> None:
        self.draw_frame(canvas, rect)
        canvas.text(self.label.upper(), rect.center, 11, self.ink(canvas), "center", rect.w - 20)


class RosterScene(MenuScene):
    """The people are on the right, and a host can send any of them away. A subclass puts its own menu on the left."""

    heading = "Players"

    def __init__(self, services: Services) -> None:
        super().__init__(services.hardware)
        self.services = services
        self.party = services.party
        self._own: list[Item] = []
        self._send_away: dict[int, Button] = {}  # By the person's number.

    def show_own(self, items: Sequence[Item], focus: Item | None = None) -> None:
        self._own = list(items)
        self.show(items, focus)

    def copy_button(self) -> Button:
        def copy_invite() -> None:
            done = self.party.host and copy(str(self.party.host.invite))
            button.hint = "Copied. Paste it into a message to your friend." if done else "There is no clipboard here."

        button = Button("Copy invite", copy_invite, "Whoever has the invite can join without asking.")
        column([button], INVITE.x, INVITE.bottom + 10, WIDTH)
        return button

    def update(self, seconds: float) -> Move | None:
        guests = [person for person in self.party.people if person.number] if self.party.host else []
        self._send_away = {each.number: self._send_away.get(each.number) or self._button_for(each) for each in guests}
        for person in guests:
            area = self._area_of(person)
            button = self._send_away[person.number]
            button.rect = FRect(area.right - 150, area.y + 16 if person.player else area.y + 3, 134, 30)
        self.menu.items = [*self._own, *self._send_away.values()]
        if self.menu.focus not in self.menu.items:
            self.menu.focus = self._own[0]
        return super().update(seconds)

    def draw_body(self) -> None:
        canvas, palette, people = self.canvas, self.canvas.palette, self.party.people
        for player in SEATS:
            self._draw_seat(player, next((person for person in people if person.player == player), None))
        draw_panel(canvas, WATCHERS, fade(palette.wall, 0.55))
        count = f"WATCHING: {len(self._watchers)} OF {MOST_WATCHERS}"
        canvas.text(count, (WATCHERS.x + 24, WATCHERS.y + 30), 13, palette.dim_text)
        for person in self._watchers:
            area = self._area_of(person)
            canvas.text(person.name, (area.x + 24, area.centery), 16, palette.text, "left", 300)
            self._draw_link(person, area.x + 340, area.centery, "left")
        if host := self.party.host:
            self._draw_invite(str(host.invite), host.invite.port)

    @property
    def _watchers(self) -> list[Person]:
        return [person for person in self.party.people if not person.player][:MOST_WATCHERS]

    def _area_of(self, person: Person) -> FRect:
        if person.player:
            return SEATS[person.player]
        place = [each.number for each in self._watchers].index(person.number)
        return FRect(WATCHERS.x, WATCHERS.y + 52 + 36 * place, WATCHERS.w, 36)

    def _button_for(self, person: Person) -> Button:
        return SmallButton("Send away", partial(self._ask_to_send_away, person), f"End {person.name}'s link to you.")

    def _ask_to_send_away(self, person: Person) -> Move:
        assert self.party.host
        answers = {"Let them stay": None, "Send them away": partial(self.party.host.send_away, person.number)}
        text = f"{person.name} can come back with the invite, if they have it. To make a new one, host again."
        return Open(Question(self.hardware, "Send them away?", text, answers))

    def _team_of(self, player: int) -> Team:
        return "red" if player == GUEST and self.party.mode and self.party.mode.red else "blue"

    def _draw_seat(self, player: int, person: Person | None) -> None:
        canvas, palette, rect, team = self.canvas, self.canvas.palette, SEATS[player], self._team_of(player)
        color, stage = palette.team(team, player) if person else fade(palette.wall, 0.7), (rect.centerx, rect.y + 165)
        draw_panel(canvas, rect, fade(color, 0.7))
        canvas.text(f"PLAYER {player}", (rect.x + 24, rect.y + 31), 13, color)
        canvas.circle(stage, 96, fade(color, 0.25), 1.5)
        if person is None:
            canvas.arc(stage, 96, self.age * 1.5, 1.2, color, 2.5)
            canvas.text("FREE SEAT", stage, 14, palette.dim_text, "center")
            return
        if hull := self.services.content.units.get(person.hull):
            scale, angle = min(2.4, 160 / math.hypot(hull.length, hull.width)), 0.25 * math.sin(self.age * 0.9)
            draw_hull(canvas, hull, team, stage, scale, angle + math.pi * (team == "red"), self.age)
            canvas.text(hull.title.upper(), (rect.x + 24, rect.bottom - 28), 13, palette.dim_text, "left", 150)
        canvas.text(person.name, (rect.centerx, rect.bottom - 80), 24, palette.text, "center", rect.w - 40)
        self._draw_link(person, rect.right - 24, rect.bottom - 28, "right")

    def _draw_link(self, person: Person, x: float, y: float, align: Align) -> None:
        """Writes the person's ping, and marks the one who sits at this screen."""
        palette, end = self.canvas.palette, self.party.end
        words = ["YOU"] if end and end.lobby and end.lobby.you == person.number else []
        words.append(f"{person.ping} ms" if person.number else "HOST")
        color = (
            palette.good if person.ping <= GOOD_PING else palette.gold if person.ping <= FAIR_PING else palette.danger
        )
        self.canvas.text("   ".join(words), (x, y), 13, color, align, 150)

    def _draw_invite(self, invite: str, port: int) -> None:
        canvas, palette, x, width = self.canvas, self.canvas.palette, INVITE.x + 24, INVITE.w - 48
        place, slash, key = invite.partition("/")
        draw_panel(canvas, INVITE, fade(palette.wall, 0.55))
        canvas.text("INVITE", (x, INVITE.y + 32), 13, palette.dim_text)
        canvas.text(place + slash, (x + 100, INVITE.y + 32), 16, palette.accent, "left", width - 100)
        canvas.text(key, (x, INVITE.y + 66), 16, palette.accent, "left", width)
        advice = (
            f"For a friend in another home, forward UDP port {port} on your router, and put the router's public "
            "address in the invite. Or both join one VPN."
        )
        draw_paragraph(canvas, advice, (x, INVITE.y + 112), width, 13, palette.dim_text, 3)


class PlayersScene(RosterScene):
    """The roster as the pause menu opens it."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        back = column([Button("Back", self.back, primary=True)], LEFT, 718, WIDTH)
        self.show_own([*([self.copy_button()] if self.party.host else []), *back], back[0])
