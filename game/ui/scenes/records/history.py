"""The latest runs: a list on the left, and on the right the route and build of the one in focus."""

import math
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial

from pygame import FRect

from game.content.constants import TICK_RATE
from game.content.specs import Content
from game.modes.catalog import MODES
from game.modes.setup import Setup
from game.play.career.history import once_more
from game.storage.profile import RUNS_KEPT, PastRound, PastRun, Profile
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import Color, fade
from game.ui.navigation import Action, Move
from game.ui.scenes.common.pages import BODY, Page
from game.ui.widgets.builds.strip import draw_build_strip
from game.ui.widgets.cards import draw_paragraph
from game.ui.widgets.emblems import draw_arena_map, draw_hull, draw_icon
from game.ui.widgets.items import Button, Choice, Item, draw_panel
from game.ui.widgets.menu import column

ROWS, LIST_WIDTH = 10, 540
DETAIL = FRect(BODY.x + LIST_WIDTH + 24, BODY.y, BODY.w - LIST_WIDTH - 24, BODY.h)
LEGS_SHOWN, LEGS_IN_A_ROW = 12, 6


class RunRow(Button):
    def __init__(self, content: Content, run: PastRun, action: Action, hint: str) -> None:
        mode = MODES.get(run.mode)
        super().__init__(mode.title if mode else run.mode, action, hint)
        self.run = run
        self.reached = f"{mode.stage if mode else 'Round'} {run.round}"
        self._hull = content.units.get(run.seats[0].hull)

    def color(self, canvas: Canvas) -> Color:
        return canvas.palette.good if self.run.won else canvas.palette.text

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        run, y = self.run, rect.centery
        self.draw_frame(canvas, rect)
        if hull := self._hull:
            draw_hull(canvas, hull, "blue", (rect.x + 36, y), 36 / math.hypot(hull.length, hull.width), 0, 0.0)
        title = f"{self.label} T{run.tier}" if run.tier else self.label
        canvas.text(title.upper(), (rect.x + 72, y), 13, self.ink(canvas), "left", 185)
        canvas.text("WON" if run.won else self.reached.upper(), (rect.x + 272, y), 13, self.color(canvas), "left", 110)
        canvas.text(f"{run.points:,}", (rect.right - 22, y), 15, self.color(canvas), "right", 125)


class HistoryPage(Page):
    def __init__(
        self,
        content: Content,
        profile: Profile,
        fly: Callable[[Setup], Move | None],
        watch: Callable[[PastRun], Move | None],
    ) -> None:
        self.summary = f"Your last {RUNS_KEPT} runs are kept."
        self._content = content
        self._rows = []
        for run in profile.history:
            setup = once_more(content, run)
            hint = "Select it to fly this seed again." if setup else ""
            self._rows.append(RunRow(content, run, partial(fly, setup) if setup else lambda: None, hint))
        total = len(self._rows)
        spans = {start: f"{start + 1}-{min(start + ROWS, total)} of {total}" for start in range(0, total, ROWS)}
        self._pager = Choice("Runs", spans or {0: ""}, 0)
        self._pager.rect = FRect(BODY.x, BODY.bottom - 46, LIST_WIDTH, 46)
        for start in spans:
            column(self._rows[start : start + ROWS], BODY.x, BODY.y, LIST_WIDTH, 46, 6)
        self._shown: RunRow | None = None
        self._replay = Button(
            "Replay", lambda: watch(self._shown.run) if self._shown else None, "Watch this run again."
        )
        self._replay.rect = FRect(DETAIL.right - 178, DETAIL.y + 58, 150, 36)

    def items(self) -> Sequence[Item]:
        return [
            *self._listed(),
            *([self._pager] if len(self._rows) > ROWS else []),
            *([self._replay] if self._rows else []),
        ]

    def draw(self, canvas: Canvas, focus: Item, seconds: float) -> None:
        if not (rows := self._listed()):
            canvas.text("No run has ended yet.", BODY.center, 18, canvas.palette.dim_text, "center")
            return
        self._shown = next(row for row in (focus, self._shown, *rows) if isinstance(row, RunRow) and row in rows)
        draw_panel(canvas, DETAIL, fade(canvas.palette.wall, 0.55))
        self._draw_run(canvas, self._shown, DETAIL.inflate(-56, 0))

    def _listed(self) -> list[RunRow]:
        return self._rows[self._pager.value : self._pager.value + ROWS]

    def _draw_run(self, canvas: Canvas, row: RunRow, rect: FRect) -> None:
        content, palette, run = self._content, canvas.palette, row.run
        hulls = [content.units[each.hull].title if each.hull in content.units else each.hull for each in run.seats]
        ended = datetime.fromtimestamp(run.ended_at, UTC).astimezone()
        canvas.text(" + ".join(hulls).upper(), (rect.x, rect.y + 38), 22, palette.accent, "left", rect.w - 220)
        canvas.text(f"{ended:%Y-%m-%d %H:%M}", (rect.right, rect.y + 38), 13, palette.dim_text, "right")
        minutes, seconds = divmod(run.ticks // TICK_RATE, 60)
        level = f"Daily run of {run.day}" if run.day else f"{run.difficulty.capitalize()}, tier {run.tier}"
        facts = [level, f"Seed {run.seed}", f"{minutes}:{seconds:02}", "Slowed" if run.slowed else ""]
        canvas.text("    ".join(facts), (rect.x, rect.y + 76), 13, palette.text, "left", rect.w - 165)
        ink = palette.good if run.won else palette.danger
        canvas.text(f"{row.reached}: {run.ended_by}", (rect.x, rect.y + 106), 13, ink, "left", rect.w)
        step = (rect.w + 8) / LEGS_IN_A_ROW
        for index, leg in enumerate(run.route[-LEGS_SHOWN:]):
            y, x = divmod(index, LEGS_IN_A_ROW)
            self._draw_leg(canvas, leg, FRect(rect.x + x * step, rect.y + 140 + y * 104, step - 8, 62))
        lines = 6 if len(run.seats) == 1 else 2
        for index, seat in enumerate(run.seats):
            top = rect.y + 356 + index * 104
            canvas.line((rect.x, top), (rect.right, top), fade(palette.wall, 0.3), 1.5)
            build = [name for name in seat.build if name in content.cards]
            draw_build_strip(canvas, content, build, FRect(rect.x, top + 8, rect.w, 36))
            titles = ", ".join(content.cards[name].title for name in dict.fromkeys(build)) or "No cards"
            draw_paragraph(canvas, titles, (rect.x, top + 64), rect.w, 12, palette.dim_text, lines)

    def _draw_leg(self, canvas: Canvas, leg: PastRound, rect: FRect) -> None:
        """A name that the content no longer has is left out."""
        content, palette = self._content, canvas.palette
        arena, boss, twist = content.arenas.get(leg.arena), content.units.get(leg.boss), content.twists.get(leg.twist)
        if arena:
            draw_arena_map(canvas, arena, (rect.x, rect.y, rect.w, rect.h))
        if twist:
            draw_icon(canvas, twist.icon, (rect.right - 12, rect.y + 12), 18, palette.gold)
        if named := boss or arena:
            ink = palette.danger if boss else palette.dim_text
            canvas.text(named.title.upper(), (rect.centerx, rect.bottom + 15), 10, ink, "center", rect.w)
