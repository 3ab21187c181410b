import math

import pytest
from pytest import approx

from game.sim.steering import arrive, closest_approach, hold_range, orbit_course


def test_arriving_eases_off_only_near_the_goal():
    assert [arrive(distance, 100) for distance in (500, 50, 0)] == [1, 0.5, 0]
    assert arrive(0, 100, least=0.3) == 0.3


@pytest.mark.parametrize(("distance", "degrees"), [(900, 45), (300, 90), (0, 135)])
def test_an_orbit_spirals_toward_the_wanted_range(distance, degrees):
    assert math.degrees(orbit_course(0, hold_range(distance, 300, 100), sideways=1)) == approx(degrees)


def test_a_shot_passes_a_hull_at_a_time_and_on_a_side():
    assert closest_approach(100, 30, 10, 0) == (10, 30)
    assert closest_approach(30, -100, 0, 10) == (-10, -30)
