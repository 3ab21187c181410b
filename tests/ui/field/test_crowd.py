from game.ui.field.units import crowd
from game.ui.stage import CROWD_UNITS
from tests.ui.scenery import FULL_SIZE, around, grey, picture, scene, unit, watch

UNITS = tuple(
    unit(id=i + 1, x=100 + 140 * (i % 10), y=100 + 120 * (i // 10), angle=i - 20, half_length=20 + i % 5)
    for i in range(CROWD_UNITS + 5)
)


def test_every_hull_of_a_crowd_is_drawn_even_with_more_kinds_than_there_is_room_for(monkeypatch):
    monkeypatch.setattr(crowd, "MOST_KINDS", 3)
    image = grey(picture(*watch(scene(units=UNITS), size=FULL_SIZE)))
    assert all(around(image, (each.x, each.y), 12, 12).max() > 150 for each in UNITS)


def test_hulls_that_differ_only_in_their_side_do_not_share_a_sprite():
    blue = unit(id=99, team="blue", x=800, y=720, half_length=20)
    red, _, lit_blue = around(picture(*watch(scene(units=(*UNITS, blue)), size=FULL_SIZE)), (800, 720), 12, 12).T
    assert lit_blue.mean() > red.mean()
