"""Turns an Observation into one array of fixed size, for a neural network. docs/training.md lists the columns.

The array is a series of tables, each with a row for one thing, nearest first. A row's first column, `present`, is its
mask: it is 1, or the whole row is 0. Everything is seen from the cockpit, as so much ahead and so much to the right, so
what a network learns in one corner of the field holds in every other. All values lie between -1 and 1.

This is here and not in `game.learn` so that a trained bot can use it without Gymnasium. It runs in every step of
training, and the rows are few, so it packs plain floats: numpy would spend longer on each call than these sums take.
"""

import math
import struct
from collections.abc import Iterable, Sequence
from itertools import accumulate, starmap
from math import atan2, hypot

import numpy as np
from numpy.typing import NDArray

from game.bots.observation import Observation, Unit, Wall
from game.collision.segments import first_box_hit
from game.collision.shapes import SIDES, Box, Point
from game.content.constants import FIELD_CENTER

Array = NDArray[np.float32]
Row = tuple[float, ...]
_Shape = tuple[float, ...]  # A wall's centre x and y, the cosine and sine of its heading, and its two half sizes.

# What counts as 1.
FAR = 1000.0
NEAR = 300.0
FAST = 1000.0  # Units a second.
LONG = 3.0  # Seconds.
CHARGES = 3
PLATE = 100.0  # Of armor on one side, so that the thinnest shows. A core is given as a share, since a boss's is huge.
MISS = 100.0  # By which a shot will pass.

CLOSE_WALL = 100.0  # A wall this far off has a `nearness` of a half.
FINE_AIM = 0.2  # Radians. An `aim` this far off is a half, so most of the range goes to the angles that decide a hit.

_HEALTH = "front_plate right_plate rear_plate left_plate core"
_UNIT = (
    f"present toward_ahead toward_right distance closing crossing facing facing_right aim in_sight {_HEALTH} "
    "size open_for dashing fodder hazard boss front_closed right_closed rear_closed left_closed"
)
_LINE = "present ahead right along_ahead along_right"
COLUMNS = {
    table: tuple(names.split())
    for table, names in {
        "me": f"speed_ahead speed_right spin {_HEALTH} charges meter fire_wait laser_wait dash_wait shield overdrive "
        "dashing center_ahead center_right zone_room has_goal goal_ahead goal_right",
        "enemies": _UNIT,
        "allies": _UNIT,
        "shots": "present ahead right speed_ahead speed_right miss",
        "warnings": f"{_LINE} progress locked beam ram",
        "beams": f"{_LINE} width",
        "walls": "present toward_ahead toward_right nearness mirror cover bumper panel prism spin",
        "pickups": "present ahead right laser repair shield overdrive",
        "arrivals": "present ahead right progress hostile",
        "devices": "present ahead right own hostile mine dark",
        "lures": "present ahead right aim",
    }.items()
}
_FLOAT = np.dtype(np.float32)
_PACK = {table: struct.Struct(f"{len(columns)}f").pack for table, columns in COLUMNS.items()}
# The last six columns of a wall tell its kind, and are packed only when it changes.
_pack_wall_place, _pack_wall_kind = struct.Struct("4f").pack, struct.Struct("6f").pack
_PICKUPS = {kind: tuple(kind == each for each in COLUMNS["pickups"][3:]) for kind in COLUMNS["pickups"][3:]}
_ALL_OPEN = (0.0,) * len(SIDES)
_CELL = 40.0  # The nearest walls are chosen once for each square of this size.


