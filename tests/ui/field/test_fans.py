"""A fan's warning is one shape, which covers where its pellets fly and leaves the rest of the floor alone."""

import math

import numpy as np

from game.sim.vectors import ahead
from game.ui.field.fans import sectors_of
from game.view.views import WarningView
from tests.ui.scenery import FULL_SIZE, around, grey, picture, scene, watch

MUZZLE, WALL_X = (300.0, 400.0), 700.0


def fan(degrees=(-16, -8, 0, 8, 16), locked=True, rebound=0.0):
    """Pellets that fly at an upright wall, and `rebound` further off it."""
    lines = []
    for angle in map(math.radians, degrees):
        hit = ahead(MUZZLE, angle, (WALL_X - MUZZLE[0]) / math.cos(angle))
        path = (MUZZLE, hit, ahead(hit, math.pi - angle, rebound)) if rebound else (MUZZLE, hit)
        lines.append(WarningView(1, "red", "fan", path, 0.5, locked))
    return tuple(lines)


def sizes(pellets):
    return [(len(sector.legs), sector.banked) for sector in sectors_of(pellets)]


def test_a_fan_is_one_sector_and_its_bounce_another():
    assert sizes(fan(rebound=200)) == [(5, False), (5, True)]


def test_wide_gaps_between_pellets_are_left_open():
    assert sizes(fan((-40, 0, 40))) == [(1, False)] * 3


def test_a_pellet_that_passes_a_prism_is_covered_to_its_end():
    first, second = fan((0, 8))
    through = WarningView(1, "red", "fan", (MUZZLE, (900.0, 400.0)), 0.5, True)
    (sector,) = sectors_of((first, through, second))
    assert sector.outline == [MUZZLE, (900.0, 400.0), second.path[1]]


def test_only_a_locked_fan_is_filled_and_only_where_it_flies():
    canvas, view = watch(scene(), size=FULL_SIZE, shake=0)
    bare = grey(picture(canvas, view))

    def added(pellets, spot):
        view.feed(scene(warnings=pellets))
        return np.abs(around(grey(picture(canvas, view)) - bare, spot, 8, 8)).max()

    between_pellets, after_the_bounce, beside = (620, 422), (560, 530), (450, 560)
    assert added(fan(locked=False), between_pellets) == 0 < added(fan(), between_pellets)
    assert added(fan(), after_the_bounce) == 0 < added(fan(rebound=200), after_the_bounce)
    assert added(fan(rebound=200), beside) == 0
