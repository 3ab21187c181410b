"""Exact hit detection for segments, boxes and beams. docs/collision.md teaches how it works.

The names here are public. The modules behind them are internal: the game uses them, and may change them.
"""

from game.collision.batch import first_hits
from game.collision.contact import boxes_overlap, point_in_box
from game.collision.lasers import laser_hits_box, laser_hits_point
from game.collision.orientation import counter_clockwise, segments_intersect
from game.collision.segments import segment_hits_box
from game.collision.shapes import Box, Hit, Laser
from game.collision.sweep import swept_hit

__all__ = [
    "Box",
    "Hit",
    "Laser",
    "boxes_overlap",
    "counter_clockwise",
    "first_hits",
    "laser_hits_box",
    "laser_hits_point",
    "point_in_box",
    "segment_hits_box",
    "segments_intersect",
    "swept_hit",
]
