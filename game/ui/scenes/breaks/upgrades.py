"""Between rounds: each player picks one of three upgrades."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.content.specs import UpgradeSpec
from game.pilots.controller import Pick
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade, mix
from game.ui.navigation import Action, Move
from game.ui.scenes.breaks.halted import HaltedBattle
from game.ui.scenes.common.menu import AFTER_FIGHT, LEFT, RIGHT, MenuScene
from game.ui.scenes.common.services import Devices
from game.ui.widgets.cards import draw_build, draw_paragraph
from game.ui.widgets.emblems import draw_icon
from game.ui.widgets.items import Button
from game.ui.widgets.menu import row


class UpgradeCard(Button):
    def __init__(self, upgrade: UpgradeSpec, owned: int, action: Action) -> None:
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

    def __init__(self, devices: Devices, battle: HaltedBattle, pick: Pick, answer: Callable[[str], Move]) -> None:
        super().__init__(devices)
        self._battle = battle
        self._answer = answer
        self._build = battle.match.build_of(pick.player)
        self.heading = "Pick an upgrade" if len(battle.players) == 1 else f"Player {pick.player} picks"
        self._news = [f"The {hull} is unlocked for new runs!" for hull in battle.progress.take_unlocked()]
        if run := battle.match.checkpoint:
            lives = "1 life" if run.lives == 1 else f"{run.lives} lives"
            self.subheading = f"Round {run.cleared} cleared   {run.record.score:,} points   {lives}"
        cards = [
            UpgradeCard(battle.content.upgrades[name], self._build.count(name), partial(self._choose, name))
            for name in pick.options
        ]
        self.show(row(cards, 180, 400, 430, 40), cards[len(cards) // 2])

    def _choose(self, upgrade: str) -> Move:
        self.audio.cue("upgrade")
        return self._answer(upgrade)

    def back(self) -> Move | None:
        return self._battle.pause()

    def hint(self) -> str:
        return "   ".join(self._news)

    def draw_background(self) -> None:
        self._battle.draw_field()

    def draw_body(self) -> None:
        canvas = self.canvas
        canvas.text("YOUR BUILD", (800, 656), 13, canvas.palette.dim_text, "center")
        for x in (LEFT + 40, 900):
            canvas.line((x, 656), (x + 540, 656), fade(canvas.palette.wall, 0.35), 1.5)
        draw_build(canvas, self._battle.content, self._build, FRect(LEFT, 686, RIGHT - LEFT, 80))
