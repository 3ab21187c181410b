"""The battle behind the title: AI pilots fighting in one arena after another, in silence."""

import random
from collections.abc import Callable

from msgspec.structs import replace

from game.content.specs import Content
from game.modes.setup import Seat, Setup, SetupError
from game.play.loop import Loop
from game.play.match import Match
from game.storage.settings import Settings
from game.ui.gfx.canvas import Canvas
from game.ui.hud.battle import BattleView
from game.ui.widgets.pictures import draw_backdrop
from game.view.views import Snapshot

SIDE = tuple(Seat(hull, "veteran") for hull in ("fighter", "gunship", "interceptor"))
SECONDS_BETWEEN = 2.0


class Exhibition:
    """The exhibition runs a real match between AI pilots, and starts another when it ends."""

    def __init__(self, canvas: Canvas, settings: Settings, content: Content, new_seed: Callable[[], int]) -> None:
        self._canvas = canvas
        self._settings = settings
        self._content = content
        self._new_seed = new_seed
        self._loop: Loop | None = None
        self._next_match()

    def update(self, seconds: float) -> None:
        if self._loop:
            for snapshot in self._loop.advance(seconds):
                self._view.feed(_without_wedges(snapshot))
            self._view.update(seconds)
        if self._loop is None or self._loop.match.outcome:
            self._over_for += seconds
            if self._over_for > SECONDS_BETWEEN:
                self._next_match()

    def draw(self) -> None:
        if self._loop:
            self._view.draw(self._loop.alpha, hud=False)
        else:
            draw_backdrop(self._canvas, self._over_for)

    def _next_match(self) -> None:
        seed = self._new_seed()
        arena = random.Random(seed).choice(list(self._content.arenas.values()))
        self._view = BattleView(self._canvas, self._settings)
        self._over_for = 0.0
        try:
            match = Match(self._content, Setup(blue=SIDE, red=SIDE, arena=arena, seed=seed, time_limits=True))
        except SetupError:  # Modded hulls may not fit this arena. The next one gets its turn after a pause.
            self._loop = None
        else:
            self._loop = Loop(match)
            self._view.feed(match.snapshot())


def _without_wedges(snapshot: Snapshot) -> Snapshot:
    """Removes the areas that beams threaten. Nobody has to dodge here, and they would clutter the logo."""
    return replace(snapshot, warnings=tuple(replace(warning, wedges=()) for warning in snapshot.warnings))