class Encoder:
    """An encoder gives each table a fixed number of rows. What does not fit is left out, furthest first."""

    def __init__(
        self,
        *,
        enemies: int = 8,
        allies: int = 3,
        shots: int = 12,
        warnings: int = 6,
        beams: int = 2,
        walls: int = 4,
        pickups: int = 2,
        arrivals: int = 4,
        devices: int = 4,
        lures: int = 2,
    ) -> None:
        counts = 1, enemies, allies, shots, warnings, beams, walls, pickups, arrivals, devices, lures
        self._rows = dict(zip(COLUMNS, counts, strict=True))
        for table, count in self._rows.items():
            if not isinstance(count, int) or count < 0:
                raise ValueError(f"{table} must be a number of rows, 0 or more, not {count!r}")
        sizes = [count * len(COLUMNS[table]) for table, count in self._rows.items()]
        *starts, self.size = accumulate(sizes, initial=0)
        self._starts = dict(zip(COLUMNS, starts, strict=True))
        # `struct` cuts each table's bytes to its size, or fills them up with zeros.
        self._format = "".join(f"{size * _FLOAT.itemsize}s" for size in sizes)
        self._least, self._most = np.full(self.size, -1, np.float32), np.full(self.size, 1, np.float32)
        self._walls = _WallMap(walls)

    def __repr__(self) -> str:
        return f"Encoder({', '.join(f'{table}={count}' for table, count in self._rows.items() if table != 'me')})"

    def __call__(self, seen: Observation) -> Array:
        """Returns a new array of `size` values."""
        eye, rows, walls = _Cockpit(seen), self._rows, self._walls
        if seen.walls is not walls.known:
            walls.follow(seen.walls)
        packed = struct.pack(
            self._format,
            eye.own_row(),
            eye.unit_rows(seen.enemies[: rows["enemies"]], walls.inner),
            eye.unit_rows(seen.allies[: rows["allies"]], walls.inner) if seen.allies else b"",
            eye.shot_rows() if seen.shots else b"",
            eye.warning_rows() if seen.warnings else b"",
            eye.beam_rows() if seen.beams or seen.burns else b"",
            eye.wall_rows(walls.nearest(eye.x, eye.y)),
            eye.pickup_rows() if seen.pickups else b"",
            eye.arrival_rows() if seen.arrivals else b"",
            eye.device_rows() if seen.devices else b"",
            eye.lure_rows() if seen.lures else b"",
        )
        # These two are quicker than `clip`.
        array: Array = np.maximum(np.minimum(np.frombuffer(packed, _FLOAT), self._most), self._least)
        return array

    def tables(self, array: Array) -> dict[str, Array]:
        """Cuts an array, or a batch of them, into its tables of rows and columns. Nothing is copied."""
        tables = {}
        for table, start in self._starts.items():
            rows, columns = self._rows[table], len(COLUMNS[table])
            tables[table] = array[..., start : start + rows * columns].reshape(*array.shape[:-1], rows, columns)
        return tables

    @staticmethod
    def columns(table: str) -> tuple[str, ...]:
        return COLUMNS[table]


