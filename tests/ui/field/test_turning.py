"""Most sprites are mirror images or quarter turns of a few, and each must still face the way that it should."""

import cmath
import math

import numpy as np
import pygame
import pytest

from game.ui.field.shots import ShotSprites
from game.ui.field.units.hulls import hull_sprite, skin_of
from game.ui.field.units.looks import fitted_look
from game.ui.field.units.plates import Plate
from game.ui.gfx.color import load_palette
from game.ui.gfx.pen import Pen
from game.view.views import ShotTable, ShotView

HEADINGS = [math.radians(degrees) for degrees in range(10, 360, 25)]


def middle_of(weights):
    """Returns the centre of weight as x + y * 1j, from the middle of the picture."""
    xs, ys = np.indices(weights.shape) + 0.5
    return ((xs + 1j * ys) * weights).sum() / weights.sum() - complex(*weights.shape) / 2


@pytest.mark.parametrize("side", range(4))
def test_a_lone_plate_stays_on_its_side(side):
    skin = skin_of(fitted_look("fighter", 20, 20), "red", (255, 0, 0), False, (Plate(side, 4, (0, 255, 0), False),))
    for heading in HEADINGS:
        red, green, _ = np.moveaxis(pygame.surfarray.array3d(hull_sprite(skin, 1, heading)).astype(int), 2, 0)
        assert abs(middle_of(green > red + 60) - cmath.rect(18, heading + side * math.pi / 2)) < 2


@pytest.mark.parametrize("name", ["southpaw", "jitters", "dervish"])
def test_a_lopsided_marking_is_never_mirrored(name):
    skin = skin_of(fitted_look(name, 30, 30), "red", (255, 0, 0), False, ())
    drawn = hull_sprite(skin, 1, math.radians(70))
    upright = hull_sprite(skin, 1, 0)

    def difference(sprite):
        laid = pygame.Surface((200, 200))
        for each, flags in (drawn, 0), (pygame.transform.rotozoom(sprite, -70, 1), pygame.BLEND_RGB_SUB):
            laid.blit(each, each.get_rect(center=(100, 100)), special_flags=flags)
        return pygame.surfarray.array_red(laid).sum()

    assert difference(upright) < difference(pygame.transform.flip(upright, False, True))


def test_a_shot_lies_just_behind_its_tip():
    sprites = ShotSprites(load_palette())
    for heading in HEADINGS:
        pen, step = Pen(pygame.Surface((200, 200), 0, 32), 1, (100, 100)), cmath.rect(16, heading)
        sprites.draw(pen, ShotTable.of([ShotView(0, 0, step.real, step.imag, "red", 5, 1)]), "red", 1, plain=False)
        assert abs(middle_of(pygame.surfarray.array_red(pen.surface) > 230) + step / 2) < 2.5
