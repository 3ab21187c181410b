"""The bracket screen: who is left, how their builds have grown, and the way to the title.

The two halves of the draw come in from the left and the right, and meet under the crown. When a stage has just been
fought, its losers are struck out and its winners slide on to their next places.
"""

import math
from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.collision.shapes import Point
from game.modes.rivals.bracket import spec_of, stage_title
from game.modes.standings import FINAL, PLACES, PLAYERS_PLACE, Bout
from game.sim.vectors import between
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import Color, fade, mix
from game.ui.gfx.icons import draw_icon
from game.ui.gfx.paths import chamfered
from game.ui.hud.emblems import draw_emblem, eased, tint_of
from game.ui.navigation import Action, Move, Open
from game.ui.scenes.breaks.commentary import call_signs, commentary
from game.ui.scenes.breaks.context import BattleContext, Interlude
from game.ui.scenes.breaks.scouting import ScoutingScene
from game.ui.scenes.common.menu import LEFT, RIGHT
from game.ui.widgets.builds.marks import draw_build_tally
from game.ui.widgets.items import Button, draw_panel
from game.ui.widgets.rivals import score_against

SLOT_SIZE, COLUMN_STEP = (244, 80), 279
ROWS = ((216, 312, 444, 540), (264, 492), (330, 426))  # The middles of a column's slots, for each stage.
CROWN = (800, 222)
NEWS = FRect(LEFT, 604, RIGHT - LEFT, 132)
# Seconds after the screen opens. Nothing waits for these.
STRIKE_AT, ADVANCE_AT, GROW_AT, MOVE_SECONDS = 0.3, 0.55, 1.0, 0.45


