"""Small hand-made snapshots, and ways to look at what was drawn."""

import numpy as np
import pygame
from msgspec.structs import replace

from game.sim.events import Struck
from game.storage.settings import Settings
from game.ui.gfx.canvas import Canvas
from game.ui.hud.battle import FIELD_CORNER, BattleView
from game.view.views import ShotTable, Snapshot, Status, UnitView

PLATES = (50.0, 30.0, 10.0, 30.0)
FIGHTER = UnitView(
    *(1, "red", 0, "Fighter", "fighter", 400.0, 300.0, 0.0, 24.0, 19.0, PLATES, PLATES),
    *(1.0, 0.0, 0.0, False, 1.0, None, 99, 99, 0, 0.0, 0.0, False, False, 0, 1, None),
)
EMPTY = Snapshot(1, (), ShotTable(), (), (), (), (), (), (), None, Status(), ())
# A shot that meets the fighter's rear edge square on.
BLOW = Struck(2, "red", 1, "cannon", "rear", 10, 4, (376.0, 300.0), (-1.0, 0.0), (366.0, 300.0), 0.0, 15.0)


def unit(**changes):
    return replace(FIGHTER, **changes)


def scene(shots=(), **changes):
    return replace(EMPTY, shots=ShotTable.of(shots), **changes)


def watch(*snapshots, size=(800, 450), seconds=0.0, **options):
    """A canvas and a view that has been fed the snapshots."""
    canvas, settings = Canvas(pygame.Surface(size, 0, 32)), Settings(**options)
    canvas.apply(settings)
    view = BattleView(canvas, settings)
    for snapshot in snapshots:
        view.feed(snapshot)
    view.update(seconds)
    return canvas, view


def picture(canvas, view, alpha=1.0, hud=True):
    canvas.begin()
    view.draw(alpha, hud)
    canvas.finish()
    return pixels(canvas.surface)


def pixels(surface):
    """Indexed by x, y and channel."""
    return pygame.surfarray.array3d(surface).astype(np.int16)


def grey(image):
    return image @ np.array([0.299, 0.587, 0.114])


def around(image, point, half_x, half_y):
    """The part of a picture about a point of the field."""
    scale = image.shape[0] / 1600
    x, y = point[0] + FIELD_CORNER[0], point[1] + FIELD_CORNER[1]
    return image[
        round((x - half_x) * scale) : round((x + half_x) * scale),
        round((y - half_y) * scale) : round((y + half_y) * scale),
    ]
