"""A build as a table: its sets, and what each card has dealt or prevented."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pygame import FRect

from game.content.builds import cards_and_sets
from game.content.specs import CardBase, CardSpec, Content, SetBonus
from game.modes.tally import CardTally
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade, mix, parse_color
from game.ui.gfx.icons import draw_icon
from game.ui.gfx.paths import chamfered
from game.ui.widgets.builds.marks import color_of, draw_set_pips, family_icon, grade_of, icon_of
from game.ui.widgets.items import Item
from game.view.cards import set_progress

NARROWEST_COLUMN, COLUMN_GAP = 440.0, 36.0
SHORTEST_ROW, TALLEST_ROW = 25.0, 40.0
SET_WIDTH, SET_HEIGHT = 222.0, 30.0
FIGURE_WIDTH = 170.0


class LedgerEntry(NamedTuple):
    card: CardBase
    level: int
    tally: CardTally

    @property
    def worth(self) -> float:
        return self.tally.dealt + self.tally.prevented

    @property
    def title(self) -> str:
        if isinstance(self.card, SetBonus):
            return f"{self.card.title} (set)"
        return f"{self.card.title} x{self.level}" if self.level > 1 else self.card.title

    @property
    def figure(self) -> str:
        """The damage dealt or prevented, whichever is more. A card with neither shows how often it acted."""
        tally = self.tally
        if self.worth >= 1:
            verb = "dealt" if tally.dealt >= tally.prevented else "prevented"
            return f"{max(tally.dealt, tally.prevented):,.0f} {verb}"
        return {0: "-", 1: "used once"}.get(tally.times, f"used {tally.times:,} times")


class LedgerRow(Item):
    """Lets a menu's focus rest on an entry, so that its text shows as the hint."""

    def __init__(self, entry: LedgerEntry, cell: FRect) -> None:
        drawback = entry.card.drawback if isinstance(entry.card, CardSpec) else ""
        super().__init__(entry.title, f"{entry.card.blurb} {drawback}".strip())
        self.rect = cell

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        if self.lit > 0.1:
            outline = chamfered((rect.x - 3, rect.y, rect.w + 6, rect.h), 6)
            canvas.lines(outline, fade(canvas.palette.accent, self.lit), 1.5, closed=True)


class Ledger:
    def __init__(self, content: Content, build: Sequence[str], tallies: Mapping[str, CardTally] | None) -> None:
        """A build that has not flown yet has no `tallies`, and its table has no figures."""
        self._flown, tallies = tallies is not None, tallies or {}
        levels = Counter(cards_and_sets(content, build))
        entries = [LedgerEntry(card, level, tallies.get(card.name, CardTally())) for card, level in levels.items()]
        self.entries = sorted(entries, key=lambda entry: -entry.worth)
        self._sets = set_progress(content, build)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        self._draw_sets(canvas, rect)
        for entry, cell in self.cells(rect):
            if cell.w > FIGURE_WIDTH:
                self._draw_entry(canvas, entry, cell)
            else:
                size = min(20, int(0.85 * cell.w))  # Icons shrink, so that those of a long build do not overlap.
                draw_icon(canvas, icon_of(entry.card), cell.center, size, color_of(entry.card, canvas.palette))

    def cells(self, rect: FRect) -> list[tuple[LedgerEntry, FRect]]:
        """Lays the entries out, best first. Any that do not fit share the last row, as icons."""
        top = rect.y + self._set_grid(rect)[1] * SET_HEIGHT + 8
        columns = max(1, int((rect.w + COLUMN_GAP) // (NARROWEST_COLUMN + COLUMN_GAP)))
        width, height = (rect.w + COLUMN_GAP) / columns - COLUMN_GAP, rect.bottom - top
        rows = max(1, min(math.ceil(len(self.entries) / columns), int(height // SHORTEST_ROW)))
        step = min(TALLEST_ROW, height // rows)
        cells = [
            FRect(rect.x + column * (width + COLUMN_GAP), top + row * step, width, step)
            for column in range(columns)
            for row in range(rows)
        ]
        if len(self.entries) > len(cells):
            last = cells.pop()
            rest = len(self.entries) - len(cells)
            narrow = min(32, width / rest)
            cells += [FRect(last.x + index * narrow, last.y, narrow, step) for index in range(rest)]
        return list(zip(self.entries, cells, strict=False))

    def _set_grid(self, rect: FRect) -> tuple[int, int]:
        """Columns and rows that hold every family of the build, in up to half of the height."""
        most_rows = max(1, int(rect.h / 2 // SET_HEIGHT))
        across = max(1, int(rect.w // SET_WIDTH), math.ceil(len(self._sets) / most_rows))
        return across, math.ceil(len(self._sets) / across)

    def _draw_sets(self, canvas: Canvas, rect: FRect) -> None:
        """Where the columns are too narrow for names, the icons alone tell the families apart."""
        across, _ = self._set_grid(rect)
        width = min(SET_WIDTH, rect.w / across)
        named = width == SET_WIDTH
        for index, (family, held, _, _) in enumerate(self._sets):
            x, y = rect.x + index % across * width, rect.y + (index // across + 0.5) * SET_HEIGHT
            color = parse_color(family.color)
            draw_icon(canvas, family_icon(family.name), (x + 14, y), 17, color)
            if named:
                canvas.text(family.title.upper(), (x + 34, y), 12, color, "left", 76)
            draw_set_pips(canvas, family, held, (x + (112 if named else 28), y))

    def _draw_entry(self, canvas: Canvas, entry: LedgerEntry, cell: FRect) -> None:
        palette, y = canvas.palette, cell.centery
        color, left = color_of(entry.card, palette), cell.x + 34
        if entry.worth >= 1:
            right, half = left - 4 + (cell.w - 30) * entry.worth / self.entries[0].worth, cell.h / 2 - 2
            bar = [(left - 4, y - half), (right, y - half), (right, y + half), (left - 4, y + half)]
            canvas.polygon(bar, mix(palette.background, color, 0.2))
        draw_icon(canvas, icon_of(entry.card), (cell.x + 14, y), 20, color)
        canvas.text(entry.title, (left + 2, y), 13, palette.text, "left", cell.w - FIGURE_WIDTH - 46)
        if not self._flown:
            kind = grade_of(entry.card) if isinstance(entry.card, CardSpec) else ""
            canvas.text(kind, (cell.right - 8, y), 11, palette.dim_text, "right")
            return
        ink = palette.good if entry.tally.prevented > entry.tally.dealt else palette.text
        canvas.text(entry.figure, (cell.right - 8, y), 13, fade(ink, 1 if entry.worth else 0.6), "right", FIGURE_WIDTH)
