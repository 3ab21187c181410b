"""Exact hit detection for segments, boxes and beams. docs/collision.md teaches how it works.

Every test first runs in floats, and checks whether rounding could have changed its answer. In that rare case it runs
again in exact fractions, so a shot never slips through a corner or between two walls by a rounding error.

Start with `shapes.py` for the values and `crossing.py` for the one rule that decides a shot. `segments.py`, `sweep.py`
and `batch.py` apply that rule to still boxes, moving boxes and many boxes at once.

The names below are public. The modules behind them are internal: the game uses them, and may change them.
They import one another relatively and need only numpy, so a copy of this folder works under any name.
"""

from .batch import first_hits
from .contact import boxes_overlap, point_in_box, separation
from .lasers import laser_hits_box, laser_hits_point
from .segments import counter_clockwise, segment_hits_box, segments_intersect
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
