import math

import numpy as np
import pytest

from game.bots import (
    Command,
    Observation,
    Run,
    Unit,
    clear_line,
    draw_label,
    draw_line,
    lead,
    move_toward,
    turn_toward,
    way_to,
)
from game.bots.drawing import MAX_DRAWINGS, DebugDrawing, take_drawings
from game.bots.hosting.observer import Observer
from game.bots.observation import Me, Plates, Wall
from game.collision import Box
from game.modes.setup import Seat, Setup
from game.play.match import Match
from game.sim.command import Command as Controls
from game.sim.motion.movement import fly

PLATES = Plates(1, 1, 1, 1)
SCREEN = Wall(Box((500, 300), (10, 300)), "solid", 0.0, False)  # From the top down to y = 600.


def seeing(at=(300, 300), walls=()):
    me = Me(1, "fighter", Box(at, (24, 19)), (0, 0), 6.0, PLATES, 1, False, 900.0, 0, True)
    return Observation(0, me, (), (), (), (), (), walls, (), 0.15, None, None)


def test_a_command_is_clamped_and_takes_any_kind_of_number():
    assert Command(5, -math.inf, np.float32(0.5), fire=[1]) == Command(1.0, -1.0, 0.5, True)
    with pytest.raises(ValueError, match="thrust must be a number"):
        Command("ahead")


def test_turning_is_clockwise_when_positive_and_eases_off_at_the_end():
    assert [turn_toward(seeing(), point) for point in [(300, 400), (300, 200), (400, 300)]] == [1, -1, 0]
    assert turn_toward(seeing(), (300 + math.cos(0.05), 300 + math.sin(0.05))) == pytest.approx(0.5)


def test_moving_uses_the_controls_in_full():
    assert move_toward(seeing(), (200, 350)) == pytest.approx((-1, 0.5 * 0.55))


def test_a_led_shot_and_its_target_arrive_together():
    target = Unit(2, "fighter", Box((700, 300), (24, 19)), (0, 300), 6.0, PLATES, 1, False)
    x, y = lead(seeing(), target)
    assert x == 700
    assert (y - 300) / 300 == pytest.approx(0.15 + math.dist((300, 300), (x, y)) / 900, abs=0.005)


def test_the_way_to_a_point_leads_round_a_wall():
    here, goal = (300, 300), (700, 300)
    assert not clear_line(seeing(walls=(SCREEN,)), here, goal)
    for _ in range(20):
        seen = seeing(here, (SCREEN,))
        here = way_to(seen, goal)
        assert clear_line(seen, seen.me.box.center, here)
    assert here == goal


def test_drawing_is_cut_to_the_field_and_to_a_limit():
    draw_line((10, 20), (-1e9, 20))
    draw_label((-1, 5), "outside")
    assert take_drawings() == [DebugDrawing((10, 20), pytest.approx((0, 20), abs=1e-3))]
    for _ in range(MAX_DRAWINGS + 1):
        draw_label((1, 1), "again")
    assert len(take_drawings()) == MAX_DRAWINGS


@pytest.mark.parametrize("hull", ["fighter", "interceptor", "bulwark", "gunship"])
def test_a_hull_flies_at_the_point_whichever_way_it_faces(content, hull):
    for course in map(math.radians, range(-170, 180, 35)):
        world = Match(content, Setup(blue=(Seat(hull, "idle"),), red=(Seat(hull, "idle"),))).world
        unit = world.units[0]
        seen = Observer(content).observation(world, unit, 0, Run())
        x, y = unit.box.center
        fly(world, unit, Controls(*move_toward(seen, (x + math.cos(course), y + math.sin(course)))))
        assert math.atan2(unit.vy, unit.vx) == pytest.approx(course)
