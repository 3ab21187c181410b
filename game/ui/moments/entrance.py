"""The entrance of a boss or of a duel's rivals, which is made from the first snapshot of the fight."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.content.constants import DT, ticks
from game.sim.events import DuelStarted, RoundStarted
from game.storage.settings import Settings
from game.ui.audio.player import Cue
from game.ui.effects.particles import Ripple
from game.ui.field.units.unit import unit_color
from game.ui.gfx.canvas import VIEW_HEIGHT, VIEW_WIDTH, Canvas
from game.ui.gfx.color import WHITE, Color, Palette, fade, mix
from game.ui.hud.duel import shown_rivals
from game.ui.hud.emblems import draw_emblem, draw_slab, eased, quoted, tint_of
from game.ui.killcam.captions import draw_bars
from game.ui.killcam.footage import BOTTOM, TOP, Framing, zoom_for
from game.ui.killcam.projector import Projector
from game.ui.moments.arrivals import ARRIVALS, Arrival, Impact
from game.ui.moments.show import share
from game.ui.steps import Steps
from game.view.views import NO_POWER_UPS, Snapshot, UnitView

LANDED, DURATION = 2.0, 3.5  # Seconds.
BUILD_UP = 1.7  # The length of the sound that leads to the landing.
SPOT = (1060.0, (TOP + BOTTOM) / 2)  # Where in the view the newcomers come to rest. The names go to the left of it.
CARD_WIDTH, CARD_HEIGHT = 700, 190


class Newcomer(NamedTuple):
    """Somebody who makes an entrance, with the words of its card."""

    arrival: Arrival
    name: str
    billing: str  # Above the name.
    line: str  # Under the picture: how to beat a boss, or what a rival says.
    emblem: str = ""


def makes_entrance(first: Snapshot) -> bool:
    """Whether this snapshot opens a boss's round or a duel. A second try at a duel gets straight to the fight."""
    all_flying = first.status.duel and all(rival.core > 0 for rival in first.status.duel.rivals)
    return any(
        (isinstance(event, RoundStarted) and event.boss and first.boss)
        or (isinstance(event, DuelStarted) and event.attempt == 1 and all_flying)
        for event in first.events
    )


def _newcomers(first: Snapshot, palette: Palette) -> list[Newcomer]:
    def body(hull: int) -> list[UnitView]:
        """The hull and its parts, without the shield that they arrive behind."""
        units = [unit for unit in first.units if hull in (unit.id, unit.part and unit.part.holder)]
        return [replace(unit, power_ups=NO_POWER_UPS) for unit in units]

    if duel := first.status.duel:
        return [
            Newcomer(
                ARRIVALS[rival.arrival](body(rival.unit), tint_of(rival.tint, palette)),
                rival.call_sign,
                "VERSUS",
                quoted(rival.line),
                rival.emblem,
            )
            for rival in shown_rivals(duel)
        ]
    hull = first.boss
    assert hull and hull.boss
    arrival = ARRIVALS[hull.boss.arrival](body(hull.id), unit_color(hull, palette))
    return [Newcomer(arrival, hull.title, hull.boss.billing, hull.boss.hint)]