class _Cockpit:
    """Packs the rows of one observation, each in the order of its `COLUMNS`.

    A vector (x, y) of the field is `x * cos + y * sin` ahead, and `y * cos - x * sin` to the right. The rows that
    every step has write that out, since calls would slow training down. The others ask `place`.
    """

    __slots__ = ("cos", "seen", "sin", "x", "y")

    def __init__(self, seen: Observation) -> None:
        box = seen.me.box
        self.seen = seen
        self.x, self.y = box.center
        self.cos, self.sin = math.cos(box.angle), math.sin(box.angle)

    def place(self, point: Point) -> Point:
        """Returns how far ahead and to the right a point is, as shares of `FAR`."""
        x, y = (point[0] - self.x) / FAR, (point[1] - self.y) / FAR
        return x * self.cos + y * self.sin, y * self.cos - x * self.sin

    def own_row(self) -> bytes:
        seen, cos, sin = self.seen, self.cos, self.sin
        me, room = seen.me, 1.0
        (vx, vy), (front, right, rear, left) = me.velocity, me.plates
        center_ahead, center_right = self.place(FIELD_CENTER)
        goal_ahead, goal_right = self.place(seen.goal) if seen.goal else (0.0, 0.0)
        if zone := seen.safe_zone:
            (x, y), (half_x, half_y) = zone.center, zone.half_size
            room = min(half_x - abs(self.x - x), half_y - abs(self.y - y)) / NEAR
        return _PACK["me"](
            (vx * cos + vy * sin) / FAST, (vy * cos - vx * sin) / FAST, me.spin / math.tau,
            front / PLATE, right / PLATE, rear / PLATE, left / PLATE, me.core / me.full_core,
            me.charges / CHARGES, me.meter, me.fire_wait / LONG, me.laser_wait / LONG, me.dash_wait / LONG,
            me.shield / LONG, me.overdrive / LONG, me.dashing, center_ahead, center_right,
            room, seen.goal is not None, goal_ahead, goal_right,
        )  # fmt: skip

    def unit_rows(self, units: Iterable[Unit], walls: Sequence[Box]) -> bytes:
        me, cos, sin, rows = self.seen.me, self.cos, self.sin, b""
        own_vx, own_vy = me.velocity
        for unit in units:
            box = unit.box
            (x, y), (vx, vy), (front, right, rear, left) = box.center, unit.velocity, unit.plates
            x, y = x - self.x, y - self.y
            distance = hypot(x, y) or 1.0
            toward_x, toward_y = x / distance, y / distance
            gain_x, gain_y = (vx - own_vx) / FAST, (vy - own_vy) / FAST
            showing = atan2(-y, -x) - box.angle  # Where I am, measured from its nose.
            flight = self.seen.delay + distance / me.shot_speed
            x, y = x + vx * flight, y + vy * flight  # Where a shot would meet it.
            aim = atan2(y * cos - x * sin, x * cos + y * sin)
            in_sight = not (walls and first_box_hit(me.box.center, box.center, walls))
            shut = unit.sealed + unit.mirrors
            front_shut, right_shut, rear_shut, left_shut = map(shut.__contains__, SIDES) if shut else _ALL_OPEN
            rows += _PACK["enemies"](
                1.0, toward_x * cos + toward_y * sin, toward_y * cos - toward_x * sin, distance / FAR,
                -gain_x * toward_x - gain_y * toward_y, gain_y * toward_x - gain_x * toward_y,
                math.cos(showing), math.sin(showing), aim / (abs(aim) + FINE_AIM), in_sight,
                front / PLATE, right / PLATE, rear / PLATE, left / PLATE, unit.core / unit.full_core,
                box.half_size[0] / NEAR, unit.open_for / LONG, unit.dashing, unit.fodder, unit.hazard, unit.boss,
                front_shut, right_shut, rear_shut, left_shut,
            )  # fmt: skip
        return rows

    def shot_rows(self) -> bytes:
        cos, sin = self.cos, self.sin
        rows: list[Row] = []
        for shot in self.seen.shots:
            if shot.hostile:
                x, y = shot.point
                vx, vy = shot.velocity
                x, y = x - self.x, y - self.y
                miss = (x * vy - y * vx) / (hypot(vx, vy) or 1.0)
                ahead, right = (x * cos + y * sin) / FAR, (y * cos - x * sin) / FAR
                speed_ahead, speed_right = (vx * cos + vy * sin) / FAST, (vy * cos - vx * sin) / FAST
                rows.append((1.0, ahead, right, speed_ahead, speed_right, miss / MISS))
        return _nearest_first("shots", rows) if rows else b""

    def warning_rows(self) -> bytes:
        hostile = [each for each in self.seen.warnings if each.hostile]
        rows = [(*self._line(it.path), it.progress, it.locked, it.kind == "beam", it.kind == "ram") for it in hostile]
        return _nearest_first("warnings", rows)

    def beam_rows(self) -> bytes:
        hostile = [each for each in self.seen.beams + self.seen.burns if each.hostile]
        return _nearest_first("beams", [(*self._line(each.path), 2 * each.half_width / NEAR) for each in hostile])

    def pickup_rows(self) -> bytes:
        rows = [(1.0, *self.place(each.box.center), *_PICKUPS[each.kind]) for each in self.seen.pickups]
        return _nearest_first("pickups", rows)

    def arrival_rows(self) -> bytes:
        rows = [(1.0, *self.place(each.point), each.progress, each.hostile) for each in self.seen.arrivals]
        return _nearest_first("arrivals", rows)

    def device_rows(self) -> bytes:
        devices = self.seen.devices
        rows = [(1.0, *self.place(it.point), it.own, it.hostile, it.shape == "mine", it.dark / LONG) for it in devices]
        return _nearest_first("devices", rows)

    def lure_rows(self) -> bytes:
        return _nearest_first("lures", [(1.0, *self.place(it.point), it.kind == "aim") for it in self.seen.lures])

    def wall_rows(self, walls: Iterable[tuple[_Shape, bytes]]) -> bytes:
        cos, sin, rows = self.cos, self.sin, b""
        for shape, kind in walls:
            x, y = _way_to_wall(self.x, self.y, shape)
            distance = hypot(x, y) or 1.0
            ahead, right = (x * cos + y * sin) / distance, (y * cos - x * sin) / distance
            rows += _pack_wall_place(1.0, ahead, right, CLOSE_WALL / (CLOSE_WALL + distance)) + kind
        return rows

    def _line(self, path: Sequence[Point]) -> Row:
        """The point of a path that is nearest to me, and the way that the path runs there."""
        here, turn = complex(self.x, self.y), complex(self.cos, -self.sin)
        start, *ends = [(complex(*point) - here) * turn for point in path]  # Real is ahead, and imag is to the right.
        nearest, way, least = start, 0j, math.inf
        for end in ends:
            if length := abs(end - start):
                along = (end - start) / length
                point = start + along * min(max((-start / along).real, 0.0), length)
                if abs(point) < least:
                    nearest, way, least = point, along, abs(point)
            start = end
        return 1.0, nearest.real / FAR, nearest.imag / FAR, way.real, way.imag


