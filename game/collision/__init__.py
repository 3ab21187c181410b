"""Exact hit detection for segments, boxes and beams. docs/collision.md teaches how it works.

The names here are public. The modules behind them are internal: the game uses them, and may change them.
They import one another relatively and need only numpy, so a copy of this folder works under any name.
"""

from .batch import first_hits
from .contact import boxes_overlap, point_in_box, separation
from .lasers import laser_hits_box, laser_hits_point
from .orientation import counter_clockwise, segments_intersect
from .segments import segment_hits_box
from .shapes import Box, Hit, Laser
from .sweep import swept_hit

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
    "separation",
    "swept_hit",
]
