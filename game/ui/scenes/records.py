"""The Records screen, with pages for the latest runs, each hull's tiers, rivals, champions and best scores."""

import math
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial

import pygame
from pygame import FRect

from game.content.constants import TICK_RATE
from game.content.specs import Content
from game.modes.catalog import MODES
from game.modes.info import ModeInfo
from game.modes.setup import Setup
from game.play.career.history import once_more
from game.play.career.unlocks import locked_hulls, top_tier
from game.storage.profile import RUNS_KEPT, Boards, PastRound, PastRun, Profile, Score
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import Color, fade
from game.ui.gfx.icons import draw_icon
from game.ui.input.bindings import Legend
from game.ui.input.pads import button_pressed
from game.ui.navigation import Action, Close, Move
from game.ui.scenes.common.menu import BODY, Page, PagedScene
from game.ui.scenes.common.services import Hardware
from game.ui.scenes.rival_records import ChampionsPage, RivalsPage
from game.ui.widgets.builds.marks import draw_build_strip
from game.ui.widgets.challenges import draw_padlock
from game.ui.widgets.items import Button, Item, Pager, draw_panel
from game.ui.widgets.menu import column
from game.ui.widgets.pictures import draw_arena_map, draw_hull
from game.ui.widgets.text import draw_paragraph

ROWS, LIST_WIDTH = 10, 540
DETAIL = FRect(BODY.x + LIST_WIDTH + 24, BODY.y, BODY.w - LIST_WIDTH - 24, BODY.h)
LEGS_SHOWN, LEGS_IN_A_ROW = 12, 6

NAME_WIDTH, HEAD_HEIGHT, CELL_GAP = 220, 34, 6

BOARD_GAP = 24
HEADING_HEIGHT = 72
DAYS_SHOWN = 7


class RecordsScene(PagedScene):
    heading = "Records"

    def __init__(
        self,
        hardware: Hardware,
        content: Content,
        profile: Profile,
        start: Callable[[Setup], Move | None],
        watch: Callable[[PastRun], Move | None],
        challenge: Callable[[str], Move | None],
    ) -> None:
        def fly(setup: Setup) -> Move | None:
            battle = start(setup)
            return battle and Close(then=battle)

        pages = {
            "History": HistoryPage(content, profile, fly, watch),
            "Hulls": HullsPage(content, profile),
            "Rivals": RivalsPage(content, profile, lambda rival: Close(then=challenge(rival))),
            "Champions": ChampionsPage(content, profile),
        }
        super().__init__(hardware, pages | score_pages(content, profile))
        self._watch = watch

    def handle(self, event: pygame.Event) -> Move | None:
        by_key = event.type == pygame.KEYDOWN and event.scancode == pygame.KSCAN_R
        if (by_key or button_pressed(event) == pygame.CONTROLLER_BUTTON_X) and isinstance(self.menu.focus, RunRow):
            return self._watch(self.menu.focus.run)
        return super().handle(event)

    def keys(self) -> Legend:
        replay = {"replay": ("X" if self.hardware.on_pad else "R",)} if isinstance(self.menu.focus, RunRow) else {}
        return {**super().keys(), **replay}


class RunRow(Button):
    """A row of the history sums up one run. Selecting it flies the same seed again."""

    def __init__(self, content: Content, run: PastRun, action: Action, hint: str) -> None:
        mode = MODES.get(run.mode)
        super().__init__(mode.title if mode else run.mode, action, hint)
        self.run = run
        self.reached = run.duel or f"{mode.round_word if mode else 'Round'} {run.round}"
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
    """This page lists the latest runs, and shows the route and the build of the one in focus."""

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
        self._pager = Pager("Runs", len(self._rows), ROWS, FRect(BODY.x, BODY.bottom - 46, LIST_WIDTH, 46))
        for start in self._pager.titles:
            column(self._rows[start : start + ROWS], BODY.x, BODY.y, LIST_WIDTH, 46, 6)
        self._shown: RunRow | None = None
        self._replay = Button(
            "Replay", lambda: watch(self._shown.run) if self._shown else None, "Watch this run again."
        )
        self._replay.rect = FRect(DETAIL.right - 178, DETAIL.y + 58, 150, 36)

    def items(self) -> Sequence[Item]:
        return [
            *self._listed(),
            *self._pager.if_needed(),
            *([self._replay] if self._rows else []),
        ]

    def draw(self, canvas: Canvas, focus: Item, seconds: float) -> None:
        if not (rows := self._listed()):
            canvas.text("No run has ended yet.", BODY.center, 18, canvas.palette.dim_text, "center")
            return
        self._shown = next(row for row in (focus, self._shown, *rows) if isinstance(row, RunRow) and row in rows)
        draw_panel(canvas, DETAIL, fade(canvas.palette.wall, 0.55))
        self._draw_run(canvas, self._shown, DETAIL.inflate(-56, 0))

    def _listed(self) -> Sequence[RunRow]:
        return self._pager.shown(self._rows)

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
        """Draws one round of a run. An arena, boss or twist that the content no longer has is left out."""
        content, palette = self._content, canvas.palette
        arena, boss, twist = content.arenas.get(leg.arena), content.units.get(leg.boss), content.twists.get(leg.twist)
        if arena:
            draw_arena_map(canvas, arena, (rect.x, rect.y, rect.w, rect.h))
        if twist:
            draw_icon(canvas, twist.icon, (rect.right - 12, rect.y + 12), 18, palette.gold)
        if named := boss or arena:
            ink = palette.danger if boss else palette.dim_text
            canvas.text(named.title.upper(), (rect.centerx, rect.bottom + 15), 10, ink, "center", rect.w)


