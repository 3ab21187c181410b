"""A match as its players see it: the field, the HUD, the banners and the F3 overlay."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from game.sim.events import Announced, RoundStarted, Struck
from game.sim.vectors import ahead, bearing
from game.storage.settings import Settings
from game.ui.field.walls import wall_corners
from game.ui.gfx.canvas import FIELD_CORNER, Canvas
from game.ui.gfx.color import WHITE, fade
from game.ui.gfx.paths import box_corners
from game.ui.gfx.pen import Pen
from game.ui.hud.band import Hud
from game.ui.hud.banners import Banners, draw_prompt
from game.ui.hud.duel import DuelCaptions
from game.ui.stage import Stage
from game.view.views import Snapshot

CUT = (RoundStarted(0, ""),)  # A stage carries nothing over this event: no spark, no trail, and no blending.


def unpiloted(frame: Snapshot) -> Snapshot:
    """Strips a snapshot of Tactics of what only someone who flies by hand needs: rings, name tags and aim lines.

    The wedges that a beam may sweep go too. They would bury the preview, which shows what the beam does sweep.
    """
    units = tuple(replace(unit, player=0) for unit in frame.units)
    warnings = tuple(replace(each, wedges=()) for each in frame.warnings if each.kind != "armed")
    return replace(frame, units=units, aims=(), warnings=warnings)


class BattleView:
    """Draws the snapshots that it is fed. A battle `in_turns` has no HUD, because the planner's panel is there."""

    def __init__(self, canvas: Canvas, settings: Settings, in_turns: bool = False) -> None:
        self._canvas = canvas
        self._in_turns = in_turns
        self._stage = Stage(canvas, settings)
        self._hud = Hud()
        self._banners = Banners()
        self._duel = DuelCaptions()

    def forget(self) -> None:
        """Drops all effects and banners. Call it when the next snapshot does not follow the last one."""
        self._stage = self._stage.cleared()
        self._hud, self._banners, self._duel = Hud(), Banners(), DuelCaptions()

    def feed(self, snapshot: Snapshot) -> None:
        """Takes the next snapshot. Call it once for each tick, in order."""
        if self._in_turns:
            self._stage.feed(unpiloted(snapshot))
            if news := tuple(event for event in snapshot.events if isinstance(event, Announced)):
                self._banners.feed(replace(snapshot, events=news))
        else:
            self._stage.feed(snapshot)
            self._hud.feed(snapshot)
            self._banners.feed(snapshot)
            self._duel.feed(snapshot)

    def cut_to(self, snapshot: Snapshot) -> None:
        """Jumps to any moment of a turn, and shows none of its events."""
        self._stage.feed(replace(unpiloted(snapshot), events=CUT))

    def update(self, seconds: float) -> None:
        """Ages the effects by so many seconds of game time."""
        self._stage.update(seconds)
        self._banners.update(seconds)
        self._duel.update(seconds)

    def name_laser_keys(self, keys: Mapping[int, str]) -> None:
        """Sets the name of each player's laser key, which shows beside a hull whose laser is ready."""
        self._stage.laser_keys = keys

    def draw(
        self,
        alpha: float,
        hud: bool = True,
        prompt: str = "",
        under_units: Callable[[], None] | None = None,
        above_keys: bool = False,
    ) -> None:
        """Draws the moment that lies `alpha` of the way from the last snapshot but one to the last.

        With `above_keys`, the prompt leaves the row of keys free.
        """
        canvas, style = self._canvas, self._stage.style

        def draw_on_floor() -> None:
            if under_units:
                under_units()
            self._banners.draw(canvas, style.palette)
            if self._stage.latest:
                self._duel.draw(canvas, self._stage.latest, style.palette)
            if prompt:
                draw_prompt(canvas, prompt, style.palette, above_keys)

        self._stage.popups.make_way_for(self._banners.area)
        self._stage.draw(canvas.moved(FIELD_CORNER), alpha, guides=hud, over_scenery=draw_on_floor if hud else None)
        if hud:
            self._banners.draw(canvas, style.palette, on_top=True)
        if hud and not self._in_turns and (snapshot := self._stage.latest):
            self._hud.draw(canvas, snapshot, style, self._stage.energy)

    def draw_debug(self, tick_ms: float, frame_ms: float) -> None:
        if snapshot := self._stage.latest:
            _draw_hit_shapes(self._canvas.moved(FIELD_CORNER), snapshot, self._canvas)
            _draw_timings(self._canvas, snapshot, tick_ms, frame_ms)


def _draw_hit_shapes(pen: Pen, snapshot: Snapshot, canvas: Canvas) -> None:
    """Draws exactly the shapes that the last tick tested, for the F3 overlay."""
    palette = canvas.palette
    for wall in snapshot.walls:
        pen.lines(wall_corners(wall), fade(palette.good, 0.7), 1, closed=True)
    for pickup in snapshot.pickups:
        pen.lines(box_corners((pickup.x, pickup.y), pickup.half_size, pickup.half_size, 0), palette.good, 1, True)
    for unit in snapshot.units:
        center = (unit.x, unit.y)
        pen.lines(box_corners(center, unit.half_length, unit.half_width, unit.angle), palette.good, 2, closed=True)
        pen.line(center, ahead(center, unit.angle, unit.half_length), palette.good, 1)
    for shot in snapshot.shots:
        tip = (shot.x, shot.y)
        pen.line((shot.x - shot.dx, shot.y - shot.dy), tip, palette.good, 2)
        pen.circle(tip, 2, WHITE, 0)
    for beam in snapshot.beams:
        for lane in beam.lanes:
            pen.lines(lane.outline, palette.good, 2, closed=True)
    for event in snapshot.events:
        if isinstance(event, Struck):
            pen.circle(event.point, 5, palette.accent)
            pen.line(event.point, ahead(event.point, bearing((0, 0), event.normal), 28), palette.accent)


def _draw_timings(canvas: Canvas, snapshot: Snapshot, tick_ms: float, frame_ms: float) -> None:
    rows = {
        "TICK": f"{tick_ms:.1f} ms",
        "FRAME": f"{frame_ms:.1f} ms",
        "UNITS": len(snapshot.units),
        "SHOTS": len(snapshot.shots),
        "PICTURE": "{} \N{MULTIPLICATION SIGN} {}".format(*canvas.surface.size),
    }
    canvas.panel((54, 98, 240, 24 * len(rows) + 20), canvas.palette.good, 0.04)
    for row, (name, value) in enumerate(rows.items()):
        canvas.text(name, (70, 120 + 24 * row), 13, canvas.palette.good)
        canvas.text(str(value), (278, 120 + 24 * row), 13, canvas.palette.text, "right")
