"""Best scores, by mode and difficulty."""

from collections.abc import Mapping, Sequence

from pygame import FRect

from game.content.specs import Content
from game.modes.catalog import MODES
from game.modes.info import ModeInfo
from game.storage.profile import Boards, PastRun, Profile, Score
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.scenes.common.pages import BODY, Page
from game.ui.widgets.items import Item, draw_panel

GAP = 24
HEADING_HEIGHT = 72
DAYS_SHOWN = 7


def marks_of(score: Score) -> list[str]:
    return [mark for mark, applies in (("2 players", score.players > 1), ("slowed", score.slowed)) if applies]


def draw_best_scores(
    canvas: Canvas,
    content: Content,
    board: Mapping[str, Sequence[Score]],
    mode: ModeInfo,
    rect: FRect,
    marked: str = "",
) -> None:
    """A line for each difficulty. If one is `marked`, the others are dimmed."""
    palette, left, right = canvas.palette, rect.x + 30, rect.right - 30
    draw_panel(canvas, rect, fade(palette.wall, 0.55))
    canvas.text(f"{mode.title} bests".upper(), (left, rect.y + 40), 19, palette.accent, "left", right - left)
    levels = [name for name in content.difficulties if name in board or "difficulty" in mode.options]
    step = (rect.h - HEADING_HEIGHT - 8) / len(content.difficulties)
    for index, difficulty in enumerate(levels or [""]):
        top = rect.y + HEADING_HEIGHT + index * step
        y, ink = top + step / 2, palette.text if marked in ("", difficulty) else palette.dim_text
        canvas.line((left, top), (right, top), fade(palette.wall, 0.25), 1.5)
        canvas.text(difficulty.upper(), (left, y - 12), 15, ink, "left", 130)
        if not board.get(difficulty):
            canvas.text("No score yet", (right, y - 12), 14, palette.dim_text, "right")
            continue
        best, *others = sorted(board[difficulty], key=lambda score: score.rank, reverse=True)
        canvas.text(f"{best.points:,}", (right, y - 12), 20, ink, "right", 185)
        arena = content.arenas.get(best.arena)
        facts = [f"{mode.stage} {best.round}", f"tier {best.tier}" if best.tier else "", arena.title if arena else ""]
        lines = [", ".join([*filter(None, facts), *marks_of(best), f"seed {best.seed}"])]
        lines += [f"{', '.join(marks_of(score)) or 'solo'}: {score.points:,}" for score in others]
        for row, line in enumerate(lines if rect.h == BODY.h else ["   ".join(lines[:2])]):
            canvas.text(line, (left, y + 17 + 19 * row), 11, palette.dim_text, "left", right - left)


class ScoresPage(Page):
    def __init__(
        self, content: Content, boards: Boards, modes: Sequence[ModeInfo], summary: str, history: Sequence[PastRun] = ()
    ) -> None:
        self._history = history
        self.summary = summary
        self._content = content
        self._boards = boards
        self._modes = modes

    def draw(self, canvas: Canvas, focus: Item, seconds: float) -> None:
        for index, mode in enumerate(self._modes):
            step = (BODY.w + GAP) / len(self._modes)
            rect = FRect(BODY.x + index * step, BODY.y, step - GAP, BODY.h)
            draw_best_scores(canvas, self._content, self._boards.get(mode.name, {}), mode, rect)
            if mode.fixed:
                self._draw_days(canvas, rect.inflate(-60, 0))

    def _draw_days(self, canvas: Canvas, rect: FRect) -> None:
        """A daily run has one difficulty, which leaves room for the best of each recent day."""
        by_points = sorted(self._history, key=lambda run: run.points)
        days = sorted({run.day: run for run in by_points if run.day}.items(), reverse=True)[:DAYS_SHOWN]
        for index, (day, run) in enumerate(days):
            y, ink = rect.y + 260 + 40 * index, canvas.palette.good if run.won else canvas.palette.text
            canvas.text(day, (rect.x, y), 14, canvas.palette.dim_text)
            canvas.text(f"{run.points:,}", (rect.right, y), 16, ink, "right", 185)


def score_pages(content: Content, profile: Profile) -> dict[str, Page]:
    scored = [mode for mode in MODES.values() if mode.scored]
    summary = "Slowed and two-player scores are ranked apart."
    pages: dict[str, Page] = {"Best scores": ScoresPage(content, profile.scores, scored, summary, profile.history)}
    if content.mods:
        summary = f"Made with {', '.join(content.mods)}."
        pages["Modded scores"] = ScoresPage(content, profile.boards(content.mods), scored, summary)
    if old := [mode for mode in scored if mode.name in profile.old_scores]:
        pages["Old scores"] = ScoresPage(
            content, profile.old_scores, old, "Made under the rules of an earlier release."
        )
    return pages
