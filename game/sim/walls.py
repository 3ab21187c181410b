"""Walls: laying them out, turning bars and panels, breaking cover, and casting a line against them."""

import math
from collections.abc import Iterable, Sequence
from random import Random

from msgspec.structs import replace

from game.collision import Box, Hit
from game.collision.crossing import Entry
from game.collision.culling import bounds_of, members
from game.collision.segments import hit_on, line_entry
from game.collision.shapes import Point, moved
from game.content.constants import DT, FIELD_HEIGHT, FIELD_WIDTH, ticks
from game.content.outlines import Outline, outline_of, walls_of
from game.content.specs import ArenaSpec, Content, Team, WallSpec
from game.sim.events import CoverBroke, WallStruck
from game.sim.floor import Floor, floor_of
from game.sim.layout import Layout, layout_of
from game.sim.vectors import wrap
from game.sim.world import Wall, World

CREEP = 3.0  # Degrees a second. A slower bar can bar the way for over a minute, so the floor maps it as a fixed wall.
_REMAP_EVERY = ticks(2)

# A shot on a panel's hub leaves it still. One nearer to an end pushes that end away, by one step.
# It stops beams, because no wedge could show in time where a shot was about to swing a reflection.
PANEL_HUB = 0.5  # As a share of its length.
PANEL_STEP = math.radians(45)
PANEL_SWING = ticks(0.5)
PANEL_SPIN = PANEL_STEP / PANEL_SWING
PANEL_LATCH = ticks(0.2)  # It waits this long before it moves, so that a whole volley banks as it was aimed.

_THICKNESS = 100.0
_BORDER = tuple(
    WallSpec(center=center, size=size)
    for center, size in (
        ((FIELD_WIDTH / 2, -_THICKNESS / 2), (FIELD_WIDTH + 2 * _THICKNESS, _THICKNESS)),
        ((FIELD_WIDTH / 2, FIELD_HEIGHT + _THICKNESS / 2), (FIELD_WIDTH + 2 * _THICKNESS, _THICKNESS)),
        ((-_THICKNESS / 2, FIELD_HEIGHT / 2), (_THICKNESS, FIELD_HEIGHT + 2 * _THICKNESS)),
        ((FIELD_WIDTH + _THICKNESS / 2, FIELD_HEIGHT / 2), (_THICKNESS, FIELD_HEIGHT + 2 * _THICKNESS)),
    )
)


def new_world(content: Content, arena: ArenaSpec, rng: Random, last_id: int = 0) -> World:
    """Returns a world with an arena's walls and no units. Its units' ids will follow `last_id`."""
    outline = outline_of(arena)
    floor = _map_floor(((spec, spec.angle) for spec in arena.walls), outline)
    layout = first_layout(arena)
    world = World(content, arena, rng, floor, layout, last_id + 1, last_id)
    for index, (spec, box) in enumerate(zip(layout.specs, layout.boxes, strict=True)):
        spin = math.radians(spec.spin) * DT
        border, inner = index >= len(layout.specs) - len(_BORDER), index < len(arena.walls)
        # Negative ids, so that units count from 1 and a shot can name either kind of body.
        world.walls.append(Wall(-1 - index, spec, box, box, spin, spec.strength, border, not (border or inner)))
    return world


def first_layout(arena: ArenaSpec) -> Layout:
    """Returns an arena's walls before any has broken: its own, then those of its outline, and last the border."""
    return layout_of(arena.walls + walls_of(outline_of(arena)) + _BORDER)


def moving_walls(world: World) -> Sequence[Wall]:
    """Returns each bar, and each panel that is swinging."""
    turning = world.layout.turning
    return [wall for index in turning if (wall := world.walls[index]).spin] if turning else ()


def walls_at(world: World, box: Box) -> Sequence[Wall]:
    """Returns every wall that may overlap the box, in the order of the world's list."""
    near = world.layout.index.overlapping(*bounds_of(box))
    return [world.walls[index] for index in members(near)] if near else ()


