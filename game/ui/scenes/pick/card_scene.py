"""The pick of a card between rounds: each player takes one of those on offer, or rerolls them."""

from functools import partial

import pygame
from pygame import FRect

from game.content.constants import REROLL
from game.content.specs import CardBase, Content
from game.pilots.controller import Answer, Pick
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.gfx.icons import draw_icon
from game.ui.hud.emblems import draw_emblem, quoted, tint_of
from game.ui.input.bindings import Legend
from game.ui.input.pads import button_pressed
from game.ui.navigation import Action, Close, Move, Open
from game.ui.scenes.breaks.context import BattleContext
from game.ui.scenes.breaks.scouting import NextRivalStrip, ScoutingScene
from game.ui.scenes.common.menu import AFTER_FIGHT, LEFT, RIGHT
from game.ui.scenes.pick.base import PickScene
from game.ui.scenes.pick.card_face import CardFace, Offer
from game.ui.scenes.pick.triumph import TriumphScene
from game.ui.widgets.builds.fitted import FittedHull
from game.ui.widgets.builds.marks import color_of, draw_build_strip, icon_of
from game.ui.widgets.items import Button, Item, draw_panel
from game.ui.widgets.text import draw_paragraph

CARDS = FRect(LEFT, 176, 1030, 540)
SIDE = FRect(CARDS.right + 24, CARDS.y, RIGHT - CARDS.right - 24, CARDS.h)
CARD_WIDTH, GAP = 330, 20
MOST_KEYWORDS = 3
MOST_KEYWORDS_AT_FIRST = 6  # The first pick has no build to show under them.
AFTER_REROLL = 0.2  # Long enough that a double press takes no card unseen.

PROSPECT_HEIGHT = 146


