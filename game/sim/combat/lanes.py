"""Where a beam's light goes. Walls cut its strip lengthwise into lanes, each of which ends on one face of one wall.

The sums are done in the beam's frame: `u` is the distance ahead and `v` the distance to the right of the centre line.
A mirror reflects the frame itself, so a ray keeps its `v`, and `u` goes on counting along the whole path.
A prism reflects the light in the same way, but does not stop the lane that meets it.
"""

import math
from collections.abc import Collection, Iterable, Sequence
from copy import copy
from itertools import combinations, pairwise
from operator import attrgetter

from msgspec import Struct

from game.collision import Box, Hit
from game.collision.culling import BoundsIndex, bounds_of, boxes_near, members
from game.collision.lasers import strip_hit
from game.collision.shapes import Point, moved

BEAM_REACH = 2400.0  # Along the whole path. More than the field's diagonal.
MOST_MIRRORS = 4
_HAIR = 1e-6  # Anything narrower than this is a rounding error.
_SUNK = 0.25  # A hull that is pressed against a mirror may lie this far inside it.

# A wall's centre and radius; then the ways to two neighbouring corners. The other two lie opposite.
_Span = tuple[float, float, float, float, float, float, float]
# A wall in a beam's frame: its least `u`, its index, `u` of its centre and of those two ways, and the same for `v`.
_WallInStrip = tuple[float, int, float, float, float, float, float, float]

# Each side of a box, with the corners at its ends. Corners go round one way, so a side faces the light if `v` falls
# along it. A mirror swaps left and right.
_SIDES = tuple((side, (side + 1) % 4, side) for side in range(4))
_MIRRORED_SIDES = tuple((side, right, left) for side, left, right in _SIDES)
_IN_ORDER = attrgetter("wall", "side")


class Obstacles:
    """The walls at one moment, laid out for many casts. `prisms` holds indexes into the boxes."""

    def __init__(self, boxes: Sequence[Box], mirrors: tuple[bool, ...], prisms: tuple[int, ...] = ()) -> None:
        self.boxes, self.mirrors, self.prisms = boxes, mirrors, prisms
        self.spans = [_span_of(box) for box in boxes]
        self._index = BoundsIndex([bounds_of(box) for box in boxes])
        # These are sets of walls, with a bit for each, as the index gives them.
        self._turned = 0  # These have left the bounds that the index knows.
        self._present = (1 << len(boxes)) - 1

    def turned(self, angles: Iterable[tuple[int, float]]) -> "Obstacles":
        """Returns the same walls with some of them, given by index, at new angles."""
        later, boxes = copy(self), list(self.boxes)
        later.boxes, later.spans = boxes, self.spans.copy()
        for wall, angle in angles:
            if angle != boxes[wall].angle:
                boxes[wall] = moved(boxes[wall], boxes[wall].center, angle)
                later.spans[wall] = _span_of(boxes[wall])
                later._turned |= 1 << wall
        return later

    def without(self, walls: Collection[int]) -> "Obstacles":
        """Returns the same walls with some taken away. The rest keep their indexes."""
        fewer = copy(self)
        for wall in walls:
            fewer._present &= ~(1 << wall)
        return fewer

    def along(self, start: Point, end: Point, margin: float) -> tuple[int, ...]:
        """The index of every wall within `margin` of a segment, and of some that are further off."""
        return members((self._index.along(start, end, margin) | self._turned) & self._present)

    def near(self, point: Point, reach: float) -> list[Box]:
        """Every wall that stops light within `reach` of the point, and perhaps some a little further off."""
        opaque = [self.boxes[wall] for wall in self.along(point, point, reach) if wall not in self.prisms]
        return boxes_near(opaque, point, reach) if opaque else []


def _span_of(box: Box) -> _Span:
    (x, y), ((a_x, a_y), (b_x, b_y), _, _) = box.center, box.corners
    return x, y, math.hypot(*box.half_size) + _HAIR, a_x - x, a_y - y, b_x - x, b_y - y


class BeamFrame(Struct, frozen=True, gc=False):
    """The axes along which `u` and `v` are measured."""

    origin: Point  # Beyond a mirror, the emitter's image.
    forward: Point
    right: Point

    def point(self, u: float, v: float) -> Point:
        (x, y), (forward_x, forward_y), (right_x, right_y) = self.origin, self.forward, self.right
        return x + u * forward_x + v * right_x, y + u * forward_y + v * right_y

    def locate(self, point: Point) -> tuple[float, float]:
        """A point's `u` and `v`."""
        (x, y), (forward_x, forward_y), (right_x, right_y) = self.origin, self.forward, self.right
        dx, dy = point[0] - x, point[1] - y
        return dx * forward_x + dy * forward_y, dx * right_x + dy * right_y


