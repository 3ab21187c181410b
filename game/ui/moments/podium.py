"""The podium at the end of a Tournament: the first three on their steps, and the rest of the bracket below."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from game.content.specs import Content
from game.modes.rivals.bracket import placings, spec_of, stage_title
from game.modes.setup import Run
from game.modes.standings import FINAL, Contender
from game.storage.settings import Settings
from game.ui.audio.player import Cue
from game.ui.gfx.canvas import VIEW_HEIGHT, VIEW_WIDTH, Canvas
from game.ui.gfx.color import Color, Palette, fade, mix
from game.ui.gfx.icons import draw_icon
from game.ui.gfx.paths import box_corners
from game.ui.hud.emblems import draw_emblem, eased, quoted, tint_of
from game.ui.moments.show import share
from game.ui.widgets.backdrop import draw_fireworks
from game.ui.widgets.builds.fitted import FittedHull

WON_SECONDS, LOST_SECONDS = 7.0, 3.6
FLOOR, STEP_WIDTH = 740, 400
STEPS = ((800, 235), (392, 185), (1208, 150))  # The middle and the height of each, from first place to third.
RISE_SECONDS = 0.6
CONFETTI = 150
ORDINALS = ("1ST", "2ND", "3RD", "4TH", "5TH", "6TH", "7TH", "8TH")


class Finisher(NamedTuple):
    """One of the bracket's eight, as the podium shows it."""

    name: str
    emblem: str
    color: Color
    hulls: list[FittedHull]
    note: str  # How far it came.
    line: str  # What a rival says of that.
    is_player: bool


def _finisher(content: Content, run: Run, rival: Contender | None, stage: int, palette: Palette) -> Finisher:
    note = stage_title(stage).upper() if stage <= FINAL else ""
    if rival:
        spec = spec_of(content, rival)
        hull = FittedHull(content, rival.hull, rival.cards, 0, spec)
        line = rival.line(spec.lines.lost if stage <= FINAL else spec.lines.won, later=2)
        return Finisher(spec.title.upper(), spec.emblem, tint_of(spec.tint, palette), [hull], note, line, False)
    seats = run.entrants[:2]
    hulls = [FittedHull(content, seat.hull, seat.cards, number) for number, seat in enumerate(seats, 1)]
    if run.cleared < len(content.rounds) and not run.standing.dueling:
        note = f"FELL IN ROUND {run.cleared + 1}"
    return Finisher("YOU", "life", palette.blue, hulls, note, "", True)


