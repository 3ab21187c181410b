"""The turn as a bar: how far it has got, and when the hits fall."""

from collections.abc import Sequence

from pygame import FRect

from game.content.constants import DT
from game.pilots.turns.flying import TURN_TICKS
from game.sim.events import Destroyed, Struck
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.gfx.paths import regular_polygon
from game.view.views import Snapshot

TIMELINE = FRect(500, 54, 330, 0)


def tick_at(x: float) -> float:
    return (x - TIMELINE.x) / TIMELINE.w * TURN_TICKS


def draw_timeline(canvas: Canvas, frames: Sequence[Snapshot], tick: float, caption: str) -> None:
    """Draws the bar. Hits on red stand above it and hits on blue hang below it, and fatal ones are longer."""
    palette, y = canvas.palette, TIMELINE.y
    canvas.text(caption, (TIMELINE.x, 22), 13, palette.text, "left", TIMELINE.w - 70)
    canvas.text(f"{min(tick, TURN_TICKS) * DT:.2f} s", (TIMELINE.right, 22), 12, palette.dim_text, "right")
    canvas.line(TIMELINE.topleft, TIMELINE.topright, fade(palette.wall, 0.7), 2)
    for index, frame in enumerate(frames[: TURN_TICKS + 1]):
        for event in frame.events:
            if isinstance(event, Struck | Destroyed):
                length = (17 if isinstance(event, Destroyed) else 8) * (-1 if event.team == "red" else 1)
                canvas.line((_x_of(index), y), (_x_of(index), y + length), palette.team(event.team), 2)
    canvas.line(TIMELINE.topleft, (_x_of(tick), y), palette.accent, 3)
    canvas.polygon(regular_polygon((_x_of(tick), y), 8, 4), palette.accent)


def _x_of(tick: float) -> float:
    return TIMELINE.x + TIMELINE.w * min(tick / TURN_TICKS, 1.0)
