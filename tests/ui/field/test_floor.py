"""The baked floor, through a camera that shows only a part of it."""

import pygame

from game.ui.field.floor import FloorPicture
from game.ui.field.venues.catalog import venue_of
from game.ui.field.venues.scenery import Place
from game.ui.gfx.color import load_palette
from game.ui.gfx.pen import Pen


def test_stands_that_are_out_of_view_cover_nothing():
    pen = Pen(pygame.Surface((160, 90), 0, 32), 1)
    floor = FloorPicture(pen, Place(venue_of(""), load_palette(), (), []))
    floor.painting.finish()
    floor.cover_stands(pen, (1520, 780), 40)
    assert not pygame.surfarray.array3d(pen.surface).any()
