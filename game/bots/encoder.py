"""Turns an Observation into one array of fixed size, for a neural network. docs/training.md lists the columns.

The array is a series of tables, each with a row for one thing, nearest first. A row's first column, `present`, is its
mask: it is 1, or the whole row is 0. Everything is seen from the cockpit, as so much ahead and so much to the right, so
what a network learns in one corner of the field holds in every other. All values lie between -1 and 1.

This is here and not in `game.learn` so that a trained bot can use it without Gymnasium. It runs in every step of
training, and the rows are few, so it packs plain floats: numpy would spend longer on each call than these sums take.
"""

import math
from cmath import phase, rect
from collections.abc import Iterable, Sequence
from itertools import accumulate
from struct import Struct

import numpy as np
from numpy.typing import NDArray

from game.bots.observation import Observation, Unit, Wall
from game.collision.segments import first_box_hit
from game.collision.shapes import SIDES, Box, Point
from game.content.constants import FIELD_CENTER

Array = NDArray[np.float32]
Row = tuple[float, ...]
_Shape = tuple[complex, complex, float, float]  # A wall's centre, its heading, and its two half sizes.

# What counts as 1.
FAR = 1000.0
NEAR = 300.0
FAST = 1000.0  # Units a second.
LONG = 3.0  # Seconds.
CHARGES = 3
PLATE = 100.0  # Of armor on one side.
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
_PACK = {table: Struct(f"{len(columns)}f") for table, columns in COLUMNS.items()}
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
        *starts, self.size = accumulate((count * len(COLUMNS[table]) for table, count in self._rows.items()), initial=0)
        self._starts = dict(zip(COLUMNS, starts, strict=True))
        self._least, self._most = np.full(self.size, -1, np.float32), np.full(self.size, 1, np.float32)
        self._walls = _WallMap(walls)

    def __repr__(self) -> str:
        return f"Encoder({', '.join(f'{table}={count}' for table, count in self._rows.items() if table != 'me')})"

    def __call__(self, seen: Observation) -> Array:
        """Returns a new array of `size` values."""
        self._walls.follow(seen.walls)
        eye, buffer, rows, inner = _Cockpit(seen), bytearray(4 * self.size), self._rows, self._walls.inner
        _PACK["me"].pack_into(buffer, 0, *eye.own_row())
        self._fill(buffer, "walls", eye.wall_rows(self._walls.nearest(seen.me.box.center)))
        if seen.enemies:
            self._fill(buffer, "enemies", [eye.unit_row(unit, inner) for unit in seen.enemies[: rows["enemies"]]])
        if seen.allies:
            self._fill(buffer, "allies", [eye.unit_row(unit, inner) for unit in seen.allies[: rows["allies"]]])
        if seen.shots:
            self._fill(buffer, "shots", eye.shot_rows())
        if seen.warnings:
            self._fill(buffer, "warnings", eye.warning_rows())
        if seen.beams or seen.burns:
            self._fill(buffer, "beams", eye.beam_rows())
        if seen.pickups:
            self._fill(buffer, "pickups", eye.pickup_rows())
        if seen.arrivals:
            self._fill(buffer, "arrivals", eye.arrival_rows())
        if seen.devices:
            self._fill(buffer, "devices", eye.device_rows())
        if seen.lures:
            self._fill(buffer, "lures", eye.lure_rows())
        array = np.frombuffer(buffer, np.float32)
        np.minimum(array, self._most, out=array)  # These two take half as long as `clip`.
        np.maximum(array, self._least, out=array)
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

    def _fill(self, buffer: bytearray, table: str, rows: Sequence[Row]) -> None:
        packer, offset = _PACK[table], 4 * self._starts[table]
        for row in rows[: self._rows[table]]:
            packer.pack_into(buffer, offset, *row)
            offset += packer.size


