"""Finding what each shot meets next: its segment is swept against the walls and units as they move."""

import math
import struct
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.collision import Box, Hit, first_hits, point_in_box, swept_hit
from game.collision.shapes import Point
from game.sim.combat.steering import passes
from game.sim.vectors import box_between
from game.sim.world import Body, Shot, Wall

# Tables are built through bytes, which numpy reads faster than tuples.
# That saves about 13% of a tick with sixteen bulwarks a side on `mirrors`.
_pack_shot = struct.Struct("4d").pack
_pack_box = struct.Struct("5d").pack


class Contact(NamedTuple):
    time: float  # As a fraction of the tick.
    shot: Shot
    body: Body
    hit: Hit
    start: Point  # Where the shot's segment began.
    from_inside: bool


def advance(shots: Sequence[Shot], bodies: Sequence[Body], since: float) -> list[Contact]:
    """Move each shot from fraction `since` of the tick to its first contact, or else to the tick's end."""

    def ignore(shot_indices: NDArray[np.intp], body_indices: NDArray[np.intp]) -> NDArray[np.bool_]:
        pairs = zip(shot_indices.tolist(), body_indices.tolist(), strict=True)
        return np.array([passes(shots[i], bodies[j]) for i, j in pairs], dtype=bool)

    starts, steps = _shot_table(shots)
    ends = starts + steps * (1 - since)
    before = [box_between(body.before, body.box, since) if since else body.before for body in bodies]
    struck, _ = first_hits(starts, ends, _box_table(before), _box_table([body.box for body in bodies]), ignore)

    contacts = []
    for shot, x, y, index in zip(shots, *ends.T.tolist(), struck.tolist(), strict=True):
        if index < 0:
            shot.x, shot.y = x, y
            continue
        # The batch only names the body. The one-shot test gives the point and the side.
        start, body = (shot.x, shot.y), bodies[index]
        hit = swept_hit(start, (x, y), before[index], body.box)
        assert hit is not None, "first_hits and swept_hit agree"
        from_inside = hit.t == 0 and point_in_box(start, before[index])
        contacts.append(Contact(since + hit.t * (1 - since), shot, body, hit, start, from_inside))
        shot.x, shot.y = hit.point
    return contacts


def within_reach(bodies: Sequence[Body], shot: Shot) -> list[Body]:
    """Leaves out the units that the shot cannot meet in this tick, for the sweep after a bounce.

    That saves about 4% of a tick with sixteen bulwarks a side on `mirrors`.
    """
    point, travel = (shot.x, shot.y), math.hypot(shot.dx, shot.dy)
    return [
        body
        for body in bodies
        if isinstance(body, Wall)
        or math.dist(body.box.center, point) < body.radius + travel + math.dist(body.before.center, body.box.center)
    ]


def _shot_table(shots: Sequence[Shot]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each shot's position, and its travel in a tick."""
    table = np.frombuffer(b"".join([_pack_shot(s.x, s.y, s.dx, s.dy) for s in shots])).reshape(-1, 4)
    return table[:, :2], table[:, 2:]


def _box_table(boxes: Sequence[Box]) -> NDArray[np.float64]:
    rows = [_pack_box(b.center[0], b.center[1], b.half_size[0], b.half_size[1], b.angle) for b in boxes]
    return np.frombuffer(b"".join(rows)).reshape(-1, 5)
