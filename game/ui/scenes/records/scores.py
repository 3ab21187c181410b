"""Best scores, by mode and difficulty."""

from pygame import FRect

from game.content.specs import Content
from game.modes.catalog import MODES
from game.modes.info import ModeInfo
from game.storage.profile import Profile
from game.storage.store import Score
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.scenes.common.menu import LEFT, RIGHT, MenuScene
from game.ui.scenes.common.services import Devices
from game.ui.widgets.items import Button, draw_panel
from game.ui.widgets.menu import row

GAP = 40


def _marks(score: Score) -> list[str]:
    return [mark for mark, applies in (("2 players", score.players > 1), ("slowed", score.slowed)) if applies]


def draw_best_scores(
    canvas: Canvas, content: Content, profile: Profile, mode: ModeInfo, heading: str, rect: FRect, marked: str = ""
) -> None:
    palette = canvas.palette
    draw_panel(canvas, rect, fade(palette.wall, 0.55))
    canvas.text(heading, (rect.x + 30, rect.y + 40), 19, palette.accent)
    step = (rect.h - 84) / len(content.difficulties)
    for index, difficulty in enumerate(content.difficulties):
        top = rect.y + 72 + index * step
        y = top + step / 2
        best = profile.best(mode.name, difficulty)
        ink = palette.text if marked in ("", difficulty) else palette.dim_text
        canvas.line((rect.x + 30, top), (rect.right - 30, top), fade(palette.wall, 0.25), 1.5)
        canvas.text(difficulty.upper(), (rect.x + 30, y), 17, ink, "left", 130)
        if best is None:
            canvas.text("No score yet", (rect.right - 30, y), 14, palette.dim_text, "right")
            continue
        reached = f"{mode.stage} {best.round}"
        canvas.text(", ".join([reached, *_marks(best)]), (rect.x + 180, y - 11), 12, ink, "left", rect.w - 410)
        others = [score for score in profile.scores[mode.name][difficulty] if score is not best]
        aside = "   ".join(f"{' '.join(_marks(score)) or 'solo'} {score.points:,}" for score in others)
        canvas.text(aside or f"Seed {best.seed}", (rect.x + 180, y + 12), 12, palette.dim_text, "left", rect.w - 410)
        canvas.text(f"{best.points:,}", (rect.right - 30, y), 24, ink, "right", 185)


class ScoresScene(MenuScene):
    still = True
    heading = "Best scores"
    subheading = "A score made below full game speed is marked as slowed."

    def __init__(self, devices: Devices, content: Content, profile: Profile) -> None:
        super().__init__(devices)
        self._content = content
        self._profile = profile
        self.show(row([Button("Back", self.back)], 690, 320))

    def draw_body(self) -> None:
        modes = [mode for mode in MODES.values() if mode.scored]
        step = (RIGHT - LEFT + GAP) / len(modes)
        for index, mode in enumerate(modes):
            rect = FRect(LEFT + index * step, 190, step - GAP, 440)
            draw_best_scores(self.canvas, self._content, self._profile, mode, mode.title.upper(), rect)