class _Cockpit:
    """Works out the rows of one observation, each in the order of its `COLUMNS`.

    Points are complex numbers here, so one product turns a vector.
    """

    __slots__ = ("here", "seen", "turn", "velocity")

    def __init__(self, seen: Observation) -> None:
        box = seen.me.box
        self.seen, self.here = seen, complex(*box.center)
        self.turn = rect(1.0, -box.angle)  # Once a vector is multiplied by this, real is ahead and imag is right.
        self.velocity = complex(*seen.me.velocity) * self.turn

    def place(self, point: Point) -> complex:
        return (complex(*point) - self.here) * self.turn

    def own_row(self) -> Row:
        seen, me = self.seen, self.seen.me
        speed, center = self.velocity / FAST, self.place(FIELD_CENTER) / FAR
        goal, room = self.place(seen.goal) / FAR if seen.goal else 0j, 1.0
        if zone := seen.safe_zone:
            off = self.here - complex(*zone.center)
            room = min(zone.half_size[0] - abs(off.real), zone.half_size[1] - abs(off.imag)) / NEAR
        return (
            speed.real, speed.imag, me.spin / math.tau, *_health(me),
            me.charges / CHARGES, me.meter, me.fire_wait / LONG, me.laser_wait / LONG, me.dash_wait / LONG,
            me.shield / LONG, me.overdrive / LONG, me.dashing, center.real, center.imag,
            room, seen.goal is not None, goal.real, goal.imag,
        )  # fmt: skip

    def unit_row(self, unit: Unit, walls: Sequence[Box]) -> Row:
        me, box = self.seen.me, unit.box
        place, velocity = self.place(box.center), complex(*unit.velocity) * self.turn
        distance = abs(place) or 1.0
        toward = place / distance
        passing = (velocity - self.velocity) * toward.conjugate() / FAST  # Along the line to it, and across that line.
        showing = phase(-place) + me.box.angle - box.angle  # Where I am, measured from its nose.
        aim = phase(place + velocity * (self.seen.delay + distance / me.shot_speed))
        in_sight = not (walls and first_box_hit(me.box.center, box.center, walls))
        closed = unit.sealed + unit.mirrors
        return (
            1.0, toward.real, toward.imag, distance / FAR, -passing.real, passing.imag,
            math.cos(showing), math.sin(showing), aim / (abs(aim) + FINE_AIM), in_sight, *_health(unit),
            box.half_size[0] / NEAR, unit.open_for / LONG, unit.dashing, unit.fodder, unit.hazard, unit.boss,
            *([side in closed for side in SIDES] if closed else _ALL_OPEN),
        )  # fmt: skip

    def shot_rows(self) -> list[Row]:
        rows: list[Row] = []
        for shot in self.seen.shots:
            if shot.hostile:
                place, speed = self.place(shot.point) / FAR, complex(*shot.velocity) * self.turn / FAST
                miss = (-place * speed.conjugate()).imag / (abs(speed) or 1.0) * FAR / MISS
                rows.append((1.0, place.real, place.imag, speed.real, speed.imag, miss))
        return _nearest_first(rows)

    def warning_rows(self) -> list[Row]:
        hostile = [each for each in self.seen.warnings if each.hostile]
        return _nearest_first(
            [(*self._line(it.path), it.progress, it.locked, it.kind == "beam", it.kind == "ram") for it in hostile]
        )

    def beam_rows(self) -> list[Row]:
        hostile = [each for each in self.seen.beams + self.seen.burns if each.hostile]
        return _nearest_first([(*self._line(each.path), 2 * each.half_width / NEAR) for each in hostile])

    def pickup_rows(self) -> list[Row]:
        return _nearest_first([self._spot(each.box.center) + _PICKUPS[each.kind] for each in self.seen.pickups])

    def arrival_rows(self) -> list[Row]:
        return _nearest_first([(*self._spot(each.point), each.progress, each.hostile) for each in self.seen.arrivals])

    def device_rows(self) -> list[Row]:
        devices = self.seen.devices
        return _nearest_first(
            [(*self._spot(it.point), it.own, it.hostile, it.shape == "mine", it.dark / LONG) for it in devices]
        )

    def lure_rows(self) -> list[Row]:
        return _nearest_first([(*self._spot(lure.point), lure.kind == "aim") for lure in self.seen.lures])

    def wall_rows(self, walls: Iterable[tuple[_Shape, Row]]) -> list[Row]:
        rows = []
        for shape, kind in walls:
            way = _way_to_wall(self.here, shape)
            distance = abs(way) or 1.0
            toward = way * self.turn / distance
            rows.append((1.0, toward.real, toward.imag, CLOSE_WALL / (CLOSE_WALL + distance), *kind))
        return rows

    def _spot(self, point: Point) -> Row:
        place = self.place(point) / FAR
        return 1.0, place.real, place.imag

    def _line(self, path: Sequence[Point]) -> Row:
        """The point of a path that is nearest to me, and the way that the path runs there."""
        start = nearest = self.place(path[0])
        way, least = 0j, math.inf
        for end in map(self.place, path[1:]):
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
        self._count = count
        self._walls: Sequence[Wall] = ()
        self._poses: list[tuple[_Shape, Row]] = []  # Each wall as it is now, with the columns that tell its kind.
        self._sweeps: list[_Shape] = []  # All the floor that each can ever cover.
        self._by_cell: dict[tuple[float, float], list[int]] = {}

    def follow(self, walls: Sequence[Wall]) -> None:
        if walls is self._walls:
            return
        if len(walls) != len(self._walls):
            self._poses, self._sweeps, self._by_cell = list(map(_pose, walls)), list(map(_sweep, walls)), {}
        else:
            for index, (wall, known) in enumerate(zip(walls, self._walls, strict=True)):
                if wall is not known:
                    self._poses[index] = _pose(wall)
                    if (sweep := _sweep(wall)) != self._sweeps[index]:
                        self._sweeps[index], self._by_cell = sweep, {}
        self._walls, self.inner = walls, [wall.box for wall in walls if not wall.border]

    def nearest(self, point: Point) -> list[tuple[_Shape, Row]]:
        cell = point[0] // _CELL, point[1] // _CELL
        if (chosen := self._by_cell.get(cell)) is None:
            middle = complex(cell[0] + 0.5, cell[1] + 0.5) * _CELL
            distances = [abs(_way_to_wall(middle, sweep)) for sweep in self._sweeps]
            chosen = self._by_cell[cell] = sorted(range(len(distances)), key=distances.__getitem__)[: self._count]
        return [self._poses[index] for index in chosen]


