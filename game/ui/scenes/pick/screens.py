"""Which screen answers which kind of pick."""

from functools import partial

from game.pilots.controller import PickKind
from game.ui.navigation import Move, Open
from game.ui.scenes.breaks.context import BattleContext
from game.ui.scenes.pick.base import PickScene
from game.ui.scenes.pick.card_scene import CardScene
from game.ui.scenes.pick.route_scene import RouteScene

# The orders of Tactics are a pick too, but they are given on the field, in battle/turns.py.
PICK_SCREENS: dict[PickKind, type[PickScene]] = {
    "upgrade": CardScene,
    "route": RouteScene,
}


def next_pick(battle: BattleContext) -> Move | None:
    """Opens the screen for the next pick that waits for a person, player 1 first. A bot needs no screen."""
    waiting = [pick for pick in battle.session.picks if pick.player]
    if not waiting:
        return None
    pick = min(waiting, key=lambda each: each.player)
    return Open(PICK_SCREENS[pick.kind](battle, pick, partial(next_pick, battle)))
