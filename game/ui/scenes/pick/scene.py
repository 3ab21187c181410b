"""Between rounds: each player takes one of the cards on offer, or rerolls them."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from game.pilots.controller import REROLL, Pick
from game.ui.input.bindings import Legend
from game.ui.navigation import Move, Open
from game.ui.scenes.breaks.halted import HaltedBattle
from game.ui.scenes.common.menu import AFTER_FIGHT, LEFT, RIGHT, MenuScene
from game.ui.scenes.common.services import Devices
from game.ui.scenes.pick.card import CardFace
from game.ui.scenes.pick.offer import Offer
from game.ui.scenes.pick.prospects import draw_prospects
from game.ui.scenes.pick.triumph import TriumphScene
from game.ui.widgets.builds.fitted import FittedHull
from game.ui.widgets.builds.marks import draw_build_strip
from game.ui.widgets.items import Button

CARDS = FRect(LEFT, 176, 1030, 540)
SIDE = FRect(CARDS.right + 24, CARDS.y, RIGHT - CARDS.right - 24, CARDS.h)
CARD_WIDTH, GAP = 330, 20
MOST_KEYWORDS = 3
AFTER_REROLL = 0.2  # Long enough that a double press takes no card unseen.


class CardScene(MenuScene):
    back_word = "pause"
    deaf_for = AFTER_FIGHT
    hint_y = 144

    def __init__(self, devices: Devices, battle: HaltedBattle, pick: Pick, answer: Callable[[str], Move]) -> None:
        super().__init__(devices)
        content, match = battle.content, battle.match
        entrant, run = match.entrants[pick.seat], match.checkpoint
        self._battle, self._pick, self._answer = battle, pick, answer
        self._build = build = list(entrant.cards)
        self.heading = "Pick a card" if len(battle.players) == 1 else f"Player {pick.player} picks"
        self._reason = pick.reason
        cleared, left = (run.cleared, run.lives) if run else (match.round, match.mode.status().lives)
        lives = "1 life" if left == 1 else f"{left} lives"
        self.subheading = f"{match.info.stage.capitalize()} {cleared} cleared   {match.score:,} points   {lives}"
        self._no_reroll = "No other cards to reroll for" if entrant.rerolls else "No rerolls left"
        if any(prize.rerolled for prize in entrant.prizes):
            self.deaf_for = AFTER_REROLL
        self._hull = FittedHull(content, entrant.hull, build, pick.player)
        self._hulls = {name: FittedHull(content, entrant.hull, [*build, name], pick.player) for name in pick.options}
        offers = [Offer(content, entrant.hull, build, name, (run or match.setup).locked) for name in pick.options]
        self._cards = [CardFace(offer, partial(self._take, offer)) for offer in offers]
        for index, card in enumerate(self._cards):
            card.rect = FRect(0, CARDS.y, CARD_WIDTH, CARDS.h)
            card.rect.centerx = CARDS.centerx + (index - (len(offers) - 1) / 2) * (CARD_WIDTH + GAP)
        reroll = Button(f"Reroll ({pick.rerolls})", self._reroll)
        reroll.rect = FRect(SIDE.x, SIDE.bottom + 20, SIDE.w, 54)
        self.show([*self._cards, reroll] if pick.rerolls else self._cards, self._cards[len(offers) // 2])

    def _take(self, offer: Offer) -> Move:
        self.audio.cue("capstone" if offer.triumphs else "upgrade")
        onward = self._answer(offer.card.name)
        if offer.triumphs:
            return Open(TriumphScene(self.devices, self._battle, offer.triumphs, self._hulls[offer.card.name], onward))
        return onward

    def _reroll(self) -> Move | None:
        self.audio.cue("reroll" if self._pick.rerolls else "denied")
        return self._answer(REROLL) if self._pick.rerolls else None

    def handle(self, event: pygame.Event) -> Move | None:
        by_key = event.type == pygame.KEYDOWN and event.key == pygame.K_r
        by_pad = event.type == pygame.CONTROLLERBUTTONDOWN and event.pad_button == pygame.CONTROLLER_BUTTON_Y
        return self._reroll() if (by_key or by_pad) and self.age >= self.deaf_for else super().handle(event)

    def back(self) -> Move | None:
        return self._battle.pause()

    def hint(self) -> str:
        return self._reason

    def keys(self) -> Legend:
        reroll = {"reroll": ("Y" if self.devices.on_pad else "R",)} if self._pick.rerolls else {}
        return {**super().keys(), **reroll}

    def update(self, seconds: float) -> None:
        super().update(seconds)
        for card in self._cards:
            card.seconds = self.age

    def draw_background(self) -> None:
        self._battle.draw_field()

    def draw_body(self) -> None:
        if self.age < self.deaf_for:
            return
        canvas, content, focus = self.canvas, self._battle.content, self.menu.focus
        offer = focus.offer if isinstance(focus, CardFace) else None
        draw_prospects(canvas, content, offer, self._hulls[offer.card.name] if offer else self._hull, SIDE, self.age)
        if not self._pick.rerolls:
            canvas.text(
                self._no_reroll, (SIDE.centerx, SIDE.bottom + 47), 13, canvas.palette.dim_text, "center", SIDE.w
            )
        for index, keyword in enumerate(offer.keywords[:MOST_KEYWORDS] if offer else ()):
            y = CARDS.bottom + 28 + index * 25
            canvas.text(keyword.title.upper(), (LEFT, y), 13, canvas.palette.accent, "left", 120)
            canvas.text(keyword.meaning, (LEFT + 130, y), 13, canvas.palette.text, "left", CARDS.w - 130)
        if self._build:
            canvas.text("YOUR BUILD", (LEFT, 830), 13, canvas.palette.dim_text, "left", 120)
            partners = [card.name for card in offer.partners] if offer else []
            draw_build_strip(canvas, content, self._build, FRect(LEFT + 130, 812, RIGHT - LEFT - 130, 36), partners)