class HullsPage(Page):
    """This page shows the best score of each hull at each tier, and which tiers it has won."""

    def __init__(self, content: Content, profile: Profile) -> None:
        self._content = content
        self._profile = profile
        self._hulls = [spec for spec in content.units.values() if spec.role.playable]
        self._locked = locked_hulls(content, profile)
        self._tiers = len(content.tournament.tiers) + 1
        won = sum(min(profile.tiers_won.get(hull.name, 0), self._tiers) for hull in self._hulls)
        self.summary = f"{won} of {self._tiers * len(self._hulls)} won. A win opens that hull's next tier."

    def draw(self, canvas: Canvas, focus: Item, seconds: float) -> None:
        palette = canvas.palette
        width, height = (
            (BODY.w - NAME_WIDTH + CELL_GAP) / self._tiers,
            (BODY.h - HEAD_HEIGHT + CELL_GAP) / len(self._hulls),
        )
        for tier in range(self._tiers):
            at = (BODY.x + NAME_WIDTH + (tier + 0.5) * width - CELL_GAP / 2, BODY.y + 12)
            canvas.text(f"TIER {tier}", at, 12, palette.dim_text, "center", width - CELL_GAP)
        for row, hull in enumerate(self._hulls):
            top = BODY.y + HEAD_HEIGHT + row * height
            y, scale = top + (height - CELL_GAP) / 2, min(1.0, 56 / math.hypot(hull.length, hull.width))
            draw_hull(canvas, hull, "blue", (BODY.x + 30, y), scale, -0.6, 0.0)
            canvas.text(hull.title.upper(), (BODY.x + 72, y), 14, palette.text, "left", NAME_WIDTH - 84)
            for tier in range(self._tiers):
                cell = FRect(BODY.x + NAME_WIDTH + tier * width, top, width - CELL_GAP, height - CELL_GAP)
                self._draw_cell(canvas, hull.name, tier, cell)

    def _draw_cell(self, canvas: Canvas, hull: str, tier: int, cell: FRect) -> None:
        palette, best = canvas.palette, self._profile.best_of_hull(hull, tier)
        won = tier < self._profile.tiers_won.get(hull, 0)
        is_open = hull not in self._locked and tier <= top_tier(self._content, self._profile, hull)
        draw_panel(canvas, cell, palette.good if won else fade(palette.wall, 0.7 if is_open else 0.25), 0.1)
        if best:
            x, y = cell.center
            canvas.text(f"{best.points:,}", (x, y - 16), 15, palette.text, "center", cell.w - 14)
            word, ink = ("WON", palette.good) if won else (f"Round {best.round}", palette.dim_text)
            canvas.text(word, (x, y + 8), 10, ink, "center", cell.w - 14)
            canvas.text(", ".join(marks_of(best)).replace(" players", "P"), (x, y + 25), 10, palette.dim_text, "center")
        elif is_open:
            canvas.text("WON" if won else "OPEN", cell.center, 11, palette.dim_text, "center")
        else:
            draw_padlock(canvas, cell.center, 16, fade(palette.wall, 0.4))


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
    """Draws a mode's best score for each difficulty. If one difficulty is `marked`, the others are dimmed."""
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
        facts = [
            f"{mode.round_word} {best.round}",
            f"tier {best.tier}" if best.tier else "",
            arena.title if arena else "",
        ]
        lines = [", ".join([*filter(None, facts), *marks_of(best), f"seed {best.seed}"])]
        lines += [f"{', '.join(marks_of(score)) or 'solo'}: {score.points:,}" for score in others]
        for row, line in enumerate(lines if rect.h == BODY.h else ["   ".join(lines[:2])]):
            canvas.text(line, (left, y + 17 + 19 * row), 11, palette.dim_text, "left", right - left)


class ScoresPage(Page):
    """This page shows the best scores of each mode side by side."""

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
            step = (BODY.w + BOARD_GAP) / len(self._modes)
            rect = FRect(BODY.x + index * step, BODY.y, step - BOARD_GAP, BODY.h)
            draw_best_scores(canvas, self._content, self._boards.get(mode.name, {}), mode, rect)
            if mode.fixed:
                self._draw_days(canvas, rect.inflate(-60, 0))

    def _draw_days(self, canvas: Canvas, rect: FRect) -> None:
        """Draws the best of each recent daily run. That mode has only one difficulty, which leaves room."""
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
