"""A wedge's shape is kept from frame to frame, and must never hide a threat for that."""

from game.ui.field.wedges import CROWD_TICKS
from game.ui.stage import CROWD_LASERS
from game.view.views import WarningView
from tests.ui.scenery import FULL_SIZE, LINE, around, picture, scene, watch

SPOT = (850, 350)
WIDE, NARROW = ((*LINE, (900, 200)),), ((*LINE, (900, 550)),)
TRACKING = tuple(WarningView(10 + each, "red", "beam", LINE, 0.5, False) for each in range(CROWD_LASERS))


def locked(unit, wedges):
    return WarningView(unit, "red", "beam", LINE, 1, True, wedges)


def hatched(*ticks):
    """Whether SPOT is in a wedge, at each of these ticks' warnings."""
    canvas, view = watch(scene(), size=FULL_SIZE)
    bare, found = around(picture(canvas, view), SPOT, 20, 20), []
    for tick, warnings in enumerate(ticks, 1):
        view.feed(scene(tick=tick, warnings=warnings))
        found.append(bool((around(picture(canvas, view), SPOT, 20, 20) != bare).any()))
    return found


def test_a_lone_wedge_shrinks_in_every_tick():
    assert hatched((locked(2, WIDE),), (locked(2, NARROW),)) == [True, False]


def test_among_many_lasers_a_wedge_shrinks_a_few_ticks_late():
    ticks = [(*TRACKING, locked(2, wedges)) for wedges in (WIDE, *[NARROW] * CROWD_TICKS)]
    assert hatched(*ticks) == [True] * CROWD_TICKS + [False]


def test_among_many_lasers_a_new_lock_shows_at_once():
    before = (*TRACKING, locked(2, NARROW))
    assert hatched(before, (*before, locked(3, WIDE))) == [False, True]
