"""The array of an observation, on scenes whose numbers can be worked out by hand."""

import math

import numpy as np
import pytest
from msgspec.structs import replace

from game.bots import Encoder
from game.bots.observation import Arrival, Beam, Device, Lure, Pickup, Shot, Threat, Unit, Wall
from game.collision import Box
from tests.bots.test_helpers import PLATES, seeing

DOWN = math.pi / 2  # Facing down the screen, ahead is +y and right is -x.


def facing_down(**things):
    seen = seeing()
    return replace(seen, me=replace(seen.me, box=Box((500, 300), (24, 19), DOWN), velocity=(0, 100)), **things)


def rows_of(table, **things):
    encoder = Encoder()
    rows = encoder.tables(encoder(facing_down(**things)))[table]
    assert not rows[rows[:, 0] == 0].any()
    return [dict(zip(Encoder.columns(table), row.tolist(), strict=True)) for row in rows if row[0]]


def has(row, **expected):
    return {name: row[name] for name in expected} == pytest.approx(expected, abs=1e-6)


def enemy(x, y, **more):
    return Unit(2, "fighter", Box((x, y), (24, 19)), (0, 0), 6.0, PLATES, 1, False, **more)


def test_an_enemy_is_seen_from_the_cockpit():
    screen = Wall(Box((500, 400), (50, 5)), "solid", 0.0, False)
    right, ahead = rows_of("enemies", enemies=(enemy(300, 300, sealed=("rear",)), enemy(500, 700)), walls=(screen,))
    assert has(right, toward_ahead=0, toward_right=1, distance=0.2, facing=1, in_sight=1, rear_closed=1, left_closed=0)
    assert right["aim"] > 0.8
    assert has(ahead, toward_ahead=1, closing=0.1, crossing=0, facing_right=-1, aim=0, in_sight=0, rear_closed=0)


def test_only_hostile_shots_count_and_the_nearest_comes_first():
    shots = Shot((480, 700), (0, -900), True), Shot((500, 310), (0, 900), False), Shot((500, 400), (0, -900), True)
    near, far = rows_of("shots", shots=shots)
    assert has(near, ahead=0.1, right=0, speed_ahead=-0.9, miss=0) and has(far, ahead=0.4, right=0.02, miss=0.2)


def test_a_line_is_seen_by_its_nearest_point_and_a_burst_by_its_centre():
    bent = Threat("beam", ((900, 0), (900, 350), (100, 350)), 0.5, True, True)
    line, burst = rows_of("warnings", warnings=(Threat("burst", ((400, 300),), 1, True), bent))
    assert has(line, ahead=0.05, right=0, along_ahead=0, along_right=1, progress=0.5, locked=1, beam=1)
    assert has(burst, ahead=0, right=0.1, along_right=0, locked=0)
    (burn,) = rows_of("beams", burns=(Beam(((600, 0), (600, 100)), 15, True),))
    assert has(burn, ahead=-0.2, right=-0.1, along_ahead=1, width=0.1)


def test_a_wall_is_seen_by_its_nearest_point():
    far = Wall(Box((500, 0), (400, 10)), "cover", 0.0, False, "", 0.5)
    turned = Wall(Box((390, 320), (80, 10), DOWN), "mirror", 0.0, False, "prism")
    first, second = rows_of("walls", walls=(far, turned))
    assert has(first, toward_ahead=0, toward_right=1, nearness=0.5, mirror=1, prism=1, cover=0)
    assert has(second, toward_ahead=-1, toward_right=0, cover=0.5)


def test_pickups_arrivals_and_devices_have_their_rows():
    assert has(*rows_of("pickups", pickups=(Pickup("shield", Box((500, 400), (9, 9))),)), ahead=0.1, shield=1, laser=0)
    assert has(*rows_of("arrivals", arrivals=(Arrival((400, 300), 9, 0.25, True),)), right=0.1, progress=0.25)
    assert has(*rows_of("devices", devices=(Device("mine", (500, 200), 9, True),)), ahead=-0.1, own=1, mine=1)
    assert has(*rows_of("lures", lures=(Lure("aim", (500, 200)),)), ahead=-0.1, aim=1)


def test_what_does_not_fit_is_left_out_and_no_value_passes_1():
    encoder = Encoder(enemies=1)
    array = encoder(facing_down(enemies=(enemy(1519, 779), enemy(0, 0))))
    tables = encoder.tables(np.stack([array] * 2))
    assert (tables["enemies"].shape[:2], tables["enemies"][0, 0, 3], tables["allies"].any()) == ((2, 1), 1, False)
    assert (array.shape, array.dtype) == ((encoder.size,), np.float32)
