"""Small hand-made snapshots, and ways to look at what was drawn."""

import math
from itertools import pairwise
from unittest.mock import patch

import numpy as np
import pygame
from msgspec.structs import replace

from game.sim.events import Destroyed, Struck
from game.sim.vectors import ahead, bearing
from game.storage.settings import Settings
from game.ui.gfx.canvas import FIELD_CORNER, Canvas
from game.ui.gfx.pen import Pen
from game.ui.hud.battle import BattleView
from game.view.views import BeamView, LaneView, ShotTable, Snapshot, Status, UnitView

PLATES = (50.0, 30.0, 10.0, 30.0)
FIGHTER = UnitView(
    *(1, "red", 0, "Fighter", "fighter", 400.0, 300.0, 0.0, 24.0, 19.0, PLATES, PLATES),
    *(1.0, 0.0, 0.0, False, 99, 99),
)
EMPTY = Snapshot(1, (), ShotTable(), (), (), (), (), (), (), None, Status(), ())
# A shot that meets the fighter's rear edge square on.
BLOW = Struck(2, "red", 1, "cannon", "rear", 10, 4, (376.0, 300.0), (-1.0, 0.0), (366.0, 300.0), 0.0, 15.0)


def unit(**changes):
    return replace(FIGHTER, **changes)


def scene(shots=(), **changes):
    return replace(EMPTY, shots=ShotTable.of(shots), **changes)


FULL_SIZE = (1600, 900)
DEATH = (scene(units=(FIGHTER,)), scene(tick=2, events=(BLOW, Destroyed(1, "red", "fighter", (400, 300), BLOW))))
BOSS_FELL = Destroyed(1, "red", "warden", (400, 300), BLOW, boss=True)
LINE = ((200.0, 600.0), (900.0, 600.0))


def beam_along(path, half_width, unit=1, weapon="laser"):
    """A red beam, half burnt, that no wall cuts into."""
    lanes = []
    for a, b in pairwise(path):
        right = bearing(a, b) + math.pi / 2
        corners = ((a, -half_width), (b, -half_width), (b, half_width), (a, half_width))
        lanes.append(LaneView(tuple(ahead(point, right, v) for point, v in corners), -half_width, half_width))
    return BeamView(unit, "red", weapon, path, half_width, 0.5, tuple(lanes))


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


def words_in(canvas, view):
    """Every string that drawing the view writes, in order."""
    words = []

    def note(_pen, string, *_, **__):
        if string:
            words.append(string)

    with patch.object(Pen, "text", note), patch.object(Pen, "caption", note):
        picture(canvas, view)
    return words


def pixels(surface):
    """Indexed by x, y and channel."""
    return pygame.surfarray.array3d(surface).astype(np.int16)


def grey(image):
    return image @ np.array([0.299, 0.587, 0.114])


# How each kind of colour blindness sees linear RGB (Machado, Oliveira and Fernandes, 2009, at full severity).
VISIONS = {
    "standard": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def seen_with(vision, colors):
    """A colour, or a whole picture, as those eyes see it."""
    return 255 * np.clip((np.array(colors) / 255) ** 2.2 @ np.transpose(VISIONS[vision]), 0, 1) ** (1 / 2.2)


def around(image, point, half_x, half_y):
    """The part of a picture about a point of the field."""
    scale = image.shape[0] / 1600
    x, y = point[0] + FIELD_CORNER[0], point[1] + FIELD_CORNER[1]
    return image[
        round((x - half_x) * scale) : round((x + half_x) * scale),
        round((y - half_y) * scale) : round((y + half_y) * scale),
    ]
