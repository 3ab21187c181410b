"""The set-up of a single battle between two sides."""

import math

from game.bots.files import BOTS, bot_files
from game.content.specs import Team
from game.files.errors import escaped
from game.modes.info import ModeInfo
from game.modes.setup import Seat, Setup, is_bot
from game.ui.navigation import Move
from game.ui.scenes.common.menu import LEFT
from game.ui.scenes.common.services import Services
from game.ui.scenes.setup.base import ArenaChoice, GuestRow, SetupScene, in_words
from game.ui.widgets.items import Choice
from game.ui.widgets.pictures import draw_hull
from game.ui.widgets.text import elided

SKILLS = {"rookie": "Rookie", "veteran": "Veteran", "ace": "Ace"}
BOT_HINT = "A bot from your bots folder. It is a program that runs with your rights, so launch only one you trust."
OPPONENTS = {
    "Patrol": ("fighter", "fighter", "gunship"),
    "Lone fighter": ("fighter",),
    "Lone gunship": ("gunship",),
    "Wolf pack": ("interceptor", "interceptor", "interceptor"),
    "Heavy metal": ("gunship", "bulwark", "gunship"),
    "Full house": ("fighter", "interceptor", "gunship", "bulwark", "fighter"),
}


class _PilotChoice(Choice[str]):
    """The built-in pilots and the player's bots. A bot is only listed here: it does not run until the launch."""

    def __init__(self, label: str, titles: dict[str, str], value: str, hint: str) -> None:
        def explain(pilot: str) -> None:
            self.hint = BOT_HINT if is_bot(pilot) else hint

        super().__init__(label, titles, value, explain, hint)


class SidesSetup(SetupScene):
    """This screen sets a player, perhaps with a wingman, against a side of AI pilots or bots."""

    def __init__(self, services: Services, mode: ModeInfo) -> None:
        super().__init__(services, mode)
        self._hull = Choice("Hull", self.hulls(), "fighter", hint="What you fly.")
        pilots = SKILLS | {
            str(file): elided(escaped(file.name), 18) for file in bot_files(services.store.folder / BOTS)
        }
        self._wingman = _PilotChoice("Wingman", {"": "None"} | pilots, "veteran", "An AI fighter on your side.")
        self._opponents = Choice("Opponents", {hulls: title for title, hulls in OPPONENTS.items()}, OPPONENTS["Patrol"])
        self._skill = _PilotChoice("Their skill", pilots, "rookie", "Better pilots react sooner, dodge and flank.")
        self._arena = ArenaChoice(self.content, services.store, "pillars")
        self.show_rows([self._hull, self._wingman, self._opponents, self._skill, self._arena, self.scheme_choice()])

    def _sides(self) -> tuple[tuple[Seat, ...], tuple[Seat, ...]]:
        wingmen = (Seat("fighter", self._wingman.value),) if self._wingman.value else ()
        red = tuple(Seat(hull, self._skill.value) for hull in self._opponents.value)
        return (Seat(self._hull.value, "p1"), *wingmen), red

    def launch(self) -> Move | None:
        blue, red = self._sides()
        seed = self.services.new_seed()
        return self.begin(Setup(mode=self.mode.name, blue=blue, red=red, arena=self._arena.value, seed=seed))

    def draw_body(self) -> None:
        canvas = self.canvas
        self.draw_hull_panel(self._hull.value)
        self.draw_arena(self._arena)
        blue, red = self._sides()
        line_up: list[tuple[Team, Seat | None]] = [("blue", seat) for seat in blue]
        line_up += [("red", None), *(("red", seat) for seat in red)]
        widths = [self.content.units[seat.hull].length * 0.8 + 22 if seat else 64 for _, seat in line_up]
        x = LEFT + 300 - sum(widths) / 2
        for (team, seat), width in zip(line_up, widths, strict=True):
            if seat:
                hull = self.content.units[seat.hull]
                draw_hull(canvas, hull, team, (x + width / 2, 570), 0.8, 0 if team == "blue" else math.pi, self.age)
            else:
                canvas.text("VS", (x + width / 2, 570), 16, canvas.palette.dim_text, "center")
            x += width


class VersusSetup(SetupScene):
    """This screen sets two players against each other."""

    def __init__(self, services: Services, mode: ModeInfo) -> None:
        super().__init__(services, mode)
        self._host = host = services.party.host
        self._blue = Choice("Your hull" if host else "Player 1", self.hulls(), host.hull if host else "fighter")
        self._red = GuestRow(services.party, self.hulls()) if host else Choice("Player 2", self.hulls(), "fighter")
        self._arena = ArenaChoice(self.content, services.store, "pillars")
        self.show_rows([self._blue, self._red, self._arena])

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._host:
            self._host.hull = self._blue.value
            self.services.party.show_choices(in_words([self._arena]))

    def launch(self) -> Move | None:
        blue, red = (Seat(self._blue.value, "p1"),), (Seat(self._red.value, "p2"),)
        seed = self.services.new_seed()
        return self.begin(Setup(mode=self.mode.name, blue=blue, red=red, arena=self._arena.value, seed=seed))

    def draw_body(self) -> None:
        canvas, units = self.canvas, self.content.units
        if self.menu.focus is self._red:
            self.draw_hull_panel(self._red.value, "red", "P2")
        else:
            self.draw_hull_panel(self._blue.value, "blue", "P1")
        self.draw_arena(self._arena)
        draw_hull(canvas, units[self._blue.value], "blue", (LEFT + 140, 498), 1.7, 0, self.age)
        draw_hull(canvas, units[self._red.value], "red", (LEFT + 460, 498), 1.7, math.pi, self.age)
        canvas.text("VS", (LEFT + 300, 498), 28, canvas.palette.text, "center")
