"""What the set-up screens share: rows on the left, pictures on the right, and the way into the battle."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from time import perf_counter

from pygame import FRect

from game.content.specs import ArenaSpec, Beam, Cannon, Content, Team, UnitSpec
from game.files.errors import DataError
from game.modes.catalog import TUTORIAL
from game.modes.info import ModeInfo
from game.modes.setup import Setup
from game.storage.settings import Controls, Scheme
from game.storage.store import ARENAS, Store
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.input.bindings import conflicts
from game.ui.input.keys import label
from game.ui.input.players import Player
from game.ui.navigation import Action, Close, Move, Open
from game.ui.scenes.battle.starting import start, start_at_once
from game.ui.scenes.common.menu import LEFT, TOP, MenuScene, Question
from game.ui.scenes.common.party import USUAL_HULL, Party
from game.ui.scenes.common.rereading import current_arena
from game.ui.scenes.common.services import Hardware, Services, SettingsEditor
from game.ui.scenes.settings.controls import ControlsScene, scheme_choice
from game.ui.scenes.settings.tester import TesterScene
from game.ui.widgets.items import Button, Choice, Item, draw_meter, draw_panel
from game.ui.widgets.keycaps import draw_key_panel
from game.ui.widgets.menu import column, row
from game.ui.widgets.pictures import draw_arena_map, draw_hull
from game.ui.widgets.text import draw_paragraph, elided

READING_TIME = 0.005  # Seconds in a frame after which no further file is begun.
TITLE_LENGTH = 18

UPPER_PANEL = FRect(760, TOP, 720, 300)
LOWER_PANEL = FRect(760, 480, 720, 290)


class ArenaChoice(Choice[ArenaSpec]):
    """The row that picks an arena. A full folder takes seconds to read, so the row fills while the menu runs."""

    def __init__(self, content: Content, store: Store, first: str) -> None:
        self._arenas = {arena: elided(arena.title, TITLE_LENGTH) for arena in content.arenas.values()}
        self._content = content
        self._unread = store.player_arenas()
        self._folder_hint = f"Your own arenas go in {elided(str(store.folder / ARENAS), 110)}"
        super().__init__("Arena", self._arenas, content.arenas[first], hint=self._folder_hint)
        self.read_more()  # A small folder is complete at once.

    def reread(self, services: Services) -> None:
        """Takes in an edit of the chosen arena. One that has broken it is told of when the match is restarted."""
        with suppress(DataError):
            old, new = self.value, current_arena(services, self.value, self._content)
            self._content = services.content
            arenas = [new if arena == old else arena for arena in self._arenas]
            self._arenas.clear()
            self._arenas.update({arena: elided(arena.title, TITLE_LENGTH) for arena in arenas})
            self.value = new

    def read_more(self) -> None:
        """Adds the next few of the player's own arenas."""
        stop_at = perf_counter() + READING_TIME
        for arena in self._unread:
            if arena:
                self._arenas[arena] = elided(arena.title, TITLE_LENGTH)
            if perf_counter() >= stop_at:
                self.hint = f"Reading your arenas: {len(self._arenas)} to choose from so far."
                return
        self.hint = self._folder_hint


class GuestRow(Choice[str]):
    """Takes the place of player 2's row while this machine hosts. It shows the hull that the guest has chosen."""

    sideways = False

    def __init__(self, party: Party, hulls: dict[str, str]) -> None:
        super().__init__("", hulls, USUAL_HULL, hint="Your guest chooses this in the lobby.")
        self._party = party
        self.follow()

    def follow(self) -> None:
        partner = self._party.partner
        self.label, self.value = partner.name if partner else "Free seat", (partner and partner.hull) or USUAL_HULL

    def adjust(self, step: int) -> bool:
        return False

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        Item.draw(self, canvas, rect)
        title = self.titles[self.value].upper() if self._party.partner else "NOBODY YET"
        canvas.text(title, (rect.x + rect.w * 0.72, rect.centery), 18, canvas.palette.dim_text, "center", 260)


