"""The title screen, with a live battle behind it."""

import random
from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from game import __version__
from game.modes.setup import Run, Seat, Setup, SetupError
from game.play.match import Match
from game.ui.app.timing import TickClock
from game.ui.gfx.color import fade
from game.ui.hud.battle import BattleView
from game.ui.progress import describe_run
from game.ui.scenes.base import Scene
from game.ui.scenes.battle import BattleScene, start_school
from game.ui.scenes.controls import ControlsScene
from game.ui.scenes.lab import LabScene
from game.ui.scenes.menu import MenuScene, Question
from game.ui.scenes.options import OptionsScene
from game.ui.scenes.scores import ScoresScene
from game.ui.scenes.setup import RunSetup, SkirmishSetup, VersusSetup
from game.ui.widgets.emblems import draw_backdrop, draw_logo
from game.ui.widgets.items import Button
from game.ui.widgets.menu import row
from game.view.views import Snapshot

if TYPE_CHECKING:
    from game.ui.app.loop import App

SHOW_SIDE = tuple(Seat(hull, "veteran") for hull in ("fighter", "gunship", "interceptor"))
SHOW_LINGERS = 2.0
DOCK = 668  # The menu lies below this line, and leaves the rest to the battle.


class Exhibition:
    """AI pilots fighting in one arena after another, in silence."""

    def __init__(self, app: "App") -> None:
        self._app = app
        self._clock = TickClock()
        self._match: Match | None = None
        self._next_match()

    def _next_match(self) -> None:
        content = self._app.content
        seed = self._app.new_seed()
        arena = random.Random(seed).choice(list(content.arenas.values()))
        self._view = BattleView(self._app.canvas, self._app.settings)
        self._over_for = 0.0
        try:
            self._match = Match(content, Setup(blue=SHOW_SIDE, red=SHOW_SIDE, arena=arena, seed=seed, time_limits=True))
        except SetupError:  # Modded hulls may not fit this arena. The next one gets its turn after a pause.
            self._match = None
            return
        self._view.feed(self._match.snapshot())

    def update(self, seconds: float) -> None:
        if self._match:
            for _ in range(self._clock.advance(seconds)):
                self._match.tick()
                self._view.feed(_without_wedges(self._match.snapshot()))
            self._view.update(seconds)
        if self._match is None or self._match.outcome:
            self._over_for += seconds
            if self._over_for > SHOW_LINGERS:
                self._next_match()

    def draw(self) -> None:
        if self._match:
            self._view.draw(self._clock.alpha, hud=False)
        else:
            draw_backdrop(self._app.canvas, self._over_for)


def _without_wedges(snapshot: Snapshot) -> Snapshot:
    """Nobody has to dodge here, and they would clutter the logo."""
    return replace(snapshot, warnings=tuple(replace(warning, wedges=()) for warning in snapshot.warnings))


class TitleScene(MenuScene):
    back_word = "go to quit"
    hint_y = 836

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._exhibition: Exhibition | None = None
        self._left_by = "Continue"  # With no saved run there is no such button, and the first one has the focus.

    def enter(self) -> None:
        app = self.app
        modes = [
            self._opens("Skirmish", SkirmishSetup, "One quick battle. Pick your hull, your opponents and the arena."),
            self._opens(
                "Tournament",
                lambda app: RunSetup(app, "tournament"),
                f"{len(app.content.rounds)} rounds, one build, one champion.",
            ),
            self._opens("Survival", lambda app: RunSetup(app, "survival"), "Endless waves, alone or with a friend."),
            self._opens("Versus", VersusSetup, "Two players at one keyboard. First to three."),
            self._button("Flight school", lambda: start_school(app), "Learn to fly and fight in about ninety seconds."),
        ]
        if run := app.store.run:
            modes.insert(0, self._button("Continue", lambda: self._resume(run), describe_run(run)))
        elif fault := app.store.run_fault:
            hint = "The saved Tournament cannot be opened. Select this to see why."
            modes.insert(0, self._button("Continue", lambda: self._offer_to_put_aside(fault), hint))
        rest = [
            self._opens("Hit Lab", LabScene, "Take the game's hit tests apart and watch them work."),
            self._opens("Best scores", ScoresScene, "Your records, by mode and difficulty."),
            self._opens("Options", OptionsScene, "Sound, picture, comfort and game speed."),
            self._opens("Controls", ControlsScene, "Schemes, keys, auto-fire and the key tester."),
            self._button("Quit", app.quit, "Your scores and your Tournament are already saved."),
        ]
        items = row(modes, DOCK + 24, (1400 + 14) / len(modes) - 14, 62, 14) + row(rest, DOCK + 100, 200, 38, 14)
        self.show(items, next((item for item in items if item.label == self._left_by), items[0]))

    def _button(self, label: str, action: Callable[[], object], hint: str) -> Button:
        def leave() -> None:
            self._left_by = label
            self._exhibition = None  # Its floor and sprites are a good deal of memory.
            action()

        return Button(label, leave, hint)

    def _opens(self, label: str, scene: Callable[["App"], Scene], hint: str) -> Button:
        return self._button(label, lambda: self.app.push(scene(self.app)), hint)

    def _resume(self, run: Run) -> None:
        setup = Setup(mode="tournament", resume=run, difficulty=run.difficulty, seed=run.seed)
        try:
            match = Match(self.app.content, setup)
        except SetupError as error:
            self._offer_to_put_aside(str(error).partition(": choose from")[0])  # There is nothing to choose here.
        else:
            self.app.push(BattleScene(self.app, match))

    def _offer_to_put_aside(self, cause: str) -> None:
        def put_aside() -> None:
            self.app.store.put_run_aside()
            self.enter()

        text = f"The trouble with run.json: {cause}. If you put it aside, it is kept under another name."
        answers = {"Leave it": lambda: None, "Put it aside": put_aside}
        self.app.push(Question(self.app, "This run cannot be continued", text, answers))

    def back(self) -> None:
        """Only points at Quit, so that one Esc too many on the way out of the menus does not close the game."""
        self.menu.focus = self.menu.items[-1]

    def update(self, seconds: float) -> None:
        self.app.audio.music("menu")
        if self._exhibition:
            self._exhibition.update(seconds)
        elif self.age > 0:  # The first picture does not wait for it.
            self._exhibition = Exhibition(self.app)
        super().update(seconds)

    def draw_background(self) -> None:
        if self._exhibition:
            self._exhibition.draw()
        else:
            draw_backdrop(self.app.canvas, 0.0)

    def draw_body(self) -> None:
        canvas = self.app.canvas
        draw_logo(canvas, (800, 250), self.age)
        canvas.polygon([(0, DOCK), (1600, DOCK), (1600, 900), (0, 900)], canvas.palette.background, 0.9)
        canvas.line((0, DOCK), (1600, DOCK), fade(canvas.palette.wall, 0.8))
        canvas.text(f"v{__version__}", (1500, 876), 12, canvas.palette.dim_text, "right")