class Podium:
    """The steps rise from third place to first. A champion gets a crown and confetti, and a loser a short look."""

    preparation = None

    def __init__(self, canvas: Canvas, settings: Settings, content: Content, run: Run, won: bool) -> None:
        self.finishers = [_finisher(content, run, *placing, canvas.palette) for placing in placings(content, run)]
        self.duration = WON_SECONDS if won else LOST_SECONDS
        self._canvas, self._calm, self._won = canvas, settings.reduced_flashing, won
        self._crown = content.duels.champion.emblem
        # The last boss comes after the final, so players who win the bracket and fall there are not crowned.
        self._crowned = run.cleared >= len(content.rounds) or not self.finishers[0].is_player
        self._score = run.record.score
        self._rises = (1.9, 1.0, 0.3) if won else (0.5, 0.3, 0.1)  # When each step starts to rise.
        self._seconds = 0.0
        self.cues: Sequence[tuple[float, Cue]] = [(second, "cushion") for second in self._rises]
        if won:
            crowning = self._rises[0] + RISE_SECONDS
            self.cues = [*self.cues, (crowning, "roar"), (crowning + 0.4, "firework"), (crowning + 1.5, "applause")]

    def update(self, seconds: float) -> None:
        self._seconds += seconds

    def draw(self) -> None:
        canvas, since_top = self._canvas, self._seconds - self._rises[0] - RISE_SECONDS
        canvas.clear()
        self._draw_stands(cheering=share(since_top, 0, 0.4) if self._won else 0.0)
        if self._won and since_top > 0 and not self._calm:
            draw_fireworks(canvas, since_top)
        if self._won and since_top > 0:
            self._draw_confetti(since_top)
        for place in (2, 1, 0):
            self._draw_step(place, since_top)
        self._draw_the_rest()
        self._draw_heading(eased(since_top, 0.4))

    def _draw_stands(self, cheering: float) -> None:
        """Draws the bowl of a stadium, with a light for each spectator. A wave runs round it as they cheer."""
        canvas, palette = self._canvas, self._canvas.palette
        canvas.glow((800, 470), 640, fade(palette.wall, 0.3))
        for row in range(13):
            seats = []
            for x in range(row % 2 * 12, VIEW_WIDTH + 12, 24):
                wave = max(0.0, math.sin(x / 130 - self._seconds * 4)) ** 4 * cheering
                seats.append((x, 690 - row * 27 - (x - 800) ** 2 * (1 + row / 9) / 7000 - 13 * wave))
            for third, color in enumerate((palette.wall, palette.sand, palette.dim_text)):
                canvas.dots(
                    seats[(third + row * row) % 3 :: 3],
                    7 - row * 0.3,
                    fade(color, (0.3 + 0.25 * cheering) * (1 - row / 14)),
                )

    def _draw_step(self, place: int, since_top: float) -> None:
        canvas, palette, finisher = self._canvas, self._canvas.palette, self.finishers[place]
        (x, height), risen = STEPS[place], eased(self._seconds - self._rises[place], RISE_SECONDS)
        if not risen:
            return
        metal, top, half = (palette.gold, palette.text, palette.rust)[place], FLOOR - height * risen, STEP_WIDTH / 2
        canvas.polygon([(x - 24, 0), (x + 24, 0), (x + half, top), (x - half, top)], finisher.color, 0.09 * risen)
        canvas.glow((x, top - 90), 200, fade(finisher.color, 0.3 * risen))
        block = [(x - half, top), (x + half, top), (x + half, FLOOR), (x - half, FLOOR)]
        canvas.polygon(block, mix(palette.background, metal, 0.13))
        canvas.lines(block, fade(metal, 0.6), 2, closed=True)
        canvas.line(block[0], block[1], metal, 6)
        shown = share(risen, 0.85, 1.0)
        canvas.text(str(place + 1), (x - half + 44, top + 48), 44, metal, "center", alpha=shown)
        canvas.text(finisher.name, (x - half + 86, top + 38), 25, finisher.color, "left", STEP_WIDTH - 104, shown)
        note = "CHAMPION" if place == 0 and self._crowned else finisher.note
        canvas.text(note, (x - half + 86, top + 68), 12, palette.dim_text, "left", STEP_WIDTH - 104, shown)
        words = f"{self._score:,} POINTS" if finisher.is_player else quoted(finisher.line)
        for row, line in enumerate(canvas.wrap(words, 14, STEP_WIDTH - 36)[:2]):
            canvas.text(line, (x, top + 104 + 24 * row), 14, palette.text, "center", alpha=shown)
        size = (150 if place == 0 else 130) * (1 if len(finisher.hulls) == 1 else 0.75)
        for seat, hull in enumerate(finisher.hulls):
            aside = (seat - (len(finisher.hulls) - 1) / 2) * half
            hull.draw(
                canvas, (x + aside, top - size + 5 * math.sin(self._seconds * 2 + place + seat)), size, self._seconds
            )
        if place == 0 and self._crowned and since_top > 0:
            center = x, top - 2 * size - 30 - 40 * (1 - eased(since_top, 0.5))
            canvas.glow(center, 100, fade(palette.gold, 0.4 * eased(since_top, 0.5)))
            draw_icon(canvas, self._crown, center, 72, palette.gold)

    def _draw_the_rest(self) -> None:
        canvas, palette = self._canvas, self._canvas.palette
        canvas.fill([(0, FLOOR), (VIEW_WIDTH, FLOOR), (VIEW_WIDTH, VIEW_HEIGHT), (0, VIEW_HEIGHT)], palette.background)
        canvas.line((0, FLOOR), (VIEW_WIDTH, FLOOR), fade(palette.wall, 0.7), 2)
        for place, finisher in enumerate(self.finishers[len(STEPS) :], len(STEPS)):
            x, y = 90 + (place - len(STEPS)) * 305, 815
            if finisher.is_player:
                canvas.panel((x - 52, y - 52, 290, 104), finisher.color, 0.12)
            draw_emblem(canvas, finisher.emblem, (x, y), 32, finisher.color)
            canvas.text(f"{ORDINALS[place]}  {finisher.name}", (x + 46, y - 12), 16, finisher.color, "left", 180)
            canvas.text(finisher.note, (x + 46, y + 16), 11, palette.dim_text, "left", 180)

    def _draw_heading(self, shown: float) -> None:
        canvas, palette = self._canvas, self._canvas.palette
        place = next(place for place, finisher in enumerate(self.finishers) if finisher.is_player)
        if self._won:
            words, color = "CHAMPION", palette.gold
        elif place:
            words, color = f"YOU FINISH {ORDINALS[place]}", palette.text
        else:
            words, color = "STILL THE CHAMPION" if self._crowned else "ONE BOSS SHORT", palette.text
        canvas.text(words, (800, 96 - 20 * (1 - shown)), 60 if self._won else 40, color, "center", 900, shown)

    def _draw_confetti(self, seconds: float) -> None:
        """Each piece is seeded by its number, so the time decides everything."""
        canvas, palette, rng = self._canvas, self._canvas.palette, Random(0)
        for _ in range(CONFETTI):
            x, speed, wait, phase = (
                rng.uniform(0, VIEW_WIDTH),
                rng.uniform(150, 290),
                rng.uniform(0, 3),
                rng.random() * 9,
            )
            color = rng.choice((palette.gold, palette.gold, palette.blue, palette.text))
            if 0 < (y := (seconds - wait) * speed) < FLOOR:
                flutter = seconds * 4 + phase
                center = x + 24 * math.sin(flutter / 2), y
                canvas.polygon(box_corners(center, 7, 1 + 3 * abs(math.sin(flutter)), flutter / 3), color)