def _way_to_wall(point: complex, shape: _Shape) -> complex:
    """Returns the vector to a wall's nearest point. Along each of the wall's own axes, that is the overhang."""
    center, heading, half_x, half_y = shape
    local = (center - point) / heading
    x, y = local.real, local.imag
    x = x - half_x if x > half_x else x + half_x if x < -half_x else 0.0
    y = y - half_y if y > half_y else y + half_y if y < -half_y else 0.0
    return complex(x, y) * heading


def _shape(box: Box) -> _Shape:
    return complex(*box.center), rect(1.0, box.angle), *box.half_size


def _pose(wall: Wall) -> tuple[_Shape, Row]:
    features = [wall.feature == feature for feature in ("bumper", "panel", "prism")]
    cover = wall.strength if wall.kind == "cover" else 0.0
    return _shape(wall.box), (wall.kind == "mirror", cover, *features, wall.spin / math.pi)


def _sweep(wall: Wall) -> _Shape:
    reach = max(wall.box.half_size)
    return (complex(*wall.box.center), 1, reach, reach) if wall.spin or wall.feature == "panel" else _shape(wall.box)


def _health(unit: Unit) -> Row:
    """Plates are given in armor, so that the thinnest shows. A core is a share, since a boss's is huge."""
    front, right, rear, left = unit.plates
    return front / PLATE, right / PLATE, rear / PLATE, left / PLATE, unit.core / unit.full_core


def _nearest_first(rows: list[Row]) -> list[Row]:
    """Sorts rows that begin with `present`, `ahead` and `right`."""
    if len(rows) > 1:
        rows.sort(key=lambda row: math.hypot(row[1], row[2]))
    return rows
