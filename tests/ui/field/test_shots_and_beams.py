"""What a player must be able to read off shots, beams and warnings."""

import math

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.ui.field.beams import draw_beam
from game.ui.gfx.color import load_palette
from game.ui.gfx.pen import Pen
from game.ui.gfx.style import Style
from game.view.views import PowerUps, ShotView, WarningView
from tests.ui.scenery import (
    DEATH,
    EMPTY,
    FULL_SIZE,
    LINE,
    around,
    beam_along,
    grey,
    picture,
    scene,
    unit,
    watch,
)


@pytest.mark.parametrize("quality", ["high", "low"])
def test_a_beam_is_drawn_as_wide_as_it_hits(quality):
    beam = beam_along(LINE, 12)
    image = picture(*watch(scene(beams=(beam,)), size=FULL_SIZE, quality=quality))
    assert (around(image, (550, 600), 0.6, 60)[0, :, 0] > 250).sum() == pytest.approx(24, abs=2)


@pytest.mark.parametrize("quality", ["high", "low"])
@pytest.mark.parametrize("angle", [0, 1, 2.5, 4])
def test_a_shot_is_bright_along_one_tick_of_travel(angle, quality):
    dx, dy = 15 * math.cos(angle), 15 * math.sin(angle)
    shots = (ShotView(500, 400, dx, dy, "blue", 10, 20),)
    xs, ys = np.nonzero(
        around(grey(picture(*watch(scene(shots=shots), size=FULL_SIZE, quality=quality))), (500, 400), 60, 60) > 130
    )
    assert (xs.mean() - 60, ys.mean() - 60) == pytest.approx((-dx / 2, -dy / 2), abs=2.5)


def test_a_wedge_is_as_bright_in_a_large_window_as_in_a_small_one():
    def light(size):
        warned = scene(warnings=(WarningView(2, "red", "beam", LINE, 1, True, ((*LINE, (900, 200)),)),))
        return grey(picture(*watch(warned, size=size)) - picture(*watch(EMPTY, size=size))).mean()

    assert light((3840, 2160)) == pytest.approx(light((1280, 720)), rel=0.25)


def test_only_an_enemy_shot_has_its_colour():
    def shot_colored(*snapshots):
        canvas, view = watch(*snapshots, size=FULL_SIZE, seconds=0.1)
        return (np.abs(picture(canvas, view) - canvas.palette.shot).max(axis=2) < 20).sum()

    assert shot_colored(*DEATH) == 0
    assert shot_colored(scene(shots=(ShotView(500, 400, 8, 0, "red", 10, 40),))) > 20


def test_an_armed_line_is_dashed_and_fainter_for_the_player_who_holds_it():
    def line(player):
        holder, armed = (
            unit(team="blue", player=player, power_ups=PowerUps(1)),
            WarningView(1, "blue", "armed", LINE, 1, False),
        )
        image = grey(picture(*watch(scene(units=(holder,), warnings=(armed,)), size=FULL_SIZE)))
        return around(image, (550, 600), 100, 3).max(axis=1)

    assert 0.4 < (line(0) > 100).mean() < 0.7
    assert 60 < line(1).max() < 0.7 * line(0).max()


def test_an_enemy_on_the_laser_s_line_is_framed_and_wears_no_ring_like_the_player_s():
    def drawn(targets):
        line = WarningView(2, "blue", "armed", LINE, 1.0, False, targets=targets)
        units = (unit(), unit(id=2, team="blue", player=1, x=200.0, y=600.0))
        return grey(picture(*watch(scene(units=units, warnings=(line,)), size=FULL_SIZE)))

    mark = drawn((1,)) - drawn(())
    assert all(around(mark, (400 + x, 300 + y), 6, 6).max() > 80 for x in (-32, 32) for y in (-32, 32))
    assert around(mark, (400, 300), 60, 12).max() == around(mark, (400, 300), 12, 60).max() == 0


@pytest.mark.parametrize("family", ["", "#3388ff"])
def test_a_lane_that_a_replay_has_rounded_to_no_width_is_drawn(family):
    whole = beam_along(((100.0, 100.0), (300.0, 100.0)), 8.0)
    sliver = replace(whole, lanes=(replace(whole.lanes[0], low=8.0, high=8.0),))
    pen = Pen(pygame.Surface((400, 200), 0, 32), 1)
    draw_beam(pen, sliver, Style(load_palette(), 0.0), family)
    assert pygame.surfarray.array3d(pen.surface)[150:250].any()
