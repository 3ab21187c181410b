"""The ways into a battle from the menus."""

from functools import partial

from game.modes.info import ModeInfo
from game.modes.setup import Setup, SetupError
from game.ui.navigation import Move, Open
from game.ui.scenes.battle.scene import BattleScene
from game.ui.scenes.common.replacing import ask_before_replacing_battle, ask_before_replacing_run
from game.ui.scenes.common.services import Services


def start(services: Services, setup: Setup, *, may_replace_run: bool = False, above_setup: bool = False) -> Move | None:
    """Opens a battle, or tells the player why not. Pass `may_replace_run` only if the player has agreed to that."""
    try:
        session = services.new_session(setup, may_replace_run)
    except SetupError as error:
        services.notices.add([f"That match cannot start: {error}"])
        return None
    return Open(BattleScene(services, session, above_setup))


def start_at_once(services: Services, mode: ModeInfo) -> Move | None:
    """Opens a mode that has no set-up screen, with the mode's own line-up."""
    if mode.fixed:
        setup = mode.fixed(services.content)
        return ask_before_replacing_run(services, setup.day, partial(start, services, setup, may_replace_run=True))
    return start(services, Setup(mode=mode.name, blue=mode.blue, red=mode.red, seed=services.new_seed()))


def start_in_turns(services: Services, setup: Setup) -> Move | None:
    """Opens a new battle of turns, once the player has agreed to give up any that is saved."""
    return ask_before_replacing_battle(services, setup, partial(start, services, setup))
