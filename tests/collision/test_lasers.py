import math

import pytest

from game.collision import Box, Hit, Laser, laser_hits_box, laser_hits_point

BEAM = Laser((0, 0), 0, 5)


def square_at(x, y, angle=0.0):
    return Box((x, y), (10, 10), angle)


def test_a_steep_beam_knows_ahead_from_behind():
    forward, both = (Laser((0, 0), math.radians(89), 5, both_ways=way) for way in (False, True))
    assert laser_hits_point(forward, (-1, 100))
    assert not laser_hits_point(forward, (1, -100))
    assert laser_hits_point(both, (-1, 100))
    assert laser_hits_point(both, (1, -100))


def test_limits_are_inclusive_for_a_point():
    laser = Laser((0, 0), 0, 5, reach=100)
    assert all(laser_hits_point(laser, point) for point in ((0, 0), (0, -5), (100, 5)))
    assert not any(laser_hits_point(laser, point) for point in ((-5e-324, 0), (50, 5.000001), (100.000001, 0)))


@pytest.mark.parametrize("degrees", range(0, 360, 45))
def test_a_beam_square_to_a_face_strikes_with_its_centre_and_never_behind(degrees):
    angle = math.radians(degrees)
    x, y = math.cos(angle), math.sin(angle)
    heading = math.radians(degrees % 90)
    hit = laser_hits_box(Laser((0, 0), angle, 5), square_at(100 * x, 100 * y, heading))
    assert (hit.t, *hit.point, *hit.normal) == pytest.approx((90, 90 * x, 90 * y, -x, -y))
    behind = square_at(-100 * x, -100 * y, heading)
    assert laser_hits_box(Laser((0, 0), angle, 5), behind) is None
    assert laser_hits_box(Laser((0, 0), angle, 5, both_ways=True), behind).t == pytest.approx(90)


def test_touching_a_rim_or_an_end_is_a_miss():
    assert laser_hits_box(BEAM, square_at(50, 15)) is None
    assert laser_hits_box(BEAM, square_at(-10, 0)) is None
    assert laser_hits_box(Laser((0, 0), 0, 5, reach=40), square_at(50, 0)) is None
    assert laser_hits_box(Laser((0, 0), 0, 5, reach=40, both_ways=True), square_at(-50, 0)) is None


def test_a_graze_is_reported_nearest_the_centre_line_and_its_corner_goes_to_the_first_side():
    assert laser_hits_box(BEAM, square_at(50, 13)) == Hit(40, (40, 3), (-1, 0), "rear")
    assert laser_hits_box(BEAM, square_at(50, -13)) == Hit(40, (40, -3), (0, 1), "right")


def test_a_slanted_face_is_met_first_by_a_rim():
    hit = laser_hits_box(BEAM, Box((50, 0), (100, math.sqrt(2)), math.pi / 4))
    assert (hit.side, hit.t, *hit.point) == ("right", pytest.approx(43), pytest.approx(43), pytest.approx(-5))


def test_an_origin_inside_gives_zero_and_the_nearest_side():
    assert laser_hits_box(BEAM, square_at(1, 8)) == Hit(0, (0, 0), (0, -1), "left")


def test_a_box_beside_the_emitter_is_hit_at_zero():
    assert laser_hits_box(BEAM, square_at(0, 13)) == Hit(0, (0, 3), (0, -1), "left")


def test_a_beam_of_no_width_is_a_ray():
    ray = Laser((0, 0), 0, 0)
    assert laser_hits_point(ray, (1e300, 0))
    assert laser_hits_box(ray, square_at(50, 9)) == Hit(40, (40, 0), (-1, 0), "rear")
    assert laser_hits_box(ray, square_at(50, 10)) is None


def test_a_box_with_no_area_cannot_be_hit():
    assert laser_hits_box(BEAM, Box((50, 0), (0, 10))) is None
