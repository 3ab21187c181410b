"""The one place where events become sparks, debris, ripples and shake."""

import math
import random
from collections import deque
from collections.abc import Callable, Mapping, MutableSequence
from functools import partial
from itertools import pairwise
from typing import Any

from game.collision.shapes import Point
from game.sim import events
from game.sim.vectors import ahead, bearing, between
from game.ui.effects.labels import Label, add_label
from game.ui.effects.particles import BOSS_DEATH_SECONDS, DyingBoss, Flash, Ring, Ripple, Scorch, Shard, draw_scorches
from game.ui.effects.sparks import Sparks
from game.ui.field.craft.hulls import livery_of
from game.ui.field.craft.units import look_of, unit_color
from game.ui.field.markers import pickup_color
from game.ui.gfx.color import WHITE, Color, Palette, fade, mix
from game.ui.gfx.paths import Stroke, box_corners, place
from game.ui.gfx.pen import Pen
from game.view.views import Snapshot, UnitView

SHAKE_DECAY = 2.2  # How much of the shake dies away in a second.


class Effects:
    """Every list is bounded, so a crowd cuts old effects short and never slows the frame."""

    def __init__(self, palette: Palette) -> None:
        self.palette = palette
        self.calm = False
        self.shake = 0.0  # From 0 to 1.
        self.sparks = Sparks()
        self.ripples: deque[Ripple] = deque(maxlen=6)
        self._scorches: deque[Scorch] = deque(maxlen=60)
        self._rings: deque[Ring] = deque(maxlen=12)
        self._shards: deque[Shard] = deque(maxlen=60)
        self._dying_bosses: deque[DyingBoss] = deque(maxlen=4)
        self._fireballs: deque[Flash] = deque(maxlen=12)
        self._glints: deque[Flash] = deque(maxlen=24)
        self._labels: list[Label] = []  # This needs no limit, since labels that are close together merge.
        self._delayed: list[tuple[float, Callable[[], None]]] = []  # Seconds to wait, and what happens then.
        self._random = random.Random(0)

    def feed(self, snapshot: Snapshot, units: Mapping[int, UnitView]) -> None:
        """`units` also holds those that this tick destroyed."""
        for event in snapshot.events:
            self._react(event, units)
        for beam in snapshot.beams:
            end, color = beam.path[-1], self.palette.team(beam.team)
            self.sparks.burst(end, 3, 480, 0.45, color, bearing(end, beam.path[-2]), 2.8)
            if snapshot.tick % 2:
                self._scorches.append(Scorch(*end, 2.2))
            self.shake = max(self.shake, 0.3)
        for unit in snapshot.units:
            if unit.dashing and snapshot.tick % 3 == 0:
                body, color = look_of(unit).body, fade(unit_color(unit, self.palette), 0.6)
                self._shards.append(
                    Shard(unit.x, unit.y, 0.3, outline=(*body, body[0]), angle=unit.angle, color=color, width=1.5)
                )
            if (unit.core_is_low or unit.phase) and (snapshot.tick + unit.id) % 9 == 0:
                self.sparks.burst(self._somewhere_on(unit), 2 + unit.phase, 130, 0.5, self.palette.danger)

    def update(self, seconds: float, most_sparks: int) -> None:
        self._run_delayed(seconds)
        self.sparks.update(seconds, most_sparks)
        self.shake = max(0.0, self.shake - SHAKE_DECAY * seconds)
        for group in (
            self.ripples,
            self._dying_bosses,
            self._scorches,
            self._rings,
            self._shards,
            self._fireballs,
            self._glints,
            self._labels,
        ):
            _age(group, seconds)

    def draw_below(self, pen: Pen, debris: int) -> None:
        """Draw under units and shots, so that no threat is hidden. If there are too many, the oldest go."""
        for group, most in (
            (self._dying_bosses, debris),
            (self._rings, debris // 5),
            (self._shards, debris),
            (self._fireballs, debris // 5),
        ):
            for particle in list(group)[-most:]:
                particle.draw(pen, self.palette)
        draw_scorches(pen, list(self._scorches)[-debris:])
        self.sparks.draw(pen)

    def draw_above(self, pen: Pen, debris: int, labels: bool) -> None:
        for glint in list(self._glints)[-debris // 2 :]:
            glint.draw(pen, self.palette)
        for label in self._labels if labels else ():
            label.draw(pen, self.palette)

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        self._delayed.append((seconds, action))

    def _run_delayed(self, seconds: float) -> None:
        due = [action for wait, action in self._delayed if wait <= seconds]
        self._delayed = [(wait - seconds, action) for wait, action in self._delayed if wait > seconds]
        for action in due:
            action()

    def _react(self, event: events.Event, units: Mapping[int, UnitView]) -> None:
        palette = self.palette
        match event:
            case events.Fired(shots=shots) if shots:
                self._glint(event.origin, 24, mix(palette.team(event.team), WHITE, 0.4), 0.09)
            case events.Struck():
                self._hit(event, units.get(event.target))
            case events.Absorbed():
                color = palette.text if event.by_shield else palette.team(event.team)
                self.sparks.burst(event.point, 4, 220, 0.3, color, bearing((0, 0), event.normal), 2.6)
                self._glint(event.point, 18, color, 0.14)
            case events.Ricochet():
                self.sparks.burst(event.point, 6, 380, 0.3, WHITE, event.angle, 0.8)
                self._glint(event.point, 26, WHITE, 0.16)
            case events.PlateBroke():
                self._break_plate(event, units.get(event.unit))
            case events.Destroyed() if event.unit in units:
                self._destroy(units[event.unit])
            case events.PhaseChanged() if event.unit in units:
                self._shed(units[event.unit], event.phase - 1)
                self._blast(event.point, 46, palette.team(event.team))
            case events.CoverBroke():
                corners = box_corners(event.point, *event.half_size, event.angle)
                for a, b in pairwise([*corners, corners[0]]):
                    self._throw((a, b), event.point, palette.wall, 2)
                self.sparks.burst(event.point, 30, 340, 0.6, palette.dim_text)
            case events.Spawned():
                self._ring(event.point, 90, 20, 0.35, palette.team(event.team))
                self._glint(event.point, 70, palette.team(event.team), 0.4)
            case events.Dashed():
                self.sparks.burst(event.point, 14, 420, 0.35, palette.team(event.team), event.angle + math.pi, 0.9)
                self.ripples.append(Ripple(*event.point, 0.45, reach=130, strength=13))
            case events.Bumped():
                self.sparks.burst(event.point, 5, min(event.speed, 300), 0.3, palette.dim_text)
            case events.PickedUp():
                color = pickup_color(event.kind, palette)
                self._ring(event.point, 20, 90, 0.45, color)
                self.sparks.burst(event.point, 24, 320, 0.5, color)
                add_label(self._labels, event.point, 0, {event.kind.upper(): color})
            case events.Scored():
                words = dict.fromkeys(event.bonuses, palette.good)
                wait = BOSS_DEATH_SECONDS + 0.3 if self._dying_bosses else 0.0  # The label would hide the boss's end.
                self._after(wait, partial(add_label, self._labels, event.point, event.points, words))

    def _hit(self, hit: events.Struck, target: UnitView | None) -> None:
        color = self.palette.danger if hit.core_damage else self.palette.team(hit.team)
        steady = hit.beam or hit.weapon == events.BOUNDARY  # These strike on every tick.
        self.sparks.burst(hit.point, 2 if steady else 11, 400, 0.4, color, bearing((0, 0), hit.normal), 2.2)
        if not steady:
            self._glint(hit.point, 34, mix(color, WHITE, 0.5), 0.16)
        if target and target.player:
            self.shake = max(self.shake, 0.65 if hit.core_damage else 0.42)
            if hit.core_damage and not steady:
                self._ring((target.x, target.y), 30, 85, 0.3, color)

    def _break_plate(self, event: events.PlateBroke, unit: UnitView | None) -> None:
        a, b = event.ends
        middle, color = between(a, b, 0.5), mix(self.palette.team(event.team), WHITE, 0.4)
        for half in ((between(a, b, 0.12), middle), (middle, between(a, b, 0.88))):
            self._throw(half, (unit.x, unit.y) if unit else middle, color, 3.5)
        self.sparks.burst(middle, 12, 330, 0.5, WHITE)

    def _destroy(self, unit: UnitView) -> None:
        center, color, look = (unit.x, unit.y), unit_color(unit, self.palette), look_of(unit)
        corners = box_corners(center, unit.half_length * 0.8, unit.half_width * 0.8, unit.angle)
        for side, armor in enumerate(unit.plates):
            if armor:
                self._throw((corners[side], corners[(side + 1) % 4]), center, color, 3)
        if not unit.boss:
            self._shatter(unit)
            return
        # A boss comes apart in stages: its plates, then blasts all over it, and last the hull itself.
        livery = livery_of(look, unit.team, color, unit.phase, True, ())
        self._dying_bosses.append(DyingBoss(*center, BOSS_DEATH_SECONDS, livery=livery, angle=unit.angle))
        for step in range(7):
            point = between(center, self._somewhere_on(unit), 1.4)
            self._after(BOSS_DEATH_SECONDS * step / 8, partial(self._blast, point, 13, color))
        self._after(BOSS_DEATH_SECONDS, partial(self._shatter, unit))

    def _shatter(self, unit: UnitView) -> None:
        center, color, look = (unit.x, unit.y), unit_color(unit, self.palette), look_of(unit)
        outline = place((*look.body, look.body[0]), center, unit.angle)
        pieces = [outline[start : start + 4] for start in range(0, len(look.body), 3)]
        if unit.boss:  # It splits into solid wedges.
            pieces = [[center, *piece, center] for piece in pieces]
        for piece in pieces + [place((*part, part[0]), center, unit.angle) for part in look.parts(unit.phase)]:
            self._throw(tuple(piece), center, mix(color, WHITE, 0.3), look.weight * 1.2, heavy=unit.boss)
        self._blast(center, unit.half_length * (2 if unit.player else 1.4 if unit.boss else 1), color)

    def _shed(self, boss: UnitView, phase: int) -> None:
        center, color = (boss.x, boss.y), unit_color(boss, self.palette)
        for shed in look_of(boss).sheds[phase : phase + 1]:
            for piece in shed:
                outline = place((*piece, piece[0]), center, boss.angle)
                self._throw(tuple(outline), center, mix(color, WHITE, 0.3), 3, heavy=True)
                self._after(self._random.uniform(0.1, 0.4), partial(self._blast, outline[0], 16, color))

    def _blast(self, at: Point, size: float, color: Color) -> None:
        """`size` is about the half length of what blew up."""
        reach = 26 * math.sqrt(size)
        count = size * (0.3 if self.calm else 1)  # Newborn sparks overlap, and so make a flash of their own.
        self.sparks.burst(at, int(count * 3.4), reach * 7, 1.15, color)
        self.sparks.burst(at, int(count), reach * 4, 0.9, mix(color, WHITE, 0.5))
        self.sparks.burst(at, int(count * 0.5), reach * 10, 0.5, WHITE)
        self._ring(at, size * 0.5, reach, 0.5, mix(color, WHITE, 0.3))
        self._ring(at, size * 0.2, reach * 0.55, 0.35, WHITE)
        self._fireballs.append(
            Flash(*at, 0.6, radius=min(reach * 1.6, 240), color=fade(color, 0.25 if self.calm else 0.7))
        )
        self._glint(at, min(size * 3.4, 130), mix(color, WHITE, 0.5), 0.26)
        self.ripples.append(Ripple(*at, 0.6 + size / 110, reach=reach * 2.3, strength=min(12 + size * 0.6, 36)))
        self.shake = max(self.shake, min(0.25 + size / 100, 1))

    def _throw(self, outline: Stroke, away_from: Point, color: Color, width: float, heavy: bool = False) -> None:
        """Send a piece tumbling from where it is. A heavy one is solid, and goes further and more slowly."""
        uniform = self._random.uniform
        x, y = (sum(parts) / len(outline) for parts in zip(*outline, strict=True))
        reach = uniform(190, 270) if heavy else uniform(50, 130) * (0.6 + width / 4)
        drift = ahead((0, 0), bearing(away_from, (x, y)) + uniform(-0.5, 0.5), reach)
        local = tuple(place(outline, (-x, -y)))
        life, spin = uniform(1.0, 1.7) + 1.2 * heavy, uniform(-7, 7)
        self._shards.append(
            Shard(x, y, life, outline=local, angle=0, color=color, width=width, drift=drift, spin=spin, solid=heavy)
        )

    def _glint(self, at: Point, radius: float, color: Color, life: float) -> None:
        self._glints.append(Flash(*at, life, radius=radius, color=fade(color, 0.3) if self.calm else color))

    def _ring(self, at: Point, start: float, end: float, life: float, color: Color) -> None:
        self._rings.append(Ring(*at, life, start=start, end=end, color=color))

    def _somewhere_on(self, unit: UnitView) -> Point:
        local = (self._random.uniform(-0.7, 0.7) * unit.half_length, self._random.uniform(-0.7, 0.7) * unit.half_width)
        return place((local,), (unit.x, unit.y), unit.angle)[0]


def _age(group: MutableSequence[Any], seconds: float) -> None:
    for particle in group:
        particle.age += seconds
    spent = [index for index, particle in enumerate(group) if particle.age >= particle.life]
    for index in reversed(spent):
        del group[index]
