"""The rules that nobody would guess are named on the field, at the moment and the spot where they apply."""

import pytest
from msgspec.structs import replace

from game.sim.events import Dashed, RoundCleared, RoundStarted
from game.ui.effects.hits import FIRST_BANK_WORD
from game.ui.field.aim import COUNTER_CALL
from game.ui.gfx.canvas import FEED_STRIP
from game.ui.hud.banner import SECONDS, WALL_HINTS
from game.view.views import Status, Tells, WallView, WarningView
from tests.ui.scenery import BLOW, LINE, pixels, scene, unit, watch, words_in

PLAYER = unit(id=2, team="blue", player=1, x=200.0)


@pytest.mark.parametrize("kind", WALL_HINTS)
def test_a_venues_own_wall_is_named_once_and_only_as_a_round_begins(kind):
    walls = tuple(WallView(n, kind, 400.0 * n, 400.0, 0.0, 60.0, 10.0, False, 1.0) for n in (1, 2))
    start = scene(walls=walls, events=(RoundStarted(1, "ROUND 1"),))
    assert words_in(*watch(start, seconds=1)).count(WALL_HINTS[kind]) == 1
    assert WALL_HINTS[kind] not in words_in(*watch(start, seconds=SECONDS))
    end = scene(walls=walls, events=(RoundCleared(1, "CLEARED"),))
    assert WALL_HINTS[kind] not in words_in(*watch(start, end, seconds=1))


@pytest.mark.parametrize("counterable", [False, True])
@pytest.mark.parametrize("targets", [(), (1,)])
def test_the_laser_is_called_for_only_when_it_would_reach_an_enemy_and_counter_it(counterable, targets):
    line = WarningView(PLAYER.id, "blue", "armed", LINE, 1.0, False, targets=targets)
    frame = scene(units=(PLAYER, unit(tells=Tells(stalls=True, counterable=counterable))), warnings=(line,))
    assert (COUNTER_CALL in words_in(*watch(frame))) == bool(counterable and targets)


def test_the_laser_is_called_for_once_however_many_it_would_counter():
    line = WarningView(PLAYER.id, "blue", "armed", LINE, 1.0, False, targets=(1, 3))
    enemies = [unit(id=number, tells=Tells(stalls=True, counterable=True)) for number in line.targets]
    assert words_in(*watch(scene(units=(PLAYER, *enemies), warnings=(line,)))).count(COUNTER_CALL) == 1


@pytest.mark.parametrize(("angle", "side"), [(-1.5, 1), (1.5, -1)])
def test_an_overheat_is_named_on_the_side_that_the_dash_leaves(angle, side):
    _, view = watch(scene(units=(PLAYER,), events=(Dashed(PLAYER.id, "blue", (PLAYER.x, PLAYER.y), angle, True),)))
    (remark,) = view._stage.decor.remarks
    assert remark.word == "OVERHEATED"
    assert (remark.y - PLAYER.y) * side > 0


@pytest.mark.parametrize("shaken", [0.0, 1.0])
def test_a_first_bank_asks_for_a_second(shaken):
    frame = scene(units=(PLAYER, unit(tells=Tells(stalls=True, shaken=shaken))), events=(replace(BLOW, kind="bank"),))
    assert (FIRST_BANK_WORD in words_in(*watch(frame))) == bool(shaken)


def test_a_new_lesson_flashes_in_the_feed():
    canvas, view = watch(scene(status=Status("LESSON")))

    def light(prompt):
        view.draw(1.0, prompt=prompt)
        return picture_of_feed(canvas).sum()

    first = light("Fly on")
    view.update(5)
    assert light("Fly on") < first
    assert light("Fly no") > 0.95 * first


def picture_of_feed(canvas):
    return pixels(canvas.surface)[:, round(FEED_STRIP.top * canvas.scale) :].astype(int)
