"""Whether a hit is a good one. The aim line before it, and the spark and the sound after it, all ask here."""

from typing import Literal

from game.collision.shapes import SIDES, Side
from game.sim.events import HitKind
from game.view.views import UnitView

Verdict = Literal["good", "fair", "wasted"]


def verdict(target: UnitView, side: Side, kind: HitKind) -> Verdict:
    """It goes by the plates and not by the side's name, because some hulls are weakest elsewhere than behind."""
    if kind in ("bank", "bait"):
        return "good"
    index, thinnest, thickest = SIDES.index(side), min(target.full_plates), max(target.full_plates)
    if thinnest == thickest:
        return "fair"
    if target.full_plates[index] == thinnest:
        return "good"
    return "wasted" if target.full_plates[index] == thickest and target.plates[index] else "fair"