class CardScene(PickScene):
    """Answers a pick of cards, with a card or with a reroll."""

    deaf_for = AFTER_FIGHT
    doing = "cards"
    hint_y = 144

    def __init__(self, battle: BattleContext, pick: Pick, next_pick: Action) -> None:
        super().__init__(battle, pick, next_pick)
        content, facts, session = self.content, self.facts, self.session
        entrant, run = facts.entrants[pick.seat], facts.run
        self._build = build = list(entrant.cards)
        self.heading = "Pick a card" if len(battle.players) == 1 else f"Player {pick.player} picks"
        cleared, left = (run.cleared, run.lives) if run else (facts.round, session.snapshot().status.lives)
        lives = "1 life" if left == 1 else f"{left} lives"
        self.subheading = f"{session.info.round_word.capitalize()} {cleared} cleared   {facts.score:,} points   {lives}"
        if not cleared:
            self.subheading = f"Start your {content.units[entrant.hull].title}'s build   {lives}"
        status = session.snapshot().status
        self._loser = status.duel.rivals[pick.seat] if status.duel else None  # Only a duel that is won leads to a pick.
        if self._loser:
            self.heading = "Take a card" if len(battle.players) == 1 else self.heading
            self.subheading = f"{status.title.capitalize()} won   {facts.score:,} points   {lives}"
        self._rerolled = False
        self._no_reroll = "No other cards to reroll for" if entrant.rerolls else "No rerolls left"
        if any(prize.rerolled for prize in entrant.prizes):
            self.deaf_for = AFTER_REROLL
        self._hull = FittedHull(content, entrant.hull, build, pick.player)
        self._hulls = {name: FittedHull(content, entrant.hull, [*build, name], pick.player) for name in pick.options}
        offers = [Offer(content, entrant.hull, build, name, (run or session.setup).locked) for name in pick.options]
        self._cards = [CardFace(offer, partial(self._take, offer)) for offer in offers]
        for index, card in enumerate(self._cards):
            card.rect = FRect(0, CARDS.y, CARD_WIDTH, CARDS.h)
            card.rect.centerx = CARDS.centerx + (index - (len(offers) - 1) / 2) * (CARD_WIDTH + GAP)
        reroll = Button(f"Reroll ({pick.rerolls})", self._reroll)
        reroll.rect = FRect(SIDE.x, SIDE.bottom + 20, SIDE.w, 54)
        items: list[Item] = [*self._cards, reroll] if pick.rerolls else [*self._cards]
        if facts.duel:
            items.append(NextRivalStrip(content, facts.duel, self._scout))
        self.show(items, self._cards[len(offers) // 2])

    def _scout(self) -> Move | None:
        plan = self.facts.duel
        return Open(ScoutingScene(self.battle, plan.rivals, plan.stage)) if plan else None

    def _take(self, offer: Offer) -> Move:
        self.audio.cue("capstone" if offer.triumphs else "upgrade")
        onward = self.answer(offer.card.name)
        if offer.triumphs:
            return Open(TriumphScene(self.battle, offer.triumphs, self._hulls[offer.card.name], onward))
        return onward

    def _reroll(self) -> Move | None:
        self.audio.cue("reroll" if self.pick.rerolls else "denied")
        if not self.pick.rerolls:
            return None
        self.session.send(self.pick.player, Answer(REROLL))
        self._rerolled = True
        return self._new_cards()

    def _new_cards(self) -> Move | None:
        """A guest's new cards take a round trip to come, and the old ones stay up until then."""
        return Close(then=self._next_pick()) if self._rerolled and self.session.picks else None

    def handle(self, event: pygame.Event) -> Move | None:
        by_key = event.type == pygame.KEYDOWN and event.key == pygame.K_r
        by_pad = event.type == pygame.CONTROLLERBUTTONDOWN and event.pad_button == pygame.CONTROLLER_BUTTON_Y
        if self.age < self.deaf_for or self._rerolled:
            return None
        by_tab = event.type == pygame.KEYDOWN and event.scancode == pygame.KSCAN_TAB
        if by_tab or button_pressed(event) == pygame.CONTROLLER_BUTTON_X:
            return self._scout()
        return self._reroll() if by_key or by_pad else super().handle(event)

    def hint(self) -> str:
        return self.pick.reason

    def keys(self) -> Legend:
        reroll = {"reroll": ("Y" if self.hardware.on_pad else "R",)} if self.pick.rerolls else {}
        scout = {"scout": ("X" if self.hardware.on_pad else "TAB",)} if self.facts.duel else {}
        return {**super().keys(), **reroll, **scout}

    def update(self, seconds: float) -> Move | None:
        super().update(seconds)
        for card in self._cards:
            card.seconds = self.age
        return self._new_cards()

    def draw_with_menu(self) -> None:
        canvas, content, focus = self.canvas, self.content, self.menu.focus
        offer = focus.offer if isinstance(focus, CardFace) else None
        draw_prospects(canvas, content, offer, self._hulls[offer.card.name] if offer else self._hull, SIDE, self.age)
        if loser := self._loser:
            color = tint_of(loser.tint, canvas.palette)
            draw_emblem(canvas, loser.emblem, (RIGHT - 22, 46), 20, color, out=True)
            canvas.text(quoted(loser.line), (RIGHT - 58, 46), 15, color, "right", 640)
        if not self.pick.rerolls:
            canvas.text(
                self._no_reroll, (SIDE.centerx, SIDE.bottom + 47), 13, canvas.palette.dim_text, "center", SIDE.w
            )
        most, step = (MOST_KEYWORDS, 25) if self._build else (MOST_KEYWORDS_AT_FIRST, 22)
        for index, keyword in enumerate(offer.keywords[:most] if offer else ()):
            y = CARDS.bottom + 3 + (index + 1) * step
            canvas.text(keyword.title.upper(), (LEFT, y), 13, canvas.palette.accent, "left", 120)
            canvas.text(keyword.meaning, (LEFT + 130, y), 13, canvas.palette.text, "left", CARDS.w - 130)
        if self._build:
            canvas.text("YOUR BUILD", (LEFT, 830), 13, canvas.palette.dim_text, "left", 120)
            partners = [card.name for card in offer.partners] if offer else []
            draw_build_strip(canvas, content, self._build, FRect(LEFT + 130, 812, RIGHT - LEFT - 130, 36), partners)


def draw_prospects(
    canvas: Canvas, content: Content, offer: Offer | None, hull: FittedHull, rect: FRect, seconds: float
) -> None:
    """Draws the side panel: the hull with the focused card fitted, and the set and capstone that the card leads to."""
    palette, prospects = canvas.palette, _prospects(content, offer) if offer else []
    draw_panel(canvas, rect, fade(palette.wall, 0.5))
    top = rect.bottom - 10 - len(prospects) * PROSPECT_HEIGHT
    hull.draw(canvas, (rect.centerx, (rect.y + top) / 2), min(rect.w, top - rect.y) / 2 - 10, seconds)
    for index, (card, caption, reached) in enumerate(prospects):
        x, y, width = rect.x + 20, top + index * PROSPECT_HEIGHT, rect.w - 40
        color = color_of(card, palette)
        canvas.line((x, y), (x + width, y), fade(palette.wall, 0.3), 1.2)
        draw_icon(canvas, icon_of(card), (x + 16, y + 30), 28, color)
        canvas.text(caption, (x + 44, y + 18), 11, palette.gold if reached else palette.dim_text, "left", width - 44)
        canvas.text(card.title.upper(), (x + 44, y + 40), 14, color, "left", width - 44)
        draw_paragraph(canvas, card.blurb, (x, y + 66), width, 12, fade(palette.text, 0.85), 4)


def _prospects(content: Content, offer: Offer) -> list[tuple[CardBase, str, bool]]:
    """Returns each set bonus or capstone ahead, with its caption and whether this card is enough to reach it."""
    prospects: list[tuple[CardBase, str, bool]] = []
    if offer.completes:
        prospects.append((offer.completes, "Set bonus, yours at once", True))
    elif offer.set and (coming := offer.set.coming):
        prospects.append((coming, f"Set bonus at {coming.cards} {offer.set.family.title} cards", False))
    if offer.capstone:
        missing = ", ".join(content.cards[name].title for name in offer.capstone.missing)
        caption = f"Capstone, with {missing}" if missing else "Capstone, can then be offered"
        prospects.append((offer.capstone.capstone, caption, not missing))
    return prospects
