"""The screens before a match: who flies what, against whom, and where."""

import math
from functools import partial
from typing import TYPE_CHECKING, Literal

from pygame import FRect

from game.content.specs import ArenaSpec, Team
from game.modes.setup import Seat, Setup
from game.storage.settings import Scheme
from game.ui.gfx.color import fade
from game.ui.input.bindings import conflicts
from game.ui.input.keys import label
from game.ui.input.players import Player, player_numbers
from game.ui.progress import LOCKED_HULL, describe_run
from game.ui.scenes.arena_choice import ArenaChoice
from game.ui.scenes.battle import start, start_school
from game.ui.scenes.controls import SCHEMES, ControlsScene
from game.ui.scenes.menu import LEFT, TOP, MenuScene, Question
from game.ui.scenes.scores import draw_best_scores
from game.ui.scenes.tester import TesterScene
from game.ui.widgets.cards import draw_hull_card, draw_paragraph, elided
from game.ui.widgets.emblems import draw_arena_map, draw_hull
from game.ui.widgets.items import Button, Choice, Item, draw_chevron, draw_plate
from game.ui.widgets.keycaps import draw_key_card
from game.ui.widgets.menu import column, row

if TYPE_CHECKING:
    from game.ui.app.loop import App

UPPER_PANEL = FRect(760, TOP, 720, 300)
LOWER_PANEL = FRect(760, 480, 720, 290)
NOBODY = {"": "Not playing"}
SKILLS = {"rookie": "Rookie", "veteran": "Veteran", "ace": "Ace"}
OPPONENTS = {
    "Patrol": ("fighter", "fighter", "gunship"),
    "Lone fighter": ("fighter",),
    "Lone gunship": ("gunship",),
    "Wolf pack": ("interceptor", "interceptor", "interceptor"),
    "Heavy metal": ("gunship", "bulwark", "gunship"),
    "Full house": ("fighter", "interceptor", "gunship", "bulwark", "fighter"),
}
TIPS = {
    "tournament": (
        "Every boss has a weak side. Get round to it.",
        "Bank shots and kills from behind score extra.",
        "The run is saved after every round.",
    ),
    "survival": (
        "Each wave is larger and tougher than the last.",
        "Upgrades arrive as gifts along the way.",
        "Plates grow back when you break off. The core does not.",
    ),
}


class SetupScene(MenuScene):
    def show_rows(self, rows: list[Item]) -> None:
        launch = Button("Launch", self.launch, primary=True)
        buttons = column([launch], LEFT, 630, 600, 78) + column([Button("Back", self.back)], LEFT, 718, 600)
        self.show(column(rows, LEFT, TOP, 600, 52, 9) + buttons, launch)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        for item in self.menu.items:
            if isinstance(item, ArenaChoice):
                item.read_more()

    def launch(self) -> None:
        raise NotImplementedError

    def hulls(self) -> dict[str, str]:
        return {name: unit.title for name, unit in self.app.content.units.items() if unit.playable}

    def scheme_choice(self) -> Choice[Scheme]:
        def changed(scheme: Scheme) -> None:
            self.app.settings.solo.scheme = scheme
            self.app.settings_changed()

        hint = "For one player. In twin-stick, one set of keys moves and the other aims and fires."
        return Choice("Controls", SCHEMES, self.app.settings.solo.scheme, changed, hint)

    def draw_hull_card(self, name: str, team: Team = "blue", note: str = "") -> None:
        draw_hull_card(self.app.canvas, self.app.content, name, team, UPPER_PANEL, self.age, note)

    def draw_arena(self, choice: Choice[ArenaSpec]) -> None:
        canvas, rect = self.app.canvas, LOWER_PANEL
        draw_plate(canvas, rect, fade(canvas.palette.wall, 0.55))
        draw_arena_map(canvas, choice.value, (rect.x + 24, rect.y + 30, 448, 230))
        x, width = rect.x + 496, rect.w - 520
        arena, palette = choice.value, canvas.palette
        draw_paragraph(canvas, elided(arena.title.upper(), 34), (x, rect.y + 44), width, 17, palette.accent, 2)
        draw_paragraph(canvas, arena.blurb, (x, rect.y + 110), width, 14, palette.text, 6)
        if arena is not self.app.content.arenas.get(arena.name):
            canvas.text("YOUR OWN", (x, rect.bottom - 22), 11, palette.dim_text)

    def begin(self, setup: Setup) -> None:
        app = self.app
        fly = partial(start, app, setup, may_replace_run=True)
        if len(player_numbers(setup)) == 2:
            app.push(BriefingScene(app, setup))
        elif app.store.profile.school_offered:
            fly()
        else:
            app.store.mark_school_offered()
            text = "Flight school teaches flying, armor and gunships in about ninety seconds."
            answers = {"Just play": fly, "Flight school": partial(start_school, app)}
            app.push(Question(app, "First flight?", f"{text} It is on the title screen too.", answers))