class Entrance:
    """Plays the newcomers' arrivals close up, and then their names. It ends on the picture that the fight starts from.

    The arrivals become a series of snapshots, so hulls, flames and trails are drawn as they are in any fight.
    """

    duration = DURATION
    cues: Sequence[tuple[float, Cue]] = ((LANDED - BUILD_UP, "entrance"), (LANDED, "entrance_slam"))

    def __init__(self, canvas: Canvas, settings: Settings, first: Snapshot) -> None:
        self._canvas, self._title = canvas, first.status.title
        self._calm = settings.reduced_flashing
        self._newcomers = _newcomers(first, canvas.palette)
        self._arrivals = arrivals = [newcomer.arrival for newcomer in self._newcomers]
        bare = replace(first, events=(), warnings=(), aims=(), lures=(), devices=(), markers=(), pickups=())
        frames = [replace(bare, tick=tick, units=self._pose(tick * DT / LANDED)) for tick in range(ticks(DURATION))]
        self._projector = Projector(canvas, settings, frames, _framing(arrivals))
        self.preparation = Steps(self._prepare())
        self._seconds = 0.0

    def update(self, seconds: float) -> None:
        before, self._seconds = self._seconds, self._seconds + seconds
        self._projector.play_to(self._seconds / DT)
        for arrival in self._arrivals:
            for impact in (*arrival.impacts(), Impact(1.0, arrival.center, 1.0)):
                if before < impact.t * LANDED <= self._seconds:
                    self._strike(impact, arrival)

    def draw(self) -> None:
        canvas, camera, t = self._canvas, self._projector.camera, self._seconds / LANDED
        style = replace(self._projector.stage.style, calm=self._calm)

        def light_the_floor() -> None:
            canvas.dim(0.5 - 0.3 * share(t, 1.0, 1.2))
            for arrival in self._arrivals:
                arrival.draw_under(camera, t, style)
            for newcomer in self._newcomers:
                if newcomer.emblem and t > 1:
                    self._draw_emblem(newcomer, eased(t - 1, 0.15))

        self._projector.draw(light_the_floor)
        for arrival in self._arrivals:
            arrival.draw_over(camera, t, style)
        draw_bars(canvas)
        canvas.text(self._title, (52, TOP / 2), 24, canvas.palette.text, "left", 640)
        for index, newcomer in enumerate(self._newcomers):
            self._draw_words(newcomer, index - (len(self._newcomers) - 1) / 2, self._seconds)

    def _prepare(self) -> Iterator[None]:
        """The emblems and the names first show at the landing, which must not stutter."""
        yield from self._projector.preparation
        for newcomer in self._newcomers:
            if newcomer.emblem:
                with self._canvas.unseen():
                    self._draw_emblem(newcomer, 1.0)
                yield
            with self._canvas.unseen():
                self._draw_words(newcomer, 0.5 * (len(self._newcomers) - 1), DURATION)
            yield

    def _draw_emblem(self, newcomer: Newcomer, stamped: float) -> None:
        arrival = newcomer.arrival
        radius = arrival.radius * (3.6 - 0.9 * stamped) / len(self._newcomers) ** 0.7
        draw_emblem(self._projector.camera, newcomer.emblem, arrival.center, radius, fade(arrival.color, 0.3))

    def _pose(self, t: float) -> tuple[UnitView, ...]:
        return tuple(unit for each in self._arrivals for unit in (each.pose(t) if t < 1 else each.units))

    def _strike(self, impact: Impact, arrival: Arrival) -> None:
        decor, (_, point, strength), color = self._projector.stage.decor, impact, arrival.color
        reach = (arrival.radius + 120) * 1.6 * strength
        decor.ring(point, reach * 0.2, reach, 0.5, mix(color, WHITE, 0.3))
        decor.sparks.burst(point, round(90 * strength**2) + 4, reach * 3.5, 0.4 + 0.5 * strength, color)
        decor.ripples.append(Ripple(*point, 0.4 + 0.6 * strength, reach=reach * 1.5, strength=34 * strength))
        decor.jolt(strength)

    def _draw_words(self, newcomer: Newcomer, row: float, seconds: float) -> None:
        """`row` is 0 for a lone newcomer, and -0.5 or 0.5 for one of a pair."""
        canvas, palette, color = self._canvas, self._canvas.palette, newcomer.arrival.color
        line_at = VIEW_WIDTH / 2, (BOTTOM + VIEW_HEIGHT) / 2 + 52 * row
        ink: Color = color if row else palette.text
        canvas.text(newcomer.line, line_at, 22 if row else 26, ink, "center", 1480, share(seconds, 0.5, 0.9))
        if not (arrived := eased(seconds - LANDED + 0.08, 0.3)):
            return
        drift = 14 * (seconds - LANDED)
        pen = canvas.moved((-70 - CARD_WIDTH * (1 - arrived) + drift, SPOT[1] + (CARD_HEIGHT + 24) * (row - 0.5)))
        draw_slab(pen, (-60, 0, CARD_WIDTH + 90, CARD_HEIGHT), color, palette, 1.0)
        left = 250 if newcomer.emblem else 120
        if newcomer.emblem:
            draw_emblem(pen, newcomer.emblem, (165, CARD_HEIGHT / 2), 60, color)
        room = CARD_WIDTH - left - 20
        pen.text(newcomer.billing.upper(), (left, 46), 18, palette.text, "left", room)
        pen.text(newcomer.name.upper(), (left, 112), 68, mix(color, WHITE, 0.15), "left", room)
        pen.line((left, 166), (left + room * eased(seconds - LANDED, 0.9) * 0.9 + 1, 166), fade(color, 0.8), 3)


def _framing(arrivals: Sequence[Arrival]) -> Framing:
    """Comes as close as it can with every newcomer in view."""
    x, y = (sum(each.center[axis] for each in arrivals) / len(arrivals) for axis in (0, 1))
    reach = max(math.dist(each.center, (x, y)) + each.radius for each in arrivals) + 20
    zoom = zoom_for(2 * reach, 2 * reach)
    return Framing((SPOT[0] - x * zoom, SPOT[1] - y * zoom), zoom)
