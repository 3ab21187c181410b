"""What a duel paints on the field: a light on a rival who starts or turns, and a card at the finish.

It reads only snapshots, so a replay shows the same names and lines even without the mod that they came from.
"""

import math
from collections.abc import Sequence

from game.sim.events import DuelEnded, DuelStarted, DuelTurned
from game.ui.gfx.canvas import FIELD_CORNER, VIEW_WIDTH, Canvas
from game.ui.gfx.color import Palette, fade
from game.ui.gfx.pen import Pen
from game.ui.hud.emblems import draw_emblem, draw_slab, eased, quoted, tint_of
from game.view.views import DuelView, RivalView, Snapshot

MIDDLE = VIEW_WIDTH / 2
MOST_SHOWN = 2  # There is room for a pair. Only the command line can start a larger duel.
CARD_TOP, CARD_HEIGHT, CARD_WIDTH = 174, 140, 720
PAIR_ZOOM = 0.74  # Two cards are drawn smaller, to stay clear of where player 2 starts.
SLIDE_SECONDS = 0.35
SPOTLIGHT_SECONDS = 1.5


def shown_rivals(duel: DuelView) -> Sequence[RivalView]:
    """Returns the rivals that there is room for. In a larger duel, the fallen make way."""
    if len(duel.rivals) <= MOST_SHOWN:
        return duel.rivals
    return sorted(duel.rivals, key=lambda rival: rival.core <= 0)[:MOST_SHOWN]


class DuelCaptions:
    """Shows a large card for each rival at the end of a duel."""

    def __init__(self) -> None:
        self._card_age = math.inf
        self._spotlight_age = math.inf
        self._spotlit: set[int] = set()

    def feed(self, snapshot: Snapshot) -> None:
        if not (duel := snapshot.status.duel):
            return
        for event in snapshot.events:
            match event:
                case DuelStarted():
                    self._spotlight_age = 0.0
                    self._spotlit = {rival.unit for rival in duel.rivals}
                case DuelTurned():
                    self._spotlight_age, self._spotlit = 0.0, {event.unit}
                case DuelEnded():
                    self._card_age = 0.0

    def update(self, seconds: float) -> None:
        self._card_age += seconds
        self._spotlight_age += seconds

    def draw(self, canvas: Canvas, snapshot: Snapshot, palette: Palette) -> None:
        if not (duel := snapshot.status.duel):
            return
        self._draw_spotlights(canvas.moved(FIELD_CORNER), snapshot, duel, palette)
        if duel.phase in ("won", "lost"):
            self._draw_cards(canvas, duel, palette)

    def _draw_spotlights(self, pen: Pen, snapshot: Snapshot, duel: DuelView, palette: Palette) -> None:
        """Lights the floor under a rival who has just entered or turned, so that the eye finds it."""
        if (left := 1 - self._spotlight_age / SPOTLIGHT_SECONDS) <= 0:
            return
        tints = {rival.unit: rival.tint for rival in duel.rivals if rival.unit in self._spotlit}
        for unit in snapshot.units:
            if unit.id in tints:
                pen.glow((unit.x, unit.y), 190, fade(tint_of(tints[unit.id], palette), 0.5 * min(1.0, 2 * left)))

    def _draw_cards(self, canvas: Canvas, duel: DuelView, palette: Palette) -> None:
        rivals, alpha = shown_rivals(duel), eased(self._card_age, SLIDE_SECONDS)
        zoom, billing = 1.0 if len(rivals) == 1 else PAIR_ZOOM, "KNOCKED OUT" if duel.phase == "won" else "THE WINNER"
        for index, rival in enumerate(rivals):
            left = MIDDLE + (index - len(rivals) / 2) * CARD_WIDTH * zoom + 160 * (1 - alpha)
            pen, color, room = canvas.moved((left, CARD_TOP), zoom), tint_of(rival.tint, palette), CARD_WIDTH - 224
            draw_slab(pen, (0, 0, CARD_WIDTH, CARD_HEIGHT), color, palette, alpha)
            draw_emblem(pen, rival.emblem, (104, CARD_HEIGHT / 2), 52, fade(color, alpha), out=duel.phase == "won")
            pen.text(billing, (184, 23), 14, palette.text, "left", room, alpha)
            pen.text(rival.call_sign.upper(), (184, 65), 42, color, "left", room, alpha)
            pen.text(quoted(rival.line), (184, 114), 17, palette.text, "left", room, alpha)
