"""Where the picture ends: the burning boundary at an arena's outline, and the scenery at the edge of a close-up."""

import pytest
from msgspec.structs import replace

from game.content.outlines import NAMED
from game.storage.settings import Settings
from game.ui.field.venues.stands import MARGIN
from game.ui.stage import Stage
from tests.ui.scenery import around, picture, pixels, scene, watch

HEXAGON = scene(outline=NAMED["hexagon"])


@pytest.mark.parametrize(
    ("point", "burns"),
    [((700, 40), True), ((90, 390), True), ((700, 390), False), ((60, 40), False), ((150, 80), False)],
    ids=["above the zone", "beside it", "inside it", "in the stands", "where its corner would be"],
)
def test_only_the_floor_outside_the_safe_zone_burns(point, burns):
    changed = picture(*watch(replace(HEXAGON, safe_zone=(150, 80, 1370, 700)))) != picture(*watch(HEXAGON))
    assert around(changed, point, 10, 10).any() == burns


def test_a_close_up_fades_the_stands_out():
    canvas, _ = watch(HEXAGON)
    stage = Stage(canvas, Settings())
    stage.feed(HEXAGON)
    camera = canvas.moved((200, 200), 2)
    stage.draw(camera, 1, guides=False)
    light = abs(pixels(canvas.surface) - canvas.palette.background).sum(axis=2)

    def column(x):
        (left, top), (_, bottom) = camera.pixels(((x, 80), (x, 340)))
        return light[round(left) : round(left) + 3, round(top) : round(bottom)].mean()

    assert column(1 - MARGIN) < column(40) / 4
