"""Pictures of enemies for the collection."""

import math
from collections.abc import Iterator
from random import Random

from game.collision.shapes import Point
from game.content.constants import FIELD_CENTER, ticks
from game.content.specs import ArenaSpec, Content, SpawnSpec
from game.sim.command import Command
from game.sim.spawning.units import blueprint_of, spawn
from game.sim.step import step
from game.sim.walls import new_world
from game.ui.field import bosses
from game.ui.field.units.unit import draw_aura, draw_unit
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.style import Style
from game.ui.steps import Steps
from game.view.snapshot import snapshot
from game.view.views import Status

STUDIO = ArenaSpec(blue=(SpawnSpec(at=FIELD_CENTER),), red=(SpawnSpec(at=FIELD_CENTER),))
UNFOLDING = ticks(3)  # By then a boss has made its entrance.
ON_A_CURVE = Command(thrust=1.0, turn=0.35)  # Parts that trail are only spread out by flying.


class Portrait:
    """A portrait shows an enemy with all its parts, which it poses by running the real rules in an empty arena."""

    def __init__(self, content: Content, name: str) -> None:
        self.content = content
        self.posing = Steps(self._pose(content, name))  # For a boss it takes a frame's time.

    def _pose(self, content: Content, name: str) -> Iterator[None]:
        spec = content.units[name]
        world = new_world(content, STUDIO, Random(0))
        unit = spawn(world, blueprint_of(spec, "red", ""), FIELD_CENTER, -math.pi / 2)
        trails = any(part.joint == "trailing" for part in spec.parts)
        for _ in range(UNFOLDING if spec.parts else 0):
            step(world, {unit.id: ON_A_CURVE} if trails else {})
            yield
        world.units = [each for each in world.units if each is unit or each.is_part]  # Not what it has launched.
        self._units = {view.id: view for view in snapshot(world, 0, {}, Status(), ()).units}
        xs, ys = zip(*(corner for each in world.units for corner in each.box.corners), strict=True)
        self._center = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        self._size = max(max(xs) - min(xs), max(ys) - min(ys))

    def draw(self, canvas: Canvas, center: Point, room: float, seconds: float, largest: float = 1.0) -> None:
        """Draws it `room` units wide, but at no scale above `largest`, so that fodder stays small beside the rest."""
        self.posing.finish()
        scale = min(largest, room / self._size)
        pen = canvas.moved((center[0] - self._center[0] * scale, center[1] - self._center[1] * scale), scale)
        style = Style(canvas.palette, seconds, calm=True)
        for unit in self._units.values():
            draw_aura(pen, unit, style)
        bosses.draw_frames(pen, self._units, style)
        for unit in self._units.values():
            draw_unit(pen, unit, style)


_portraits: dict[str, Portrait] = {}


def portrait_of(content: Content, name: str) -> Portrait:
    """Returns the enemy's portrait, which is posed only once unless the mods change."""
    if name not in _portraits or _portraits[name].content is not content:
        _portraits[name] = Portrait(content, name)
    return _portraits[name]
