"""Two pages of the Records screen: the score against each rival, and the hall of champions."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from game.content.builds import family_counts
from game.content.specs import Content
from game.content.specs.rivals import CHAMPION, ChampionSpec, RivalSpec
from game.modes.rivals.bracket import usable
from game.modes.standings import Past
from game.storage.profile import Champion, Profile
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.gfx.icons import draw_icon
from game.ui.hud.emblems import draw_emblem, tint_of
from game.ui.navigation import Action, Move
from game.ui.scenes.common.menu import BODY, Page
from game.ui.widgets.builds.fitted import FittedHull
from game.ui.widgets.builds.marks import draw_build_tally
from game.ui.widgets.items import Button, Item, Pager, draw_panel
from game.ui.widgets.rivals import RivalReport, rivals_met, score_against

LIST_WIDTH, ROWS, TILE_STEP = 540, 7, 75
REPORT = FRect(BODY.x + LIST_WIDTH + 24, BODY.y, BODY.w - LIST_WIDTH - 24, BODY.h)
PAGER = FRect(BODY.x, BODY.bottom - 46, LIST_WIDTH, 46)
PLINTHS, PLINTH_GAP = 4, 16


class RivalTile(Button):
    """A rival's name and the score against it. One that has not been met has no report, and keeps its name hidden."""

    def __init__(self, report: RivalReport | None, score: str, action: Action) -> None:
        hint = "Select it to fight it on its own." if report else "You have not met this rival in a Tournament yet."
        super().__init__(report.spec.title if report else "Not met", action, hint)
        self.report = report
        self._score = score

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        palette, center = canvas.palette, (rect.x + 38, rect.centery)
        self.draw_frame(canvas, rect)
        if not self.report:
            canvas.circle(center, 23, fade(palette.wall, 0.4), 1.5)
            canvas.text("?", center, 16, palette.dim_text, "center")
            canvas.text(self.label.upper(), (rect.x + 74, rect.centery), 12, palette.dim_text)
            return
        color = tint_of(self.report.spec.tint, palette)
        draw_emblem(canvas, self.report.spec.emblem, center, 23, color)
        canvas.text(self.label.upper(), (rect.x + 74, rect.centery - 11), 15, color, "left", rect.w - 86)
        canvas.text(self._score, (rect.x + 74, rect.centery + 14), 11, self.ink(canvas), "left", rect.w - 86)


class RivalsPage(Page):
    """This page lists the rivals, and shows the report on the one in focus."""

    def __init__(self, content: Content, profile: Profile, challenge: Callable[[str], Move | None]) -> None:
        met = rivals_met(content, profile)
        if (grudge := profile.grudge) and grudge.rival in met:
            met[grudge.rival] = replace(met[grudge.rival], grudge=True, braced=grudge.side)
        self._tiles = [
            RivalTile(
                RivalReport(content, profile, rival, 0, "normal"),
                score_against(profile, name),
                partial(challenge, name),
            )
            for name, rival in met.items()
        ]
        self._tiles += [RivalTile(None, "", lambda: None) for name in content.rivals if name not in met]
        for index, tile in enumerate(self._tiles):
            y, x = divmod(index % (2 * ROWS), 2)
            tile.rect = FRect(BODY.x + x * (LIST_WIDTH + 8) / 2, BODY.y + y * TILE_STEP, (LIST_WIDTH - 8) / 2, 67)
        self._pager = Pager("Rivals", len(self._tiles), 2 * ROWS, PAGER)
        self._shown = self._tiles[0].report
        won, lost = sum(profile.duels_won.values()), sum(profile.duels_lost.values())
        self.summary = f"{len(met.keys() - {CHAMPION})} of {len(content.rivals)} met. Duels won: {won}. Lost: {lost}."

    def items(self) -> Sequence[Item]:
        return [*self._pager.shown(self._tiles), *self._pager.if_needed()]

    def draw(self, canvas: Canvas, focus: Item, seconds: float) -> None:
        self._shown = focus.report or self._shown if isinstance(focus, RivalTile) else self._shown
        if self._shown:
            self._shown.draw(canvas, REPORT, seconds)
        else:
            draw_panel(canvas, REPORT, fade(canvas.palette.wall, 0.55))
            words = "Reach a Tournament's quarter-final to meet your first rival."
            canvas.text(words, REPORT.center, 15, canvas.palette.dim_text, "center", REPORT.w - 60)


