"""All the decoration that is alive, and the few pieces that reactions build theirs from."""

import math
import random
from collections import deque
from collections.abc import Callable, Iterable, MutableSequence
from typing import Any

from game.collision.shapes import Point
from game.sim.vectors import ahead, bearing
from game.ui.effects.particles import DyingBoss, Flash, Particle, Ring, Ripple, Scorch, Shard, draw_scorches
from game.ui.effects.remarks import Remark
from game.ui.effects.scores import ScoreLine
from game.ui.effects.sparks import Sparks
from game.ui.gfx.color import WHITE, Color, Palette, fade, mix
from game.ui.gfx.paths import Stroke, place
from game.ui.gfx.pen import Pen
from game.view.views import UnitView

# Light adds up, so a spot of this radius takes only so many flashes or rings. Thirty kills there would be a blot.
SPOT, MOST_ON_A_SPOT = 70.0, 2
SHAKE_DECAY = 2.2  # How much of the shake dies away in a second.


class Decor:
    """The decor holds all living decoration. Its lists are bounded, so a crowd cuts effects short and costs no time."""

    def __init__(self, palette: Palette) -> None:
        self.palette = palette
        self.calm = False
        self.shake = 0.0  # From 0 to 1.
        self.random = random.Random(0)
        self.sparks = Sparks()
        self.score = ScoreLine()
        self.remarks: deque[Remark] = deque(maxlen=1)  # Nobody reads a second in a fight.
        self.ripples: deque[Ripple] = deque(maxlen=6)
        self.scorches: deque[Scorch] = deque(maxlen=60)
        self.shards: deque[Shard] = deque(maxlen=60)
        self.dying_bosses: deque[DyingBoss] = deque(maxlen=4)
        self.marks: deque[Particle] = deque(maxlen=24)  # They tell the player something, so they go over the hulls.
        self._rings: deque[Ring] = deque(maxlen=16)
        self._fireballs: deque[Flash] = deque(maxlen=16)
        self._glints: deque[Flash] = deque(maxlen=24)
        self._delayed: list[tuple[float, Callable[[], object]]] = []  # Seconds to wait, and what happens then.

    def update(self, seconds: float, most_sparks: int) -> None:
        self._run_delayed(seconds)
        self.sparks.update(seconds, most_sparks)
        self.score.update(seconds)
        self.shake = max(0.0, self.shake - SHAKE_DECAY * seconds)
        for group in (
            self.ripples,
            self.dying_bosses,
            self.scorches,
            self._rings,
            self.shards,
            self._fireballs,
            self._glints,
            self.marks,
            self.remarks,
        ):
            if group:
                _age(group, seconds)

    def draw_below(self, pen: Pen, debris: int, remarks: bool) -> None:
        """Draws under units and shots, so that no threat is hidden. If there are too many, the oldest go."""
        for group, most in (
            (self.dying_bosses, debris),
            (self._rings, debris // 4),
            (self.shards, debris),
            (self._fireballs, debris // 4),
        ):
            for particle in list(group)[-most:]:
                particle.draw(pen, self.palette)
        draw_scorches(pen, list(self.scorches)[-debris:])
        self.sparks.draw(pen)
        for remark in self.remarks if remarks else ():
            remark.draw(pen, self.palette)

    def draw_above(self, pen: Pen, debris: int) -> None:
        for particle in (*list(self._glints)[-debris // 2 :], *self.marks):
            particle.draw(pen, self.palette)

    def after(self, seconds: float, action: Callable[[], object]) -> None:
        """Runs `action` once this much game time has passed."""
        self._delayed.append((seconds, action))

    def jolt(self, shake: float) -> None:
        """Shakes the screen. Shakes do not add up, so that many small ones stay small."""
        self.shake = max(self.shake, min(shake, 1.0))

    def blast(self, at: Point, size: float, color: Color) -> None:
        """Shows an explosion. `size` is about the half length of what blew up."""
        reach = 24 * math.sqrt(size)
        linger = min(0.45 + size / 90, 1.15)  # Small blasts come every second or two, and must clear before the next.
        count = size * (0.3 if self.calm else 1)  # Newborn sparks overlap, and so make a flash of their own.
        self.sparks.burst(at, int(count * 2.6), reach * 7, linger, color)
        self.sparks.burst(at, int(count * 0.7), reach * 4, linger * 0.8, mix(color, WHITE, 0.5))
        self.sparks.burst(at, int(count * 0.4), reach * 10, 0.4, WHITE)
        self.ring(at, size * 0.5, reach, 0.45, mix(color, WHITE, 0.3))
        self.ring(at, size * 0.2, reach * 0.55, 0.3, WHITE)
        self.fireball(at, min(reach * 1.5, 240), fade(color, 0.65), linger * 0.55)
        self.fireball(at, min(size * 3.4, 130), mix(color, WHITE, 0.5), 0.26)
        self.ripples.append(Ripple(*at, 0.6 + size / 110, reach=reach * 2.3, strength=min(12 + size * 0.6, 36)))
        self.jolt(0.25 + size / 100)

    def is_ablaze(self, at: Point) -> bool:
        """Whether a spot is already so full of explosions that another would only hide what is there."""
        return _is_full(self._fireballs, at)

    def fireball(self, at: Point, radius: float, color: Color, life: float) -> None:
        _add_if_clear(self._fireballs, Flash(*at, life, radius=radius, color=fade(color, 0.3) if self.calm else color))

    def throw(self, outline: Stroke, away_from: Point, color: Color, width: float, heavy: bool = False) -> None:
        """Sends a piece tumbling from where it is. A heavy one is solid, and goes further and more slowly."""
        uniform = self.random.uniform
        x, y = (sum(parts) / len(outline) for parts in zip(*outline, strict=True))
        reach = uniform(190, 270) if heavy else uniform(50, 130) * (0.6 + width / 4)
        drift = ahead((0, 0), bearing(away_from, (x, y)) + uniform(-0.5, 0.5), reach)
        local = tuple(place(outline, (-x, -y)))
        life, spin = uniform(1.0, 1.7) + 1.2 * heavy, uniform(-7, 7)
        self.shards.append(
            Shard(x, y, life, outline=local, angle=0, color=color, width=width, drift=drift, spin=spin, solid=heavy)
        )

    def mark(self, particle: Particle) -> None:
        """Adds a mark over the hulls, unless a volley has already put so many there that they would hide one."""
        _add_if_clear(self.marks, particle)

    def glint(self, at: Point, radius: float, color: Color, life: float) -> None:
        _add_if_clear(self._glints, Flash(*at, life, radius=radius, color=fade(color, 0.3) if self.calm else color))

    def ring(self, at: Point, start: float, end: float, life: float, color: Color) -> None:
        _add_if_clear(self._rings, Ring(*at, life, start=start, end=end, color=color))

    def somewhere_on(self, unit: UnitView) -> Point:
        local = (self.random.uniform(-0.7, 0.7) * unit.half_length, self.random.uniform(-0.7, 0.7) * unit.half_width)
        return place((local,), (unit.x, unit.y), unit.angle)[0]

    def _run_delayed(self, seconds: float) -> None:
        if not self._delayed:
            return
        due = [action for wait, action in self._delayed if wait <= seconds]
        self._delayed = [(wait - seconds, action) for wait, action in self._delayed if wait > seconds]
        for action in due:
            action()


def _is_full(group: Iterable[Particle], at: Point) -> bool:
    young = [each for each in group if each.age < each.life / 2]
    return sum([math.dist((each.x, each.y), at) < SPOT for each in young]) >= MOST_ON_A_SPOT


def _add_if_clear(group: MutableSequence[Any], particle: Particle) -> None:
    if not _is_full(group, (particle.x, particle.y)):
        group.append(particle)


def _age(group: deque[Any], seconds: float) -> None:
    for _ in range(len(group)):
        particle = group.popleft()
        particle.age += seconds
        if particle.age < particle.life:
            group.append(particle)
