"""How a battle of turns is shown, in play and in its replay."""

from msgspec.structs import replace

from game.view.views import Snapshot


def unpiloted(frame: Snapshot) -> Snapshot:
    """Nobody flies a unit by hand here, so none gets a pilot's ring, name tag or aim lines.

    The wedges that a beam may sweep are left out too: they would bury the preview, which shows what it does sweep.
    """
    units = tuple(replace(unit, player=0) for unit in frame.units)
    warnings = tuple(replace(each, wedges=()) for each in frame.warnings if each.kind != "armed")
    return replace(frame, units=units, aims=(), warnings=warnings)