class ChampionsPage(Page):
    """This page is the hall of champions: each win's hull and build, and the rivals that it beat."""

    summary = "The latest champion defends the title in your next final."

    def __init__(self, content: Content, profile: Profile) -> None:
        self._content = content
        self._champions = profile.champions
        self._pager = Pager("Champions", len(self._champions), PLINTHS, PAGER)
        self._hulls: dict[Champion, list[FittedHull]] = {}  # Each is made when it is first shown.

    def items(self) -> Sequence[Item]:
        return self._pager.if_needed()

    def draw(self, canvas: Canvas, focus: Item, seconds: float) -> None:
        step, champions = (BODY.w + PLINTH_GAP) / PLINTHS, self._pager.shown(self._champions)
        for index in range(PLINTHS):
            rect = FRect(BODY.x + index * step, BODY.y, step - PLINTH_GAP, BODY.h - 58)
            if index < len(champions):
                self._draw_champion(canvas, champions[index], rect, seconds)
            else:
                draw_panel(canvas, rect, fade(canvas.palette.wall, 0.25))
                draw_icon(canvas, self._content.duels.champion.emblem, rect.center, 56, fade(canvas.palette.wall, 0.3))
        if not champions:
            words = "Win a Tournament, and your hull will stand here."
            canvas.text(words, (BODY.centerx, PAGER.centery), 16, canvas.palette.dim_text, "center")

    def _draw_champion(self, canvas: Canvas, champion: Champion, rect: FRect, seconds: float) -> None:
        """Draws one win. Any hull, card or rival that the content no longer has is left out."""
        content, palette, x, room = self._content, canvas.palette, rect.centerx, rect.w - 40
        holds_title, seats = champion is self._champions[0], usable(content, Past(holders=champion.seats)).holders
        color = palette.gold if holds_title else palette.wall
        draw_panel(canvas, rect, fade(color, 0.9 if holds_title else 0.55))
        won_on = datetime.fromtimestamp(champion.won_at, UTC).astimezone()
        canvas.text("TITLE HOLDER" if holds_title else "CHAMPION", (rect.x + 20, rect.y + 28), 12, color)
        canvas.text(f"{won_on:%Y-%m-%d}", (rect.right - 20, rect.y + 28), 12, palette.dim_text, "right")
        if champion not in self._hulls:
            self._hulls[champion] = [FittedHull(content, each.hull, each.build, n) for n, each in enumerate(seats, 1)]
        for index, (seat, hull) in enumerate(zip(seats, self._hulls[champion], strict=True)):
            center = x + (index - (len(seats) - 1) / 2) * 150, rect.y + 145
            hull.draw(canvas, center, 96 if len(seats) == 1 else 72, seconds)
            y, step = rect.y + 356 + 28 * index, min(10.0, room / max(len(seat.build), 1))
            width = step * len(seat.build)
            draw_build_tally(canvas, content, seat.build, FRect(x - width / 2, y, width, 14))
        if len(seats) == 1:
            counts = family_counts(content, seats[0].build).most_common(2)
            families = ", ".join(f"{count} {content.families[name].title}" for name, count in counts)
            canvas.text(families, (x, rect.y + 388), 11, palette.text, "center", room)
        hulls = " + ".join(content.units[seat.hull].title for seat in seats)
        canvas.text(hulls.upper(), (x, rect.y + 262), 17, palette.text, "center", room)
        canvas.text(f"{champion.points:,}", (x, rect.y + 295), 20, palette.accent, "center", room)
        level = f"{champion.difficulty.capitalize()}, tier {champion.tier}, seed {champion.seed}"
        canvas.text(level, (x, rect.y + 326), 11, palette.dim_text, "center", room)
        known: dict[str, RivalSpec | ChampionSpec] = {CHAMPION: content.duels.champion, **content.rivals}
        beaten = [known[name] for name in champion.beaten if name in known][-3:]
        for index, rival in enumerate(beaten):
            y, tint = rect.y + 424 + 30 * index, tint_of(rival.tint, palette)
            draw_emblem(canvas, rival.emblem, (rect.x + 36, y), 13, tint)
            canvas.text(f"Beat {rival.title}", (rect.x + 60, y), 13, tint, "left", rect.w - 80)