class Face(Struct, frozen=True, gc=False):
    """A line that lies across the beam from `v = low` to `v = high`."""

    low: float
    high: float
    u_at_low: float
    slope: float
    wall: int = -1  # An index into the obstacles. The emitter and the end of the beam's reach have none.
    side: int = 0

    def u(self, v: float) -> float:
        return self.u_at_low + (v - self.low) * self.slope


class Lane(Struct, frozen=True, gc=False):
    """The rays from `v = low` to `v = high`, between the face that they leave and the face that stops them."""

    frame: BeamFrame
    low: float
    high: float
    start: Face
    stop: Face
    mirrors: tuple[tuple[int, int], ...]  # The wall and the side of each mirror that the light came by.

    @property
    def nearest(self) -> float:
        """The least `u` at which a ray starts."""
        return self.start.u(self.low if self.start.slope > 0.0 else self.high)

    @property
    def furthest(self) -> float:
        return self.stop.u(self.high if self.stop.slope > 0.0 else self.low)

    @property
    def angle(self) -> float:
        return math.atan2(self.frame.forward[1], self.frame.forward[0])

    @property
    def outline(self) -> tuple[Point, Point, Point, Point]:
        """The lane's corners: out along the low edge, and back along the high one."""
        return *self.ray(self.low), *self.ray(self.high)[::-1]

    def ray(self, v: float) -> tuple[Point, Point]:
        (x, y), (forward_x, forward_y), (right_x, right_y) = self.frame.origin, self.frame.forward, self.frame.right
        x, y, near, far = x + v * right_x, y + v * right_y, self.start.u(v), self.stop.u(v)
        return (x + near * forward_x, y + near * forward_y), (x + far * forward_x, y + far * forward_y)


def cast(obstacles: Obstacles, origin: Point, angle: float, low: float, high: float) -> tuple[Lane, ...]:
    """Cuts a strip that starts clear of walls into lanes. Each lane is followed by its own reflections."""
    cos, sin = math.cos(angle), math.sin(angle)
    return tuple(_lanes(obstacles, BeamFrame(origin, (cos, sin), (-sin, cos)), Face(low, high, 0.0, 0.0), ()))


def lane_hits_box(lane: Lane, box: Box) -> Hit | None:
    """The laser test on the lane's strip. Its ends are slanted, so the contact must also lie between them."""
    frame, low, high, start, stop = lane.frame, lane.low, lane.high, lane.start, lane.stop
    hit = strip_hit(frame.point(lane.nearest, (low + high) / 2), lane.angle, (high - low) / 2, box)
    if hit is None:
        return None
    u, v = frame.locate(hit.point)
    return Hit(u, hit.point, hit.normal, hit.side) if start.u(v) - _SUNK <= u < stop.u(v) else None


def _lanes(obstacles: Obstacles, frame: BeamFrame, start: Face, mirrors: tuple[tuple[int, int], ...]) -> list[Lane]:
    lanes, faces = [], _faces_ahead(obstacles, frame, start)
    if glass := [face for face in faces if face.wall in obstacles.prisms] if obstacles.prisms else []:
        faces = [face for face in faces if face.wall not in obstacles.prisms]
    # A fork is not turned again, or the wedge of one beam would cover most of an arena that has a few prisms.
    may_turn = len(mirrors) < MOST_MIRRORS and start.wall not in obstacles.prisms
    for low, high, stop in _nearest(faces):
        lanes.append(Lane(frame, low, high, start, stop, mirrors))
        if may_turn and stop.wall >= 0 and obstacles.mirrors[stop.wall]:
            lanes += _lanes_off(obstacles, frame, stop, low, high, mirrors)
    for pane in glass if may_turn else ():
        for low, high, first in _nearest([*faces, pane]):
            if first is pane:
                lanes += _lanes_off(obstacles, frame, pane, low, high, mirrors)
    return lanes


def _lanes_off(
    obstacles: Obstacles, frame: BeamFrame, face: Face, low: float, high: float, mirrors: tuple[tuple[int, int], ...]
) -> list[Lane]:
    """The lanes of the light that a face reflects from `v = low` to `v = high`."""
    lit = Face(low, high, face.u(low), face.slope, face.wall, face.side)
    return _lanes(obstacles, _reflected(frame, lit), lit, (*mirrors, (face.wall, face.side)))


