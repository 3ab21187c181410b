import numpy as np
import pygame

from game.ui.gfx.hatching import Hatching
from game.ui.gfx.pen import Pen

SQUARE = ((10, 10), (50, 10), (50, 50), (10, 50))
OTHER_WAY_ROUND = ((30, 30), (30, 70), (70, 70), (70, 30))
OFF_THE_EDGE = ((90, -500), (900, -500), (900, 500), (90, 500))


def test_ground_that_two_polygons_cover_is_lit_once_and_no_other_ground_is():
    pen = Pen(pygame.Surface((100, 100), 0, 32), 1)
    Hatching(pen, [SQUARE, OTHER_WAY_ROUND, OFF_THE_EDGE], 5).draw(pen, (40, 0, 0))
    expected = np.zeros((100, 100))
    expected[10:50, 10:50:5] = expected[30:70, 30:70:5] = expected[90:, ::5] = 40
    assert (pygame.surfarray.array_red(pen.surface) == expected).all()


def test_it_knows_which_pixels_it_covers():
    hatching = Hatching(Pen(pygame.Surface((100, 100), 0, 32), 1), [SQUARE, OTHER_WAY_ROUND], 5)
    pixels = np.array([20 + 21j, 40 + 41j, 60 + 61j, 60 + 21j, 20 + 61j, -5 - 80j])
    assert hatching.covers(pixels).tolist() == [True, True, True, False, False, False]


def test_a_sliver_between_two_lines_draws_nothing():
    pen = Pen(pygame.Surface((100, 100), 0, 32), 1)
    Hatching(pen, [((0, 11), (90, 11), (90, 12))], 5).draw(pen, (40, 0, 0))
    assert not pygame.surfarray.array_red(pen.surface).any()


def test_it_keeps_out_of_the_band_above_the_field():
    pen = Pen(pygame.Surface((100, 100), 0, 32), 1)
    pen.surface.set_clip((0, 30, 100, 70))
    Hatching(pen, [SQUARE], 5).draw(pen, (40, 0, 0))
    assert np.nonzero(pygame.surfarray.array_red(pen.surface))[1].min() == 30
