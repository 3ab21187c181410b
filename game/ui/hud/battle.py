"""A match as its players see it: the field, the band above it, the feed below it, and the F3 overlay."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from game.sim.events import Announced, NewWorld, RoundStarted, Struck
from game.sim.vectors import ahead, bearing
from game.storage.settings import Settings
from game.ui.field.walls import wall_corners
from game.ui.gfx.canvas import FEED_STRIP, FIELD_CORNER, TURNS_CORNER, TURNS_FEED_RISE, TURNS_ZOOM, Canvas
from game.ui.gfx.color import WHITE, fade
from game.ui.gfx.paths import box_corners
from game.ui.gfx.pen import Pen
from game.ui.hud.baking import STEPS_A_FRAME, bake_for_a_fight
from game.ui.hud.band import Hud
from game.ui.hud.banner import Banner
from game.ui.hud.duel import DuelCaptions
from game.ui.hud.feed import Feed
from game.ui.stage import Stage
from game.ui.steps import Steps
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
        self._camera = partial(canvas.moved, *((TURNS_CORNER, TURNS_ZOOM) if in_turns else (FIELD_CORNER, 1.0)))
        self._stage = Stage(canvas, settings)
        self._hud = Hud()
        self.feed_strip = FEED_STRIP.move(0, -TURNS_FEED_RISE * in_turns)
        self.news = Feed(self.feed_strip)
        self._banner = Banner()
        self._duel = DuelCaptions()
        self._baking = bake_for_a_fight(canvas.scale)
        self.preparation = Steps(self._stage.prepare(self._camera))  # For the first picture of the latest round.

    @property
    def field(self) -> Pen:
        """A pen that draws in the field's units."""
        return self._camera()

    def forget(self) -> None:
        """Drops all effects and news. Call it when the next snapshot does not follow the last one."""
        self._stage = self._stage.cleared()
        self.preparation = Steps(self._stage.prepare(self._camera))
        self.news = Feed(self.feed_strip)
        self._hud, self._banner, self._duel = Hud(), Banner(), DuelCaptions()

    def feed(self, snapshot: Snapshot) -> None:
        """Takes the next snapshot. Call it once for each tick, in order."""
        if self._in_turns:
            self._stage.feed(unpiloted(snapshot))
            if news := tuple(event for event in snapshot.events if isinstance(event, Announced)):
                self.news.feed(replace(snapshot, events=news))
        else:
            self._stage.feed(snapshot)
            self._hud.feed(snapshot)
            self.news.feed(snapshot)
            self._banner.feed(snapshot)
            self._duel.feed(snapshot)
            if any(isinstance(event, NewWorld) for event in snapshot.events):
                self._baking = bake_for_a_fight(self._canvas.scale)  # The last round's sprites are dropped.
                self.preparation = Steps(self._stage.prepare(self._camera))

    def cut_to(self, snapshot: Snapshot) -> None:
        """Jumps to any moment of a turn, and shows none of its events."""
        self._stage.feed(replace(unpiloted(snapshot), events=CUT))

    def update(self, seconds: float) -> None:
        """Ages the effects by so many seconds of game time."""
        self._stage.update(seconds)
        self.news.update(seconds)
        self._banner.update(seconds)
        self._duel.update(seconds)

    def bake_ahead(self) -> None:
        """Bakes a few of the sprites that the fight will need. Call it in frames that have time to spare."""
        for _ in range(STEPS_A_FRAME):
            next(self._baking, None)

    def name_players(self, names: dict[int, str]) -> None:
        """Sets what the band calls each player, over their number."""
        self._hud.names = names

    def name_laser_keys(self, keys: Mapping[int, str]) -> None:
        """Sets the name of each player's laser key, which shows beside a hull whose laser is ready."""
        self._stage.laser_keys = keys

    def draw(
        self,
        alpha: float,
        hud: bool = True,
        prompt: str = "",
        under_units: Callable[[], None] | None = None,
        keys: Callable[[], None] | None = None,
    ) -> None:
        """Draws the moment that lies `alpha` of the way from the last snapshot but one to the last.

        `prompt` is the feed's standing line. `keys` draws the keys there, whenever it is free.
        """
        canvas, style = self._canvas, self._stage.style

        def draw_on_floor() -> None:
            if under_units:
                under_units()
            self._banner.draw(canvas, style.palette)
            if self._stage.latest:
                self._duel.draw(canvas, self._stage.latest, style.palette)

        self._stage.draw(self.field, alpha, guides=hud, over_scenery=draw_on_floor if hud else None)
        if hud and self.news.draw(canvas, style.palette, self._stage.score, prompt, style.calm) and keys:
            keys()
        if hud and not self._in_turns and (snapshot := self._stage.latest):
            self._hud.draw(canvas, snapshot, style, self._stage.energy)

    def draw_debug(self, tick_ms: float, frame_ms: float) -> None:
        if snapshot := self._stage.latest:
            _draw_hit_shapes(self.field, snapshot, self._canvas)
            _draw_timings(self._canvas, self.feed_strip, snapshot, tick_ms, frame_ms)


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


def _draw_timings(canvas: Canvas, strip: FRect, snapshot: Snapshot, tick_ms: float, frame_ms: float) -> None:
    rows = {
        "TICK": f"{tick_ms:.1f} ms",
        "FRAME": f"{frame_ms:.1f} ms",
        "UNITS": len(snapshot.units),
        "SHOTS": len(snapshot.shots),
        "PICTURE": "{} \N{MULTIPLICATION SIGN} {}".format(*canvas.surface.size),
    }
    canvas.polygon((strip.topleft, strip.topright, strip.bottomright, strip.bottomleft), canvas.palette.background)
    for column, (name, value) in enumerate(rows.items()):
        x = strip.left + strip.w * (column + 0.4) / len(rows)
        canvas.text(name, (x - 8, strip.centery), 13, canvas.palette.dim_text, "right")
        canvas.text(str(value), (x + 8, strip.centery), 13, canvas.palette.text)