def _faces_ahead(obstacles: Obstacles, frame: BeamFrame, start: Face) -> list[Face]:
    """The parts of walls' faces that are in the strip and turned toward the light, and the end of its reach."""
    (forward_x, forward_y), (right_x, right_y) = frame.forward, frame.right
    sides = _MIRRORED_SIDES if forward_x * right_y < forward_y * right_x else _SIDES
    least, most = start.low, start.high
    faces = [Face(least, most, BEAM_REACH, 0.0)]
    depth = BEAM_REACH  # No ray gets further than this.
    for nearest, wall, u, a_u, b_u, v, a_v, b_v in _walls_in_strip(obstacles, frame, start):
        if nearest > depth:
            break
        us, vs = (u + a_u, u + b_u, u - a_u, u - b_u), (v + a_v, v + b_v, v - a_v, v - b_v)
        for side, left, right in sides:
            v_left, v_right = vs[left], vs[right]
            low, high = v_left if v_left > least else least, v_right if v_right < most else most
            if high - low <= _HAIR:
                continue
            slope = (us[right] - us[left]) / (v_right - v_left)
            u_low, u_high = us[left] + (low - v_left) * slope, us[left] + (high - v_left) * slope
            if (u_low < depth or u_high < depth) and (u_low + u_high) / 2 > start.u((low + high) / 2) - _HAIR:
                faces.append(Face(low, high, u_low, slope, wall, side))
                if low == least and high == most and wall not in obstacles.prisms:
                    depth = min(depth, (u_low if u_low > u_high else u_high) + _HAIR)
    if len(faces) == 2 and depth < BEAM_REACH:
        return faces[1:]  # One face stops all the light, as it does for most lanes.
    faces = [face for face in faces if face.u_at_low <= depth or face.u(face.high) <= depth]
    return sorted(faces, key=_IN_ORDER) if len(faces) > 1 else faces


def _walls_in_strip(obstacles: Obstacles, frame: BeamFrame, start: Face) -> list[_WallInStrip]:
    """The walls that reach into the strip, nearest first."""
    (x, y), (forward_x, forward_y), (right_x, right_y) = frame.origin, frame.forward, frame.right
    least, most = start.low, start.high
    middle, half_width = x * right_x + y * right_y + (least + most) / 2, (most - least) / 2
    behind = start.u(least if start.slope > 0.0 else most) - _HAIR  # No ray starts before this.
    v = (least + most) / 2
    axis_x, axis_y, spans, found = x + v * right_x, y + v * right_y, obstacles.spans, []
    first = axis_x + behind * forward_x, axis_y + behind * forward_y
    last = axis_x + BEAM_REACH * forward_x, axis_y + BEAM_REACH * forward_y
    for wall in obstacles.along(first, last, half_width + _HAIR):
        center_x, center_y, radius, a_x, a_y, b_x, b_y = spans[wall]
        if abs(center_x * right_x + center_y * right_y - middle) > half_width + radius:
            continue
        v = (center_x - x) * right_x + (center_y - y) * right_y
        a_v, b_v = a_x * right_x + a_y * right_y, b_x * right_x + b_y * right_y
        spread = abs(a_v) if a_v * a_v > b_v * b_v else abs(b_v)
        if v + spread <= least or v - spread >= most or wall == start.wall:
            continue
        u = (center_x - x) * forward_x + (center_y - y) * forward_y
        a_u, b_u = a_x * forward_x + a_y * forward_y, b_x * forward_x + b_y * forward_y
        extent = abs(a_u) if a_u * a_u > b_u * b_u else abs(b_u)
        if u + extent >= behind:
            found.append((u - extent, wall, u, a_u, b_u, v, a_v, b_v))
    found.sort()
    return found


def _nearest(faces: list[Face]) -> list[tuple[float, float, Face]]:
    """Each stretch of `v`, with the face that its rays meet first. That changes only where faces end or cross."""
    if len(faces) == 1:
        return [(faces[0].low, faces[0].high, faces[0])]
    cuts = {v for face in faces for v in (face.low, face.high)}
    for a, b in combinations(faces, 2):
        if a.slope != b.slope:
            crossing = a.low + (b.u(a.low) - a.u_at_low) / (a.slope - b.slope)
            if a.low < crossing < a.high and b.low < crossing < b.high:
                cuts.add(crossing)
    stretches: list[tuple[float, float, Face]] = []
    for low, high in pairwise(sorted(cuts)):
        if high - low > _HAIR:
            v, first, least = (low + high) / 2, faces[0], math.inf
            for face in faces:
                # Of two faces that lie flush, the earlier wall's wins, as it does for a shot.
                if face.low < v < face.high and (u := face.u(v)) < least - _HAIR:
                    first, least = face, u
            if stretches and stretches[-1][2] is first:
                low = stretches.pop()[0]
            stretches.append((low, high, first))
    return stretches


def _reflected(frame: BeamFrame, mirror: Face) -> BeamFrame:
    # In the frame the mirror is the line u - slope * v = depth, whose normal is n = (1, -slope).
    # A direction d becomes d - 2 (d . n) n / (n . n), and the origin moves by 2 depth n / (n . n).
    (x, y), (forward_x, forward_y), (right_x, right_y) = frame.origin, frame.forward, frame.right
    slope, depth = mirror.slope, mirror.u(0.0)
    scale = 2 / (1 + slope * slope)
    dx, dy = (forward_x - slope * right_x) * scale, (forward_y - slope * right_y) * scale
    return BeamFrame(
        (x + depth * dx, y + depth * dy), (forward_x - dx, forward_y - dy), (right_x + slope * dx, right_y + slope * dy)
    )
