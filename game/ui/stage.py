"""Draws the field and everything on it, through any camera. The battle and the kill-cam each have a stage.

`Stage.draw` is the place to learn what is drawn over what. The order follows one rule: nothing may hide a threat.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Surface

from game.content.specs.art import VenueSpec
from game.sim.events import NewWorld
from game.storage.settings import Settings
from game.ui.effects.decor import Decor
from game.ui.effects.energy import Energy
from game.ui.effects.flares import Flares
from game.ui.effects.reactions import Effects
from game.ui.effects.scores import ScoreLine
from game.ui.field import aim as aiming
from game.ui.field import beams, layers, markers
from game.ui.field.blend import blend
from game.ui.field.boundary import draw_boundary
from game.ui.field.devices import draw_builds
from game.ui.field.fans import Fans
from game.ui.field.floor import SPILL, FloorPicture
from game.ui.field.layers import UnitsById
from game.ui.field.shots import ShotSprites
from game.ui.field.units.crowd import Crowd
from game.ui.field.units.hulls import GLOW_REACH
from game.ui.field.units.players import draw_hull_meter
from game.ui.field.units.trails import TICKS_A_MARK, Trails
from game.ui.field.units.unit import draw_unit
from game.ui.field.venues.catalog import venue_of
from game.ui.field.venues.crests import crest_of
from game.ui.field.venues.scenery import Place
from game.ui.field.walls import is_fixed
from game.ui.field.wedges import Wedges
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import load_palette
from game.ui.gfx.pen import Pen
from game.ui.gfx.rough_pen import RoughPen
from game.ui.gfx.style import CROWDED, Quality, Style
from game.view.mood import Mood
from game.view.views import NO_POWER_UPS, Snapshot, UnitView

LARGEST_SHAKE = 9.0  # Field units.
# Among more units or shots than this, players and rivals get tags, and what lies round a player is dimmed.
HARD_TO_SPOT, HARD_TO_SPOT_SHOTS = 16, 50
BUSY_TICKS = 120  # The tags stay for this long, so that they do not blink.
# A fight with more of any of these is crowded, and gets the least decoration, which would only hide the threats.
CROWD_UNITS, CROWD_SHOTS, CROWD_LASERS = 45, 450, 8


class Baked(NamedTuple):
    """The pictures that are baked for one camera, palette and arena, and made again when one of those changes."""

    cache_key: object
    floor: FloorPicture
    shots: ShotSprites
    crowd: Crowd


class Stage:
    """A stage turns a series of snapshots into a moving picture.

    Call `feed` with each tick's snapshot, `update` with the time that has passed, and `draw` in each frame. Frames and
    ticks need not line up, so the stage keeps the last two snapshots and draws a moment between them.
    """

    def __init__(self, canvas: Canvas, settings: Settings) -> None:
        self.laser_keys: Mapping[int, str] = {}  # By player, as printed on the key or the button.
        self._canvas = canvas
        self._settings = settings
        self._pair: tuple[Snapshot, Snapshot] | None = None  # The last snapshot but one, and the last.
        self._seconds = 0.0
        self._busy_for = 0  # Ticks.
        self._recent_units = self._recent_shots = self._recent_lasers = 0.0
        self._effects = Effects(canvas.palette)
        self._trails = Trails()
        self._flares = Flares()
        self._mood = Mood()
        self._wedges = Wedges()
        self._fans = Fans()
        self._baked: Baked | None = None

    @property
    def latest(self) -> Snapshot | None:
        return self._pair[1] if self._pair else None

    @property
    def decor(self) -> Decor:
        return self._effects.decor

    @property
    def energy(self) -> Energy:
        return self._effects.energy

    @property
    def score(self) -> ScoreLine:
        return self._effects.decor.score

    @property
    def style(self) -> Style:
        return Style(
            load_palette(self._settings.palette, self._venue.act - 1),
            self._seconds,
            self._settings.reduced_flashing,
            self._quality.plain,
            self._crowded,
            self._busy_for > 0,
        )

    @property
    def _venue(self) -> VenueSpec:
        return venue_of(self._pair[1].venue, self._pair[1].status.act) if self._pair else venue_of("")

    @property
    def _quality(self) -> Quality:
        return CROWDED if self._crowded else self._canvas.quality

    @property
    def _crowded(self) -> bool:
        return (
            self._recent_units > CROWD_UNITS or self._recent_shots > CROWD_SHOTS or self._recent_lasers > CROWD_LASERS
        )

    def cleared(self) -> "Stage":
        """Returns an empty stage that keeps this one's floor, which is slow to bake."""
        stage = Stage(self._canvas, self._settings)
        stage._baked = self._baked
        return stage

    def feed(self, snapshot: Snapshot) -> None:
        previous = self.latest
        if previous is None or any(isinstance(event, NewWorld) for event in snapshot.events):
            previous, self._mood = snapshot, Mood()
            self._effects, self._trails = Effects(self._effects.decor.palette), Trails()
        self._pair = previous, snapshot
        self._flares.feed(snapshot)
        self._mood.feed(snapshot)
        # The counts fall back slowly, so that the picture does not flicker between two levels.
        self._recent_units = max(_weight(snapshot.units), self._recent_units * 0.998)
        self._recent_shots = max(len(snapshot.shots), self._recent_shots * 0.995)
        busy = len(snapshot.units) > HARD_TO_SPOT or len(snapshot.shots) > HARD_TO_SPOT_SHOTS
        self._busy_for = BUSY_TICKS if busy else self._busy_for - 1
        lasers = {warning.unit for warning in snapshot.warnings if warning.kind == "beam"}
        self._recent_lasers = max(len(lasers), self._recent_lasers * 0.999)
        style = self.style
        self._effects.decor.palette, self._effects.decor.calm = style.palette, style.calm
        self._effects.feed(snapshot, {unit.id: unit for unit in (*previous.units, *snapshot.units)}, style.crowded)
        if snapshot.tick % TICKS_A_MARK == 0:
            self._trails.mark(_ornate(previous.units, self._quality.ornate_units).values())

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        self._effects.update(seconds, self._quality.sparks)

    def draw(self, camera: Pen, alpha: float, guides: bool, over_scenery: Callable[[], None] | None = None) -> None:
        """Draws the moment `alpha` of the way through the last tick: scenery, decoration, units, then what can hurt.

        `guides` turns on aim lines, meters and remarks. `over_scenery` draws anything that belongs under the fight.
        """
        if self._pair is None:
            return
        now, style, quality = blend(*self._pair, alpha), self.style, self._quality
        _, floor, shot_sprites, crowd = self._bake(camera, self._pair[1], style)
        pen, decor = self._shaken(camera), self._effects.decor
        rough = RoughPen(pen) if style.crowded else pen
        everyone = {unit.id: unit for unit in now.units}
        players = {unit.id: unit for unit in now.units if unit.player}
        ornate = _ornate(now.units, quality.ornate_units)

        floor.spectators.act(self._mood, now.tick, still=style.calm or style.plain or not self._settings.shake)
        floor.draw(pen, [ripple.ring for ripple in decor.ripples], quality.grid_segments)
        pen.surface.set_clip((0, max(0, pen.pixel((0, -SPILL))[1]), *pen.surface.size))
        if now.status.twist:
            markers.draw_emblem(pen, now.status.twist, style)
        self._wedges.draw(camera, pen, now, style)
        self._fans.draw_floor(camera, pen, self._pair[1].warnings, style)
        for unit in ornate.values():
            self._trails.draw(pen, unit, style.palette)
        aims = now.aims if guides and self._settings.aim_line else ()
        for aim in aims:
            aiming.draw_aim_line(pen, aim, style.palette.team(aim.team, players[aim.unit].player), style)
        layers.draw_changing_walls(pen, now, self._pair, style, self._venue)
        if over_scenery:
            over_scenery()
        if now.safe_zone:
            draw_boundary(camera, pen, now.safe_zone, now.outline, style)
        layers.draw_floor_marks(pen, now, style)
        decor.draw_below(rough, quality.debris, remarks=guides)
        self._effects.energy.draw(rough)
        self._flares.draw(rough, alpha, style)
        draw_builds(pen, *self._pair, alpha, style)
        shot_sprites.draw(pen, now.shots, "blue", alpha, style.plain, style.crowded)
        layers.draw_units_and_beams(rough, now, style, everyone, players, ornate, crowd, self._fans)
        for guard in _guards(everyone):
            floor.cover_stands(pen, (guard.x, guard.y), math.hypot(guard.half_length, guard.half_width) + GLOW_REACH)
        for aim in aims:
            if target := everyone.get(aim.target):
                aiming.draw_aim_mark(pen, aim, target, style.palette.team(aim.team, players[aim.unit].player), style)
        decor.draw_above(pen, quality.debris)
        if guides:
            self._draw_hull_meters(pen, players, style)
            layers.draw_player_marks(pen, now, style, players)
        shot_sprites.draw(pen, now.shots, "red", alpha, style.plain, style.crowded)
        floor.fade_spill(pen)
        pen.surface.set_clip(None)

    def _draw_hull_meters(self, pen: Pen, players: UnitsById, style: Style) -> None:
        energy = self._effects.energy
        for unit in players.values():
            key = self.laser_keys.get(unit.player, "")
            draw_hull_meter(pen, unit, energy.meter(unit), energy.glow(unit), key, style)

    def prepare(self, camera: Callable[[], Pen]) -> Iterator[None]:
        """Bakes a new floor and what is on it in steps, which `draw` would otherwise do all at once.

        `camera` is asked at each step, since the window may change its size meanwhile.
        """
        if self._pair is None:
            return
        now, style = self._pair[1], self.style
        if self._baked_for(camera(), now, style).floor.painting.done:
            return
        while not self._baked_for(camera(), now, style).floor.painting.work_until(0):
            yield
        _, _, shot_sprites, crowd = self._baked_for(camera(), now, style)
        # Whatever is drawn gets baked, even where nobody sees it.
        unseen, ornate = Pen(Surface((1, 1), 0, 32), camera().scale), _ornate(now.units, self._quality.ornate_units)
        for unit in now.units:
            layers.draw_units(unseen, [unit], style, ornate, crowd)
            yield
        for team in ("blue", "red"):
            shot_sprites.draw(unseen, now.shots, team, 1, style.plain, style.crowded)
            yield
        if now.status.twist:
            markers.draw_emblem(unseen, now.status.twist, style)
            yield
        draw_builds(unseen, now, now, 1, style)
        yield

    def draw_diagram(self, camera: Pen) -> None:
        """Draws the latest tick with no decoration and no cards on the hulls, for the kill-cam's held frame."""
        if self._pair is None:
            return
        now, style = self._pair[1], self.style
        _, floor, shot_sprites, _ = self._bake(camera, now, style)
        floor.draw(camera, (), 0)
        layers.draw_changing_walls(camera, now, (now, now), style, self._venue)
        if now.safe_zone:
            draw_boundary(camera, camera, now.safe_zone, now.outline, style)
        for beam in now.beams:
            beams.draw_strip(camera, beam, style)
        for unit in now.units:
            bare = replace(unit, gear=replace(unit.gear, attachments=()), power_ups=NO_POWER_UPS)
            draw_unit(camera, bare, style)
        shot_sprites.draw(camera, now.shots, "blue", 1, style.plain)
        shot_sprites.draw(camera, now.shots, "red", 1, style.plain)

    def _bake(self, camera: Pen, snapshot: Snapshot, style: Style) -> Baked:
        baked = self._baked_for(camera, snapshot, style)
        baked.floor.painting.finish()
        return baked

    def _baked_for(self, camera: Pen, snapshot: Snapshot, style: Style) -> Baked:
        """Returns the pictures for this camera and arena. If they are new, the floor has yet to be painted."""
        fixed = [wall for wall in snapshot.walls if is_fixed(wall)]
        place = Place(self._venue, style.palette, snapshot.outline, fixed, crest_of(snapshot.arena))
        cache_key = (camera.surface.size, camera.scale, camera.origin, place)
        if self._baked is None or self._baked.cache_key != cache_key:
            self._baked = None  # Two floors at once would be a lot of memory.
            floor = FloorPicture(camera, place, soft_edge=camera.scale != self._canvas.scale)
            self._baked = Baked(cache_key, floor, ShotSprites(style.palette), Crowd())
        return self._baked

    def _shaken(self, camera: Pen) -> Pen:
        reach = self._effects.decor.shake**2 * LARGEST_SHAKE * self._settings.shake * self._canvas.scale
        dx, dy = round(reach * math.sin(self._seconds * 83)), round(reach * math.cos(self._seconds * 67))
        return Pen(camera.surface, camera.scale, (camera.origin[0] + dx, camera.origin[1] + dy))


def _guards(everyone: UnitsById) -> list[UnitView]:
    """Returns the parts that orbit a common enemy. No wall stops them, so they can swing out over the stands."""
    orbiting = [(unit, unit.part.holder) for unit in everyone.values() if unit.part and unit.part.joint == "orbiting"]
    return [unit for unit, holder in orbiting if holder in everyone and not everyone[holder].boss]


def _weight(everyone: tuple[UnitView, ...]) -> float:
    """Measures how crowded the field is. Fodder is small and plain, so it counts as a third of a unit."""
    return sum([1 / 3 if unit.is_fodder else 1 for unit in everyone])


def _ornate(everyone: tuple[UnitView, ...], most: int) -> UnitsById:
    """Chooses the units that get trails, flames and moving parts: players, bosses and parts, then the oldest."""
    always = [unit for unit in everyone if unit.player or unit.boss or unit.part]
    others = (unit for unit in everyone if not (unit.player or unit.boss or unit.is_fodder))
    return {unit.id: unit for unit in (*always, *islice(others, max(0, most - len(always))))}
