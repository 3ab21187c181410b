"""What a player must be able to read off a unit."""

import math

import numpy as np
import pytest
from msgspec.structs import replace

from game.ui.field.blend import blend
from game.ui.field.units.plates import plate_thickness, weak_sides, wear_of
from game.view.views import Tells
from tests.ui.scenery import (
    FULL_SIZE,
    around,
    grey,
    picture,
    scene,
    unit,
    watch,
)


def test_teams_differ_in_greyscale():
    image = grey(picture(*watch(scene(units=(unit(team="blue"), unit(id=2, x=800))), size=FULL_SIZE)))
    assert np.median(around(image, (394, 300), 6, 7)) > 1.15 * np.median(around(image, (794, 300), 6, 7))


def test_every_hull_that_either_side_may_fly_is_lighter_on_blue(content):
    for spec in (spec for spec in content.units.values() if spec.role.playable):
        hull = unit(look=spec.look, half_length=spec.length / 2, half_width=spec.width / 2)
        image = grey(
            picture(*watch(scene(units=(replace(hull, team="blue"), replace(hull, id=2, x=800))), size=FULL_SIZE))
        )
        blue, red = (around(image, (x, 300), spec.length / 4, spec.width / 5).mean() for x in (400, 800))
        assert blue > 1.25 * red, spec.name


def test_a_stripped_edge_is_dashed_where_a_plate_is_solid():
    units = (unit(team="blue"), unit(id=2, team="blue", x=800, plates=(50, 0, 10, 30)))
    image = picture(*watch(scene(units=units), size=FULL_SIZE))
    plated, stripped = (around(image, (x, 319), 11, 1.4).max(axis=1) for x in (400, 800))
    assert (plated[:, 2] > plated[:, 0]).all()
    assert stripped[:, 0].max() > 220
    assert np.ptp(grey(stripped)) > 3 * np.ptp(grey(plated))


def test_plates_thin_as_they_wear_but_never_vanish():
    thickness = [plate_thickness(wear_of(unit(plates=(armor, 30, 10, 30)))[0], 50) for armor in (50, 30, 20, 0.01)]
    assert thickness == sorted(set(thickness), reverse=True)
    assert thickness[-1] > 1


def test_only_an_enemy_has_its_weak_plates_marked():
    plates = (1000, 110, 800, 110)
    assert weak_sides(unit(full_plates=plates, tells=Tells())) == [1, 3]
    assert weak_sides(unit(full_plates=plates)) == []


def test_a_weak_side_shows_in_grey_is_only_hinted_at_until_a_stall_and_then_tells_the_time_left():
    def light(tells, x, y=300):
        enemy = unit(plates=(60, 30, 0, 30), full_plates=(60, 30, 0, 30), tells=tells)
        return around(grey(picture(*watch(scene(units=(enemy,), venue="stadium"), size=FULL_SIZE))), (x, y), 3, 2).max()

    assert light(Tells(), 371) > 200 > 1.5 * light(Tells(), 431)
    assert light(Tells(), 365) > 1.5 * light(Tells(stalls=True), 365)
    assert light(Tells(recovering=True), 336) > 200 > 1.5 * light(Tells(), 336)
    beside = [light(Tells(recovering=True, left=left), 406, 342) for left in (0.8, 0.2)]
    assert beside[0] > 2 * beside[1]


def test_a_unit_is_drawn_between_ticks_and_turns_the_short_way():
    (half_way,) = blend(scene(units=(unit(angle=3.1),)), scene(units=(unit(x=410, angle=-3.1),)), 0.5).units
    assert (half_way.x, half_way.angle) == pytest.approx((405, math.pi))


def test_a_moving_unit_leaves_a_trail_that_fades():
    flight = [scene(tick=tick, units=(unit(x=200 + 5 * tick),)) for tick in range(1, 41)]
    added = grey(picture(*watch(*flight, size=FULL_SIZE)) - picture(*watch(flight[-1], size=FULL_SIZE)))
    near, far, beyond = (around(added, (x, 300), 3, 10).max() for x in (350, 290, 150))
    assert near > far > beyond == 0


def test_a_name_tag_keeps_off_the_other_player():
    first, second = unit(team="blue", player=1), unit(id=2, team="blue", player=2, y=230)
    near, far = (picture(*watch(scene(units=(replace(first, x=x), second)), size=FULL_SIZE)) for x in (400, 900))
    assert np.abs(around(near - far, (400, 230), 20, 18)).max() < 60


def test_plates_are_the_brightest_part_of_every_enemy(content):
    for spec in (spec for spec in content.units.values() if spec.plates.front):
        x, y, armor = spec.length / 2, spec.width / 2, (spec.plates.front,) * 4
        enemy = unit(look=spec.look, half_length=x, half_width=y, plates=armor, full_plates=armor)
        image = grey(picture(*watch(scene(units=(enemy,)), size=FULL_SIZE)))
        plate, inside = around(image, (400, 301 - y), x / 2, 2), around(image, (400, 300), x * 0.6, y * 0.6)
        assert plate.max(axis=1).min() > max(200, 1.15 * np.median(inside)), spec.name


def test_in_a_crowd_a_stripped_edge_still_shows_no_plate():
    crowd = [unit(id=10 + n, x=100 + 25 * n, y=700) for n in range(50)]
    pair = (unit(), unit(id=2, x=800, plates=(50, 0, 10, 30)))
    image = grey(picture(*watch(scene(units=(*pair, *crowd)), size=FULL_SIZE)))
    plated, stripped = (around(image, (x, 316), 11, 1).mean() for x in (400, 800))
    assert stripped < plated / 2
