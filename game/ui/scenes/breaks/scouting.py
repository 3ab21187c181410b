"""Scouting: the plates, the cards and the habit of the rival who is next, or of any other in the bracket."""

from collections.abc import Sequence

from pygame import FRect

from game.content.specs import Content
from game.modes.rivals.bracket import spec_of, stage_title
from game.modes.standings import Contender, DuelPlan
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.hud.duel import MOST_SHOWN
from game.ui.hud.emblems import draw_emblem, tint_of
from game.ui.navigation import Action
from game.ui.scenes.breaks.context import BattleContext, Interlude
from game.ui.scenes.common.menu import LEFT, RIGHT
from game.ui.widgets.builds.ledger import Ledger, LedgerRow
from game.ui.widgets.items import Button, draw_panel
from game.ui.widgets.rivals import RivalReport
from game.ui.widgets.text import draw_paragraph

# For one rival and for two: the panel of each report, and that of its cards.
PANELS = {
    1: [(FRect(LEFT, 148, 800, 580), FRect(940, 148, 540, 580))],
    2: [(FRect(x, 142, 670, 388), FRect(x, 538, 670, 196)) for x in (LEFT, 810)],
}
STRIP = FRect(LEFT, 8, RIGHT - LEFT, 48)


class ScoutingScene(Interlude):
    """Shows a report on each of these rivals. The focus can rest on a card, to show what it does."""

    heading = "Scouting"

    def __init__(
        self, battle: BattleContext, rivals: Sequence[Contender], stage: int, then: Action | None = None
    ) -> None:
        super().__init__(battle, then)
        content, profile, rivals = self.content, battle.services.store.profile, rivals[:MOST_SHOWN]
        run = battle.session.setup.resume or battle.session.setup
        self.reports = [RivalReport(content, profile, rival, stage, run.difficulty, run.tier) for rival in rivals]
        self.subheading = stage_title(stage)
        if (plan := self.facts.duel) and plan.rivals[0] == rivals[0] and (arena := content.arenas.get(plan.arena)):
            self.subheading += f"   {arena.title}"
        self.onward.hint = ("Your next pick can answer this. " if then else "") + "Point at a card to read it."
        self._panels = PANELS[len(rivals)]
        self._ledgers = [Ledger(content, rival.cards, None) for rival in rivals]
        tables = zip(self._ledgers, self._panels, strict=True)
        rows = [LedgerRow(*cell) for ledger, (_, panel) in tables for cell in ledger.cells(_table_in(panel))]
        self.show([*rows, self.onward], self.onward)

    def draw_body(self) -> None:
        canvas = self.canvas
        for report, ledger, (upper, lower) in zip(self.reports, self._ledgers, self._panels, strict=True):
            report.draw(canvas, upper, self.age)
            draw_panel(canvas, lower, fade(tint_of(report.spec.tint, canvas.palette), 0.5))
            ledger.draw(canvas, _table_in(lower))
            if not ledger.entries:
                canvas.text("It holds no cards.", lower.center, 14, canvas.palette.dim_text, "center")


def _table_in(panel: FRect) -> FRect:
    return panel.inflate(-40, -20)


class NextRivalStrip(Button):
    """A strip above a pick of cards, which keeps the next rival's habit in sight and opens its scouting."""

    def __init__(self, content: Content, plan: DuelPlan, action: Action) -> None:
        super().__init__("Scouting", action)
        self.rect = STRIP
        self._rivals = [spec_of(content, rival) for rival in plan.rivals[:MOST_SHOWN]]

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        palette, y, step = canvas.palette, rect.centery, (rect.w - 80) / len(self._rivals)
        self.draw_frame(canvas, rect)
        canvas.text("NEXT", (rect.x + 22, y), 12, palette.dim_text)
        for index, rival in enumerate(self._rivals):
            x, color, alone = rect.x + 80 + index * step, tint_of(rival.tint, palette), len(self._rivals) == 1
            name = min(canvas.text_width(rival.title.upper(), 14), 190 if alone else 140)
            draw_emblem(canvas, rival.emblem, (x + 18, y), 17, color)
            canvas.text(rival.title.upper(), (x + 46, y), 14, color, "left", name)
            habit, room, size = rival.scouting, step - name - 84, 13 if alone else 10
            rise = 0 if canvas.text_width(habit, size) <= room else size * 0.92
            draw_paragraph(canvas, habit, (x + name + 66, y - rise), room, size, palette.text, 2)
