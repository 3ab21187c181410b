"""Beams for drawing tests, made without a world."""

import math
from itertools import pairwise

from game.sim.vectors import ahead, bearing
from game.view.views import BeamView, LaneView


def beam_along(path, half_width, unit=1, weapon="laser"):
    """A red beam, half burnt, that no wall cuts into."""
    lanes = []
    for a, b in pairwise(path):
        right = bearing(a, b) + math.pi / 2
        corners = ((a, -half_width), (b, -half_width), (b, half_width), (a, half_width))
        lanes.append(LaneView(tuple(ahead(point, right, v) for point, v in corners), -half_width, half_width))
    return BeamView(unit, "red", weapon, path, half_width, 0.5, tuple(lanes))
