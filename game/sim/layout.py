"""What stays true of a world's walls until one of them breaks, so that no tick has to work it out again."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

from game.collision import Box
from game.collision.culling import BoundsIndex, bounds_of
from game.collision.shapes import Bounds
from game.content.specs import WallSpec
from game.content.specs.arenas import TURNS_BEAMS
from game.sim.floor import calm_around

# Sliding along an edge is a miss, so a shot could slip between two walls that only touch.
# Growing each by this much makes them overlap instead.
SEAL = 0.01


@dataclass(frozen=True, eq=False)
class Layout:
    """The walls as they were laid out, with the few that can change picked out by their places in `World.walls`.

    Get it from `layout_of`, because caches elsewhere compare layouts by identity.
    """

    specs: tuple[WallSpec, ...]
    boxes: tuple[Box, ...]  # A wall that can turn may have left its box.
    turning: tuple[int, ...]
    cover: tuple[int, ...]
    reflecting: tuple[int, ...]  # Mirrors and prisms, which turn a beam.
    bounds: tuple[Bounds, ...]  # Of all the floor that each wall can ever cover.
    index: BoundsIndex  # Of those bounds.

    @cached_property
    def calm(self) -> list[float]:
        """For each cell of the floor, the distance within which no wall can be, however it turns."""
        return calm_around(self.specs)


@lru_cache(maxsize=16)
def layout_of(specs: tuple[WallSpec, ...]) -> Layout:
    boxes = tuple(map(_box_of, specs))
    bounds = tuple(bounds_of(box, spec.can_turn) for box, spec in zip(boxes, specs, strict=True))
    return Layout(
        specs,
        boxes,
        turning=tuple(index for index, spec in enumerate(specs) if spec.can_turn),
        cover=tuple(index for index, spec in enumerate(specs) if spec.kind == "cover"),
        reflecting=tuple(index for index, spec in enumerate(specs) if spec.kind in TURNS_BEAMS),
        bounds=bounds,
        index=BoundsIndex(bounds),
    )


def _box_of(spec: WallSpec) -> Box:
    return Box(spec.center, (spec.size[0] / 2 + SEAL, spec.size[1] / 2 + SEAL), math.radians(spec.angle))