class SkirmishSetup(SetupScene):
    heading = "Skirmish"
    subheading = "One battle. The last side flying wins."

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._hull = Choice("Hull", self.hulls(), "fighter", hint="What you fly.")
        self._wingman = Choice("Wingman", {"": "None"} | SKILLS, "veteran", hint="An AI fighter on your side.")
        self._opponents = Choice("Opponents", {hulls: title for title, hulls in OPPONENTS.items()}, OPPONENTS["Patrol"])
        self._skill = Choice("Their skill", SKILLS, "rookie", hint="Better pilots react sooner, dodge and flank.")
        self._arena = ArenaChoice(app, "pillars")
        self.show_rows([self._hull, self._wingman, self._opponents, self._skill, self._arena, self.scheme_choice()])

    def _sides(self) -> tuple[tuple[Seat, ...], tuple[Seat, ...]]:
        wingmen = (Seat("fighter", self._wingman.value),) if self._wingman.value else ()
        red = tuple(Seat(hull, self._skill.value) for hull in self._opponents.value)
        return (Seat(self._hull.value, "p1"), *wingmen), red

    def launch(self) -> None:
        blue, red = self._sides()
        self.begin(Setup(blue=blue, red=red, arena=self._arena.value, seed=self.app.new_seed()))

    def draw_body(self) -> None:
        canvas = self.app.canvas
        self.draw_hull_card(self._hull.value)
        self.draw_arena(self._arena)
        blue, red = self._sides()
        line_up: list[tuple[Team, Seat | None]] = [("blue", seat) for seat in blue]
        line_up += [("red", None), *(("red", seat) for seat in red)]
        widths = [self.app.content.units[seat.hull].length * 0.8 + 22 if seat else 64 for _, seat in line_up]
        x = LEFT + 300 - sum(widths) / 2
        for (team, seat), width in zip(line_up, widths, strict=True):
            if seat:
                hull = self.app.content.units[seat.hull]
                draw_hull(canvas, hull, team, (x + width / 2, 570), 0.8, 0 if team == "blue" else math.pi, self.age)
            else:
                canvas.text("VS", (x + width / 2, 570), 16, canvas.palette.dim_text, "center")
            x += width