def turn_walls(world: World) -> None:
    for wall in moving_walls(world):
        wall.before = wall.box
        if wall.spec.spin or 0 < wall.swing <= PANEL_SWING:
            wall.box = moved(wall.box, wall.box.center, wrap(wall.box.angle + wall.spin))
        if wall.swing:
            wall.swing -= 1
        elif wall.spec.kind == "panel":
            wall.spin = 0.0
    if world.tick % _REMAP_EVERY == 0 and any(_creeps(wall.spec) for wall in world.walls):
        remap_floor(world)


def turn_back(wall: Wall) -> None:
    """Undoes this tick's turn and reverses the wall. A panel goes back to where its swing began."""
    wall.box, wall.spin = wall.before, -wall.spin
    if wall.spec.kind == "panel":
        wall.swing = PANEL_SWING - 1 - wall.swing


def push_panel(world: World, panel: Wall, hit: Hit, team: Team) -> None:
    """Sets a panel swinging, if it is at rest and the shot has struck it outside its hub."""
    (x, y), (nx, ny) = panel.box.center, hit.normal
    lever = nx * (hit.point[1] - y) - ny * (hit.point[0] - x)  # The torque of a push along -n, which is offset x -n.
    if not panel.spin and abs(lever) > PANEL_HUB * max(panel.box.half_size):
        panel.spin, panel.swing = math.copysign(PANEL_SPIN, lever), PANEL_LATCH + PANEL_SWING
        world.events.append(WallStruck(panel.id, "panel", hit.point, team))


def wear(wall: Wall, damage: float) -> None:
    """Damages a wall, if it is cover. No other wall can break."""
    if wall.spec.kind == "cover":
        wall.strength -= damage


def remove_broken_cover(world: World) -> None:
    cover = world.layout.cover
    if cover and (broken := [wall for index in cover if (wall := world.walls[index]).strength <= 0.0]):
        world.events += [CoverBroke(wall.box.center, wall.box.half_size, wall.box.angle) for wall in broken]
        world.walls = [wall for wall in world.walls if wall not in broken]
        world.layout = layout_of(tuple(wall.spec for wall in world.walls))
        remap_floor(world)


def remap_floor(world: World) -> None:
    walls = ((wall.spec, math.degrees(wall.box.angle)) for wall in world.walls if wall.is_inner)
    world.floor = _map_floor(walls, world.floor.outline)


def _map_floor(walls: Iterable[tuple[WallSpec, float]], outline: Outline) -> Floor:
    """The floor for these walls, each given with its present angle in degrees."""
    specs = tuple(replace(spec, spin=0.0, angle=angle) if _creeps(spec) else spec for spec, angle in walls)
    return floor_of(specs, outline)


def _creeps(spec: WallSpec) -> bool:
    return 0 < abs(spec.spin) < CREEP


def first_wall(world: World, start: Point, end: Point, leaving: Wall | None = None) -> tuple[Wall, Hit] | None:
    """Returns the first wall that a line meets, and where. A line that bounces off a wall names it as `leaving`."""
    if (found := _first_entry(world, start, end, leaving)) is None:
        return None
    wall, entered = found
    return wall, hit_on(wall.box, start, end, entered)


def wall_between(world: World, start: Point, end: Point) -> Wall | None:
    """Returns the first wall that a line meets. This is quicker than also finding where."""
    found = _first_entry(world, start, end, None)
    return found and found[0]


def in_sight(world: World, start: Point, end: Point) -> bool:
    return _first_entry(world, start, end, None) is None


def _first_entry(world: World, start: Point, end: Point, leaving: Wall | None) -> tuple[Wall, Entry] | None:
    if not (near := world.layout.index.along(start, end)):
        return None
    walls, first = world.walls, None
    for index in members(near):
        wall = walls[index]
        entered = None if wall is leaving else line_entry(start, end, wall.box)
        if entered and (first is None or float(entered[0]) < float(first[1][0])):
            first = wall, entered
    return first
