"""The battle behind the title: AI pilots fighting in one arena after another, in silence."""

import random
from collections.abc import Callable, Iterator

from game.content.specs import Content
from game.modes.setup import Seat, Setup, SetupError
from game.play.loop import Loop
from game.play.match import Match
from game.storage.settings import Settings
from game.ui.gfx.canvas import Canvas
from game.ui.hud.battle import BattleView
from game.ui.steps import Steps
from game.ui.widgets.backdrop import draw_backdrop

SIDE = tuple(Seat(hull, "veteran") for hull in ("fighter", "gunship", "interceptor"))
SECONDS_BETWEEN = 2.0
FADE_IN = 0.3  # Seconds, for the first match.


class Exhibition:
    """The exhibition runs a real match between AI pilots, and starts another when it ends."""

    def __init__(self, canvas: Canvas, settings: Settings, content: Content, new_seed: Callable[[], int]) -> None:
        self._canvas = canvas
        self._settings = settings
        self._content = content
        self._new_seed = new_seed
        self._playing: tuple[Loop, BattleView] | None = None
        self._setting_up: Steps | None = None  # The next match, while the last one is still shown.
        self._wait = 0.0  # Seconds from the end of a match until the next is set up.
        self._shown_for = 0.0

    def update(self, seconds: float, deadline: float) -> None:
        """A new match is set up a little at a time, until `deadline` by `perf_counter`."""
        if self._playing:
            loop, view = self._playing
            for snapshot in loop.advance(seconds):
                view.feed(snapshot)
            view.update(seconds)
            self._shown_for += seconds
            if not loop.match.outcome:
                return
        self._wait -= seconds
        if self._wait <= 0:
            self._setting_up = self._setting_up or Steps(self._set_up())
            if self._setting_up.work_until(deadline):
                self._setting_up, self._wait = None, SECONDS_BETWEEN

    def draw(self) -> None:
        if self._playing:
            loop, view = self._playing
            view.draw(loop.alpha, hud=False)
            self._canvas.dim(0.7 * (1 - self._shown_for / FADE_IN))  # It begins about as dark as the backdrop.
        else:
            draw_backdrop(self._canvas, 0.0)

    def _set_up(self) -> Iterator[None]:
        seed = self._new_seed()
        arena = random.Random(seed).choice(list(self._content.arenas.values()))
        try:
            match = Match(self._content, Setup(blue=SIDE, red=SIDE, arena=arena, seed=seed, time_limits=True))
        except SetupError:  # Modded hulls may not fit this arena. The next one gets its turn after a pause.
            return
        match.wedge = "none"  # Nobody has to dodge here, and wedges would clutter the logo.
        yield
        view = BattleView(self._canvas, self._settings)
        view.feed(match.snapshot())
        yield from view.preparation
        self._playing = Loop(match), view
        self._canvas.forget_backdrop()  # It only takes up memory while the battle goes on.