class RunSetup(SetupScene):
    """Tournament and Survival."""

    def __init__(self, app: "App", mode: Literal["tournament", "survival"]) -> None:
        super().__init__(app)
        self._mode = mode
        self.heading = mode
        self.subheading = (
            "Clear a round, pick an upgrade, go again." if mode == "tournament" else "How long can you last?"
        )
        hulls = self.hulls()
        self._hull = Choice("Hull", hulls, "fighter", hint="What player 1 flies.")
        self._difficulty = Choice("Difficulty", {name: name for name in app.content.difficulties}, "normal")
        self._partner = Choice("Player 2", NOBODY | hulls, "", hint="A friend can join, and be revived.")
        self.show_rows([self._hull, self._difficulty, self._partner, self.scheme_choice()])

    def enter(self) -> None:
        super().enter()
        hulls = {name: f"{title} (locked)" if self._locked(name) else title for name, title in self.hulls().items()}
        self._hull.titles, self._partner.titles = hulls, NOBODY | hulls

    def _locked(self, hull: str) -> bool:
        return hull == LOCKED_HULL and hull not in self.app.store.profile.unlocked

    def hint(self) -> str:
        if self._locked(self._hull.value) or self._locked(self._partner.value):
            return f"Beat the Tournament's first boss to unlock the {LOCKED_HULL}. It is open in Skirmish and Versus."
        if self.menu.focus is self._difficulty:
            level = self.app.content.difficulties[self._difficulty.value]
            lives = "One life" if level.lives == 1 else f"{level.lives} lives"
            return f"{lives}, and points count x{level.score:g}."
        return super().hint()

    def launch(self) -> None:
        app = self.app
        if locked := [choice for choice in (self._hull, self._partner) if self._locked(choice.value)]:
            app.audio.cue("denied")
            self.menu.focus = locked[0]
        elif self._mode == "tournament" and app.store.run:
            text = f"A Tournament is saved. {describe_run(app.store.run)} A new run replaces it."
            app.push(Question(app, "Replace your run?", text, {"Keep it": lambda: None, "Start a new run": self._fly}))
        else:
            self._fly()

    def _fly(self) -> None:
        seats = (Seat(self._hull.value, "p1"), *([Seat(self._partner.value, "p2")] if self._partner.value else []))
        self.begin(Setup(mode=self._mode, blue=seats, difficulty=self._difficulty.value, seed=self.app.new_seed()))

    def draw_body(self) -> None:
        canvas = self.app.canvas
        second = self.menu.focus is self._partner and bool(self._partner.value)
        hull = self._partner.value if second else self._hull.value
        self.draw_hull_card(hull, note="LOCKED" if self._locked(hull) else "P2" if second else "P1")
        draw_best_scores(self.app, self._mode, "BEST SCORES", LOWER_PANEL, self._difficulty.value)
        for index, tip in enumerate(TIPS[self._mode]):
            y = 445 + index * 60
            draw_chevron(canvas, (LEFT + 32, y), 1, canvas.palette.accent)
            draw_paragraph(canvas, tip, (LEFT + 52, y), 530, 14, canvas.palette.dim_text, 2)


class VersusSetup(SetupScene):
    heading = "Versus"
    subheading = "First to three. The boundary closes on those who stall."

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._blue = Choice("Player 1", self.hulls(), "fighter")
        self._red = Choice("Player 2", self.hulls(), "fighter")
        self._arena = ArenaChoice(app, "pillars")
        self.show_rows([self._blue, self._red, self._arena])

    def launch(self) -> None:
        blue, red = (Seat(self._blue.value, "p1"),), (Seat(self._red.value, "p2"),)
        self.begin(Setup(mode="versus", blue=blue, red=red, arena=self._arena.value, seed=self.app.new_seed()))

    def draw_body(self) -> None:
        canvas, units = self.app.canvas, self.app.content.units
        if self.menu.focus is self._red:
            self.draw_hull_card(self._red.value, "red", "P2")
        else:
            self.draw_hull_card(self._blue.value, "blue", "P1")
        self.draw_arena(self._arena)
        draw_hull(canvas, units[self._blue.value], "blue", (LEFT + 140, 498), 1.7, 0, self.age)
        draw_hull(canvas, units[self._red.value], "red", (LEFT + 460, 498), 1.7, math.pi, self.age)
        canvas.text("VS", (LEFT + 300, 498), 28, canvas.palette.text, "center")


class BriefingScene(MenuScene):
    """Both players' keys, before a match for two."""

    still = True
    heading = "Find your keys"
    subheading = "The first gamepad that you plug in is player 2's."

    def __init__(self, app: "App", setup: Setup) -> None:
        super().__init__(app)
        self._setup = setup
        buttons = [
            Button("Launch", self._launch, primary=True),
            Button("Change keys", lambda: app.push(ControlsScene(app, "p1"))),
            Button("Key tester", lambda: app.push(TesterScene(app)), "Many keyboards drop some keys held together."),
        ]
        self.show(row(buttons, 700, 360, 64))

    def _launch(self) -> None:
        self.app.pop()
        start(self.app, self._setup, may_replace_run=True)

    def hint(self) -> str:
        shared = conflicts(self.app.settings, "p1")
        return f"Keys with two jobs: {', '.join(sorted(map(label, shared)))}" if shared else super().hint()

    def draw_body(self) -> None:
        app = self.app
        for number, x in ((1, 236), (2, 824)):
            color = app.canvas.palette.team("red" if number == 2 and self._setup.red else "blue", number)
            keys = Player(number, 2, app.settings, app.pads).legend
            draw_key_card(app.canvas, f"PLAYER {number}", keys, FRect(x, 170, 540, 490), color)
