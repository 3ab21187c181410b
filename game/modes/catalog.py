"""Every mode, in the order of the menu. A new mode needs only its own file or folder, and a place in this list."""

from game.modes.info import ModeInfo
from game.modes.rivals.mode import DUEL
from game.modes.school import SCHOOL
from game.modes.setup import Run, Setup
from game.modes.skirmish import SKIRMISH
from game.modes.survival import SURVIVAL
from game.modes.tactics.battle import TACTICS
from game.modes.tournament.daily import DAILY
from game.modes.tournament.mode import TOURNAMENT
from game.modes.versus import VERSUS

MODES: dict[str, ModeInfo] = {
    info.name: info for info in (SKIRMISH, TOURNAMENT, DAILY, DUEL, SURVIVAL, VERSUS, TACTICS, SCHOOL)
}

DEFAULT_MODE = MODES[Setup().mode]
SAVED_MODE = next(info for info in MODES.values() if info.saved)
TUTORIAL = next(info for info in MODES.values() if info.tutorial)


def resuming(run: Run) -> Setup:
    """Returns the setup that continues a saved run."""
    mode = DAILY if run.day else TOURNAMENT
    return Setup(mode=mode.name, resume=run, difficulty=run.difficulty, seed=run.seed, tier=run.tier, day=run.day)