def in_words(rows: Sequence[Item]) -> dict[str, str]:
    """Returns what is chosen in these rows, by their labels, for the guests' lobbies."""
    titles = {row.label: row.titles[row.value] for row in rows if isinstance(row, Choice)}
    return {label: title[:1].upper() + title[1:] for label, title in titles.items()}


class SetupScene(MenuScene, ABC):
    """A set-up screen passes its rows to `show_rows`, and its `launch` passes the finished setup to `begin`."""

    def __init__(self, services: Services, mode: ModeInfo) -> None:
        super().__init__(services.hardware)
        self.services = services
        self.content = services.content
        self.mode = mode
        self.heading = mode.title
        self.subheading = mode.tagline

    def show_rows(self, rows: list[Item], first_height: float = 52) -> None:
        launch = Button("Launch", self.launch, primary=True)
        buttons = column([launch], LEFT, 630, 600, 78) + column([Button("Back", self.back)], LEFT, 718, 600)
        first, rest = column(rows[:1], LEFT, TOP, 600, first_height), rows[1:]
        self.show(first + column(rest, LEFT, TOP + first_height + 9, 600, 52, 9) + buttons, launch)

    def enter(self) -> None:
        super().enter()
        for item in self.menu.items:
            if isinstance(item, ArenaChoice):
                item.reread(self.services)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        for item in self.menu.items:
            if isinstance(item, ArenaChoice):
                item.read_more()
            elif isinstance(item, GuestRow):
                item.follow()

    @abstractmethod
    def launch(self) -> Move | None: ...

    def hulls(self) -> dict[str, str]:
        return {name: unit.title for name, unit in self.content.units.items() if unit.role.playable}

    def scheme_choice(self) -> Choice[Scheme]:
        return scheme_choice(self.controls, self.services.settings_editor)

    def controls(self) -> Controls:
        """Returns the controls that player 1 will fly with."""
        return self.services.settings.solo

    def draw_hull_panel(self, name: str, team: Team = "blue", note: str = "") -> None:
        draw_hull_panel(self.canvas, self.content, name, team, UPPER_PANEL, self.age, note)

    def draw_arena(self, choice: Choice[ArenaSpec]) -> None:
        canvas, rect = self.canvas, LOWER_PANEL
        draw_panel(canvas, rect, fade(canvas.palette.wall, 0.55))
        draw_arena_map(canvas, choice.value, (rect.x + 24, rect.y + 30, 448, 230))
        x, width = rect.x + 496, rect.w - 520
        arena, palette = choice.value, canvas.palette
        draw_paragraph(canvas, elided(arena.title.upper(), 34), (x, rect.y + 44), width, 17, palette.accent, 2)
        draw_paragraph(canvas, arena.blurb, (x, rect.y + 110), width, 14, palette.text, 6)
        if arena is not self.content.arenas.get(arena.name):
            canvas.text("YOUR OWN", (x, rect.bottom - 22), 11, palette.dim_text)

    def begin(self, setup: Setup) -> Move | None:
        """Starts the battle. Two players are first shown their keys, and a new player is offered the tutorial."""
        services = self.services
        fly = partial(start, services, setup, may_replace_run=True, above_setup=True)
        if services.party.host:
            return fly()
        if len(setup.players) == 2:
            return Open(BriefingScene(self.hardware, services.settings_editor, setup, fly))
        if services.store.profile.school_offered:
            return fly()

        def decline() -> Move | None:
            services.store.mark_school_offered()
            return fly()

        text = f"{TUTORIAL.title} teaches flying, and how to beat armor, in a few minutes."
        answers: dict[str, Action] = {TUTORIAL.title: partial(start_at_once, services, TUTORIAL), "Just play": decline}
        return Open(
            Question(
                self.hardware,
                "First flight?",
                f"{text} If you skip it, it waits on the title screen, under More modes.",
                answers,
            )
        )


