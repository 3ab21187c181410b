"""Between Tournament rounds: each player picks one of three upgrades."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.content.specs import UpgradeSpec
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade, mix
from game.ui.progress import LOCKED_HULL
from game.ui.scenes.menu import AFTER_FIGHT, LEFT, RIGHT, MenuScene
from game.ui.widgets.cards import draw_build, draw_paragraph
from game.ui.widgets.emblems import draw_icon
from game.ui.widgets.items import Button
from game.ui.widgets.menu import row

if TYPE_CHECKING:
    from game.ui.app.loop import App
    from game.ui.scenes.battle import BattleScene


class UpgradeCard(Button):
    def __init__(self, upgrade: UpgradeSpec, owned: int, action: Callable[[], object]) -> None:
        super().__init__(upgrade.title, action)
        self._upgrade = upgrade
        self._owned = owned

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        upgrade, palette = self._upgrade, canvas.palette
        rect = rect.move(0, -12 * self.lit)
        self.draw_frame(canvas, rect)
        color = mix(palette.wall, palette.accent, self.lit)
        center = (rect.centerx, rect.y + 125)
        canvas.circle(center, 88, fade(color, 0.35), 1.5)
        draw_icon(canvas, upgrade.icon, center, 104, color)
        canvas.text(upgrade.title.upper(), (rect.centerx, rect.y + 258), 24, palette.text, "center", rect.w - 48)
        blurb_at = (rect.centerx, rect.y + 308)
        draw_paragraph(canvas, upgrade.blurb, blurb_at, rect.w - 56, 15, self.ink(canvas), 3, centered=True)
        level = f"LEVEL {self._owned + 1} OF {upgrade.stack}" if upgrade.stack > 1 else "ONE OF A KIND"
        canvas.text(level, (rect.centerx, rect.bottom - 28), 12, palette.good if self._owned else color, "center")


class UpgradeScene(MenuScene):
    still = True
    back_word = "pause"
    deaf_for = AFTER_FIGHT

    def __init__(self, app: "App", battle: "BattleScene") -> None:
        super().__init__(app)
        self._battle = battle
        self._player = min(battle.match.offers)
        self._build = battle.match.build_of(self._player)
        self._news = ""
        if run := battle.match.checkpoint:
            lives = "1 life" if run.lives == 1 else f"{run.lives} lives"
            self.subheading = f"Round {run.cleared} cleared   {run.record.score:,} points   {lives}"
            if run.cleared < len(app.content.rounds):
                self._news = f"Next: round {run.cleared + 1}, {app.content.rounds[run.cleared].title}"
        if battle.progress.unlocked:
            battle.progress.unlocked = False
            self._news = f"The {LOCKED_HULL} is unlocked for new runs!   {self._news}"
        self.heading = "Pick an upgrade" if len(battle.players) == 1 else f"Player {self._player} picks"
        cards = [
            UpgradeCard(upgrade, self._build.count(upgrade.name), partial(self._pick, upgrade))
            for upgrade in battle.match.offers[self._player]
        ]
        self.show(row(cards, 180, 400, 430, 40), cards[len(cards) // 2])

    def _pick(self, upgrade: UpgradeSpec) -> None:
        app, battle = self.app, self._battle
        battle.match.choose(self._player, upgrade.name)
        battle.progress.save_run()
        app.audio.cue("upgrade")
        if battle.match.offers:
            app.replace(UpgradeScene(app, battle))
        else:
            app.pop()
            battle.skip_to_next_round()

    def back(self) -> None:
        self._battle.interrupt()

    def hint(self) -> str:
        return self._news

    def draw_background(self) -> None:
        self._battle.draw_field()

    def draw_body(self) -> None:
        canvas = self.app.canvas
        canvas.text("YOUR BUILD", (800, 656), 13, canvas.palette.dim_text, "center")
        for x in (LEFT + 40, 900):
            canvas.line((x, 656), (x + 540, 656), fade(canvas.palette.wall, 0.35), 1.5)
        draw_build(canvas, self.app.content, self._build, FRect(LEFT, 686, RIGHT - LEFT, 80))