class _WallMap:
    """Finds the nearest walls without measuring them all in every tick.

    They are ranked once for each square of the floor, from its middle, so two that are about as near may swap places.
    A wall that moves is ranked by all the floor that it can cover. So the answer never depends on earlier calls.
    """

    def __init__(self, count: int) -> None:
        self.inner: list[Box] = []  # Those that can come between two hulls.
        self.known: Sequence[Wall] = ()  # The walls that it last followed.
        self._count = count
        self._poses: list[tuple[_Shape, bytes]] = []  # Each wall as it is now, with the columns that tell its kind.
        self._sweeps: list[_Shape] = []  # All the floor that each can ever cover.
        self._by_cell: dict[tuple[float, float], list[int]] = {}

    def follow(self, walls: Sequence[Wall]) -> None:
        if len(walls) != len(self.known):
            self._poses, self._sweeps, self._by_cell = list(map(_pose, walls)), list(map(_sweep, walls)), {}
        else:
            for index, (wall, known) in enumerate(zip(walls, self.known, strict=True)):
                if wall is not known:
                    self._poses[index] = _pose(wall)
                    if (sweep := _sweep(wall)) != self._sweeps[index]:
                        self._sweeps[index], self._by_cell = sweep, {}
        self.known, self.inner = walls, [wall.box for wall in walls if not wall.border]

    def nearest(self, x: float, y: float) -> Iterable[tuple[_Shape, bytes]]:
        cell = x // _CELL, y // _CELL
        if (chosen := self._by_cell.get(cell)) is None:
            chosen = self._by_cell[cell] = self._ranked((cell[0] + 0.5) * _CELL, (cell[1] + 0.5) * _CELL)
        return map(self._poses.__getitem__, chosen)

    def _ranked(self, x: float, y: float) -> list[int]:
        distances = [hypot(*_way_to_wall(x, y, sweep)) for sweep in self._sweeps]
        return sorted(range(len(distances)), key=distances.__getitem__)[: self._count]


def _way_to_wall(x: float, y: float, shape: _Shape) -> Point:
    """Returns the vector to a wall's nearest point. Along each of the wall's own axes, that is the overhang."""
    center_x, center_y, cos, sin, half_x, half_y = shape
    x, y = center_x - x, center_y - y
    if sin:
        x, y = x * cos + y * sin, y * cos - x * sin
    x = x - half_x if x > half_x else x + half_x if x < -half_x else 0.0
    y = y - half_y if y > half_y else y + half_y if y < -half_y else 0.0
    return (x * cos - y * sin, y * cos + x * sin) if sin else (x, y)


def _shape(box: Box) -> _Shape:
    return *box.center, math.cos(box.angle), math.sin(box.angle), *box.half_size


def _pose(wall: Wall) -> tuple[_Shape, bytes]:
    features = [wall.feature == feature for feature in ("bumper", "panel", "prism")]
    cover = wall.strength if wall.kind == "cover" else 0.0
    return _shape(wall.box), _pack_wall_kind(wall.kind == "mirror", cover, *features, wall.spin / math.pi)


def _sweep(wall: Wall) -> _Shape:
    reach = max(wall.box.half_size)
    return (*wall.box.center, 1.0, 0.0, reach, reach) if wall.spin or wall.feature == "panel" else _shape(wall.box)


def _nearest_first(table: str, rows: Sequence[Row]) -> bytes:
    """Sorts and packs rows that begin with `present`, `ahead` and `right`."""
    if len(rows) > 1:
        rows = sorted(rows, key=lambda row: hypot(row[1], row[2]))
    return b"".join(starmap(_PACK[table], rows))
