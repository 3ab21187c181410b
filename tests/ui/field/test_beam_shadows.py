import pytest

from game.ui.field.blend import blend
from game.view.snapshot import beam_views
from tests.scenario import Scene, wall
from tests.ui.scenery import FULL_SIZE, around, beam_along, grey, picture, scene, watch


@pytest.mark.parametrize("quality", ["high", "low"])
def test_a_partly_blocked_beam_shows_its_shadow(quality):
    fight = Scene(wall(500, 355, 20, 100))
    player = fight.player(200, 400, cards=["wide_beam"] * 2)
    player.laser.charges = 1
    fight.run(1, player, laser=True)
    image = grey(picture(*watch(scene(beams=beam_views(fight.world)), size=FULL_SIZE, quality=quality)))
    before_wall, shadow, lit = (around(image, at, 40, 4).mean() for at in ((350, 390), (900, 390), (900, 415)))
    assert shadow < 80 and min(before_wall, lit) > 170


def test_between_ticks_a_beam_s_lanes_move_with_its_centre_line():
    before, after = (scene(beams=(beam_along(((100, y), (900, y)), 10),)) for y in (200, 240))
    assert blend(before, after, 0.5).beams == (beam_along(((100, 220), (900, 220)), 10),)