def slot_rect(stage: int, place: int) -> FRect:
    """Returns where the holder of a place in the draw stands, if it reaches this stage."""
    half, row = divmod(place, PLACES // 2)
    rect = FRect((0, 0), SLOT_SIZE)
    rect.center = (
        800 + (FINAL - stage) * COLUMN_STEP * (2 * half - 1),
        ROWS[stage][half if stage == FINAL else row >> stage],
    )
    return rect


class Slot(Button):
    """One side of a bout. The screen paints it, so that it shows at once, and as a button it draws only the focus."""

    def __init__(self, stage: int, bout: Bout, side: int, label: str, action: Action) -> None:
        super().__init__(label, action)
        self.stage, self.bout = stage, bout
        self.place, self.rival = bout.places[side], bout.sides[side]
        self.rect = slot_rect(stage, self.place)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        if self.lit > 0.1:
            around = chamfered((rect.x - 4, rect.y - 4, rect.w + 8, rect.h + 8), 14)
            canvas.lines(around, fade(canvas.palette.text, self.lit), 2, closed=True)


class BracketScene(Interlude):
    """Shows the bracket as it stands. Selecting a rival scouts it."""

    def __init__(self, battle: BattleContext, then: Action | None = None) -> None:
        super().__init__(battle, then)
        content, bracket, outcome = self.content, self.facts.bracket, self.session.outcome
        assert bracket, "only a Tournament has a bracket"
        self._fought = sum(bouts[0].winner is not None for bouts in bracket.stages)
        self._knocked_out = outcome is not None and outcome.winner != "blue" and self._fought <= FINAL
        self._head_start = 0.0 if then else GROW_AT + MOVE_SECONDS  # The results are news only the first time.
        self.heading = "The bracket" if self._fought or not then else "The draw"
        run = outcome.run if outcome else self.facts.run
        self.crowned = run is not None and run.cleared >= len(content.rounds)  # The last boss comes after the final.
        self.remarks = commentary(content, bracket, self.crowned, outcome)
        if outcome:
            self.subheading = outcome.verdict.capitalize()
        elif (plan := bracket.next_duel) and (plan.stage <= FINAL or self.facts.round >= len(content.rounds)):
            self.subheading = f"{plan.title} against {call_signs(content, plan)}, after round {plan.before_round - 1}"
        if then:
            self.audio.cue("unlock" if self._fought else "route")
        self.slots = [
            self._slot(stage, bout, side)
            for stage, bouts in enumerate(bracket.stages)
            for bout in bouts
            for side in (0, 1)
        ]
        self.show([*(slot for slot in self.slots if slot.rival), self.onward], self.onward)

    def _slot(self, stage: int, bout: Bout, side: int) -> Slot:
        if (rival := bout.sides[side]) is None:
            return Slot(stage, bout, side, "You", self.back)
        spec = spec_of(self.content, rival)
        slot = Slot(stage, bout, side, spec.title, partial(self._scout, stage, bout, side))
        slot.hint = spec.scouting
        return slot

    def _scout(self, stage: int, bout: Bout, side: int) -> Move:
        """The players' next rival is shown with its partner, if it has one."""
        rival, plan = bout.sides[side], self.facts.bracket and self.facts.bracket.next_duel
        assert rival
        return Open(ScoutingScene(self.battle, plan.rivals if plan and plan.rivals[0] == rival else [rival], stage))

    def _progress(self, start: float) -> float:
        return eased(self.age + self._head_start - start, MOVE_SECONDS)

    def draw_body(self) -> None:
        self._draw_frame()
        for slot in self.slots:
            self._draw_way_on(slot)
        for slot in self.slots:
            self._draw_slot(slot)
        self._draw_crown()
        self._draw_news()

    def _draw_frame(self) -> None:
        """Draws the empty bracket. The players' way to the final is in their colour."""
        canvas, palette = self.canvas, self.canvas.palette
        for stage in range(FINAL + 1):
            for x in {slot_rect(stage, 0).centerx, slot_rect(stage, PLACES - 1).centerx}:
                canvas.text(stage_title(stage).upper(), (x, 152), 13, palette.dim_text, "center")
            for place in range(0, PLACES, 2**stage):
                rect = slot_rect(stage, place)
                if stage < FINAL:
                    color = fade(palette.blue, 0.6) if place == PLAYERS_PLACE else fade(palette.wall, 0.35)
                    canvas.lines(_way_on(stage, place), color, 1.5)
                canvas.lines(chamfered((rect.x, rect.y, rect.w, rect.h), 12), fade(palette.wall, 0.3), 1.2, closed=True)
                if stage > self._fought:
                    canvas.text("?", rect.center, 20, fade(palette.wall, 0.5), "center")

    def _draw_way_on(self, slot: Slot) -> None:
        """Lights the line along which a winner went on."""
        if slot.stage < FINAL and slot.bout.winner == slot.place:
            lit = self._progress(STRIKE_AT) if slot.stage == self._fought - 1 else 1.0
            self.canvas.lines(_way_on(slot.stage, slot.place), fade(self._color(slot), 0.3 + 0.7 * lit), 3)

    def _color(self, slot: Slot) -> Color:
        palette = self.canvas.palette
        return tint_of(spec_of(self.content, slot.rival).tint, palette) if slot.rival else palette.blue

    def _draw_slot(self, slot: Slot) -> None:
        canvas, rect = self.canvas, slot.rect.copy()
        decided = slot.bout.winner is not None and (slot.stage < self._fought - 1 or self._progress(STRIKE_AT) > 0)
        out = slot.bout.winner != slot.place if decided else self._knocked_out and not slot.rival
        grown = 1.0
        if slot.stage == self._fought == 0:  # At the draw, the entrants slide in one after another.
            if not (arrived := self._progress(slot.place * 0.07)):
                return
            rect.x += 90 * (1 - arrived) * (-1 if slot.place < PLACES / 2 else 1)
        elif slot.stage == self._fought:
            if not (arrived := self._progress(ADVANCE_AT)):
                return
            rect.center = between(slot_rect(slot.stage - 1, slot.place).center, rect.center, arrived)
            grown = self._progress(GROW_AT)
        color, next_up = self._color(slot), slot.bout.winner is None and PLAYERS_PLACE in slot.bout.places
        if next_up and not self._knocked_out:
            canvas.glow(rect.center, 150, fade(color, 0.16 + 0.05 * math.sin(self.age * 3)))
        draw_panel(canvas, rect, fade(color, 0.3 if out else 1.0 if next_up else 0.7), 0.12 if next_up else 0.06)
        emblem = spec_of(self.content, slot.rival).emblem if slot.rival else "life"
        draw_emblem(canvas, emblem, (rect.x + 38, rect.centery), 26, color, out)
        x, room, ink = rect.x + 74, rect.w - 86, 0.5 if out else 1.0
        canvas.text(slot.label.upper(), (x, rect.y + 20), 16, fade(color, ink), "left", room)
        caption, tone = self._caption(slot, decided)
        canvas.text(caption, (x, rect.y + 43), 11, fade(tone, ink), "left", room)
        draw_build_tally(canvas, self.content, self._build(slot, grown), FRect(x, rect.y + 57, room, 12), ink)

    def _build(self, slot: Slot, grown: float) -> Sequence[str]:
        """Returns a slot's cards, with this share of those that a rival has gained since the stage before."""
        if not slot.rival:  # Only the players' present build is known, so it stands in their latest slot.
            return self.facts.entrants[0].cards if slot.stage == self.slots[-1].stage else ()
        earlier = (each.rival for each in self.slots if (each.stage, each.place) == (slot.stage - 1, slot.place))
        had = len(before.cards) if (before := next(earlier, None)) else 0
        return slot.rival.cards[: had + round((len(slot.rival.cards) - had) * grown)]

    def _caption(self, slot: Slot, decided: bool) -> tuple[str, Color]:
        """Returns the most telling thing that there is to say under a name."""
        palette, rival, units = self.canvas.palette, slot.rival, self.content.units
        if not rival:
            hulls = " + ".join(units[each.hull].title for each in self.facts.entrants[:2])
            return hulls, palette.text
        if decided and slot.bout.upset and slot.bout.winner == slot.place:
            return "UPSET WIN", palette.accent
        if rival.grudge:
            settled = any(each.place == slot.place and each.bout.winner == PLAYERS_PLACE for each in self.slots)
            return ("GRUDGE SETTLED", palette.good) if settled else ("HOLDS A GRUDGE", palette.danger)
        if rival.holder:
            return "FORMER CHAMPION" if self.crowned else "TITLE HOLDER", palette.gold
        profile = self.battle.services.store.profile
        met = rival.rival in profile.rivals_met
        return score_against(profile, rival.rival) if met else units[rival.hull].title, palette.dim_text

    def _draw_crown(self) -> None:
        canvas, palette = self.canvas, self.canvas.palette
        won = self._progress(ADVANCE_AT) if self.crowned else 0.0
        canvas.glow(CROWN, 90 + 60 * won, fade(palette.gold, 0.14 + 0.3 * won))
        color = mix(fade(palette.gold, 0.7), palette.gold, won)
        draw_icon(canvas, self.content.duels.champion.emblem, CROWN, 64 + 16 * round(won), color)
        if won:
            canvas.line((800, CROWN[1] + 46), slot_rect(FINAL, PLAYERS_PLACE).midtop, fade(palette.blue, won), 3)

    def _draw_news(self) -> None:
        canvas, step = self.canvas, min(30.0, (NEWS.h - 12) / len(self.remarks))
        draw_panel(canvas, NEWS, fade(canvas.palette.wall, 0.5))
        for index, (text, tone) in enumerate(self.remarks):
            at = NEWS.centerx, NEWS.centery + (index - (len(self.remarks) - 1) / 2) * step
            color, alpha = getattr(canvas.palette, tone), self._progress(0.1 * index)
            canvas.text(text, at, min(15.0, step * 0.6), color, "center", NEWS.w - 48, alpha)


def _way_on(stage: int, place: int) -> list[Point]:
    """Returns the line from a slot to the one that its winner goes on to."""
    here, there = slot_rect(stage, place), slot_rect(stage + 1, place)
    start, end = (here.midright, there.midleft) if here.x < there.x else (here.midleft, there.midright)
    x = (start[0] + end[0]) / 2
    return [start, (x, start[1]), (x, end[1]), end]