def _firepower(content: Content, hull: UnitSpec) -> float:
    """Returns a hull's damage per second with the trigger held, if everything hits."""
    total = 0.0
    for weapon in (content.weapons[mount.weapon] for mount in hull.mounts if mount.trigger == "fire"):
        if isinstance(weapon, Cannon):
            total += weapon.damage * weapon.pellets / max(weapon.cooldown + weapon.warning, 0.02)
        elif isinstance(weapon, Beam):
            total += weapon.damage * weapon.burn / (weapon.cooldown + weapon.warning + weapon.burn)
    return total


def draw_hull_panel(
    canvas: Canvas, content: Content, name: str, team: Team, rect: FRect, seconds: float, note: str = ""
) -> None:
    """Draws a hull with its description, and bars that compare it with the best of the playable hulls."""
    hull, palette = content.units[name], canvas.palette
    color = palette.team(team)
    draw_panel(canvas, rect, fade(color, 0.55))
    stage = (rect.x + 150, rect.centery)
    canvas.circle(stage, 116, fade(color, 0.25), 1.5)
    scale = min(3.0, 200 / math.hypot(hull.length, hull.width))
    draw_hull(canvas, hull, team, stage, scale, -0.5 + 0.3 * math.sin(seconds * 0.9), seconds)

    x, width = rect.x + 305, rect.w - 335
    canvas.text(hull.title.upper(), (x, rect.y + 44), 25, color, "left", width - 90)
    canvas.text(note, (rect.right - 30, rect.y + 44), 16, palette.dim_text, "right", 80)
    draw_paragraph(canvas, hull.blurb, (x, rect.y + 88), width, 14, palette.text, 3)
    measures: dict[str, Callable[[UnitSpec], float]] = {
        "SPEED": lambda each: each.speed,
        "TURN": lambda each: each.turn_rate,
        # Without the square roots, the gunship's bars would dwarf those of every other hull.
        "ARMOR": lambda each: math.sqrt(each.core + each.plates.front),
        "FIREPOWER": lambda each: math.sqrt(_firepower(content, each)),
    }
    for index, (word, measure) in enumerate(measures.items()):
        y = rect.bottom - 118 + index * 29
        best = max(measure(each) for each in content.units.values() if each.role.playable) or 1.0
        canvas.text(word, (x, y), 13, palette.dim_text, "left", 120)
        draw_meter(canvas, (x + 135, y), width - 135, max(0.1, measure(hull) / best), color)


class BriefingScene(MenuScene):
    """Shows both players their keys, before a match for two."""

    still = True
    heading = "Find your keys"
    subheading = "The first gamepad that you plug in is player 2's."

    def __init__(self, hardware: Hardware, settings_editor: SettingsEditor, setup: Setup, launch: Action) -> None:
        super().__init__(hardware)
        self._settings = settings_editor.settings
        self._setup = setup
        buttons = [
            Button("Launch", lambda: Close(then=launch()), primary=True),
            Button("Change keys", lambda: Open(ControlsScene(hardware, settings_editor, "p1"))),
            Button(
                "Key tester",
                lambda: Open(TesterScene(hardware, self._settings)),
                "Many keyboards drop some keys held together.",
            ),
        ]
        self.show(row(buttons, 700, 360, 64))

    def hint(self) -> str:
        shared = conflicts(self._settings, "p1")
        return f"Keys with two jobs: {', '.join(sorted(map(label, shared)))}" if shared else super().hint()

    def draw_body(self) -> None:
        for number, x in ((1, 236), (2, 824)):
            color = self.canvas.palette.team(self._setup.team_of(number), number)
            keys = Player(number, 2, self._settings, self.hardware.pads).legend
            draw_key_panel(self.canvas, f"PLAYER {number}", keys, FRect(x, 170, 540, 490), color)
