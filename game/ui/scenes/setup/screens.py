"""The set-up screens, by the name that a mode asks for."""

from collections.abc import Callable

from game.modes.info import ModeInfo
from game.ui.navigation import Move, Open, Scene
from game.ui.scenes.battle.starting import start_at_once
from game.ui.scenes.common.services import Services
from game.ui.scenes.setup.rival import RivalSetup
from game.ui.scenes.setup.sides import SidesSetup, VersusSetup
from game.ui.scenes.setup.squad import SquadSetup

SETUP_SCREENS: dict[str, Callable[[Services, ModeInfo], Scene]] = {
    "sides": SidesSetup,
    "squad": SquadSetup,
    "pair": VersusSetup,
    "rival": RivalSetup,
}


def open_mode(services: Services, mode: ModeInfo) -> Move | None:
    if mode.setup_screen is None:
        return start_at_once(services, mode)
    return Open(SETUP_SCREENS[mode.setup_screen](services, mode))
