"""Best scores, by mode and difficulty."""

from typing import TYPE_CHECKING

from pygame import FRect

from game.storage.store import Score
from game.ui.gfx.color import fade
from game.ui.progress import SCORED_MODES
from game.ui.scenes.menu import LEFT, MenuScene
from game.ui.widgets.items import Button, draw_plate
from game.ui.widgets.menu import row

if TYPE_CHECKING:
    from game.ui.app.loop import App


def _marks(score: Score) -> list[str]:
    return [mark for mark, applies in (("2 players", score.players > 1), ("slowed", score.slowed)) if applies]


def draw_best_scores(app: "App", mode: str, heading: str, rect: FRect, marked: str = "") -> None:
    canvas, palette = app.canvas, app.canvas.palette
    draw_plate(canvas, rect, fade(palette.wall, 0.55))
    canvas.text(heading, (rect.x + 30, rect.y + 40), 19, palette.accent)
    step = (rect.h - 84) / len(app.content.difficulties)
    for index, difficulty in enumerate(app.content.difficulties):
        top = rect.y + 72 + index * step
        y = top + step / 2
        best = app.store.profile.best(mode, difficulty)
        ink = palette.text if marked in ("", difficulty) else palette.dim_text
        canvas.line((rect.x + 30, top), (rect.right - 30, top), fade(palette.wall, 0.25), 1.5)
        canvas.text(difficulty.upper(), (rect.x + 30, y), 17, ink, "left", 130)
        if best is None:
            canvas.text("No score yet", (rect.right - 30, y), 14, palette.dim_text, "right")
            continue
        reached = f"{'Round' if mode == 'tournament' else 'Wave'} {best.round}"
        canvas.text(", ".join([reached, *_marks(best)]), (rect.x + 180, y - 11), 12, ink, "left", rect.w - 410)
        others = [score for score in app.store.profile.scores[mode][difficulty] if score is not best]
        aside = "   ".join(f"{' '.join(_marks(score)) or 'solo'} {score.points:,}" for score in others)
        canvas.text(aside or f"Seed {best.seed}", (rect.x + 180, y + 12), 12, palette.dim_text, "left", rect.w - 410)
        canvas.text(f"{best.points:,}", (rect.right - 30, y), 24, ink, "right", 185)


class ScoresScene(MenuScene):
    still = True
    heading = "Best scores"
    subheading = "A score made below full game speed is marked as slowed."

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.show(row([Button("Back", self.back)], 690, 320))

    def draw_body(self) -> None:
        for index, mode in enumerate(SCORED_MODES):
            draw_best_scores(self.app, mode, mode.upper(), FRect(LEFT + index * 700, 190, 660, 440))
