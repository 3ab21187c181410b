"""Which screen answers which kind of pick, and what is shown before it."""

from functools import partial

from game.modes.rivals.bracket import round_after
from game.modes.setup import Run
from game.modes.standings import FINAL
from game.pilots.controller import Pick, PickKind
from game.ui.navigation import Action, Move, Open, Scene
from game.ui.scenes.breaks.bracket import BracketScene
from game.ui.scenes.breaks.context import BattleContext
from game.ui.scenes.breaks.scouting import ScoutingScene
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
    onward = partial(next_pick, battle)
    return Open(_interlude_before(battle, pick, onward) or PICK_SCREENS[pick.kind](battle, pick, onward))


def stage_results(battle: BattleContext) -> Move | None:
    """Opens the bracket after a duel, once, for a player on the network who has no route to choose."""
    facts = battle.session.facts()
    if not (facts.bracket and facts.run and _stage_just_won(battle, facts.run)):
        return None
    if (news := ("bracket", facts.run.standing.stage)) in battle.interludes_seen:
        return None
    battle.interludes_seen.add(news)
    return Open(BracketScene(battle, lambda: None))


def _stage_just_won(battle: BattleContext, run: Run) -> bool:
    stage = run.standing.stage
    return 0 < stage <= FINAL + 1 and round_after(battle.services.content, stage - 1) == run.cleared + 1


def _interlude_before(battle: BattleContext, pick: Pick, onward: Action) -> Scene | None:
    """Returns the news that is due in a Tournament, once each.

    The draw comes before the first card, and scouting before the cards that lead to a duel. A stage's results come
    after the loser's card has been taken.
    """
    facts = battle.session.facts()
    if not (facts.bracket and facts.run):
        return None
    stage, seen = facts.run.standing.stage, battle.interludes_seen
    after_a_stage = _stage_just_won(battle, facts.run) and pick.kind == "route"
    if (after_a_stage or not facts.run.cleared) and ("bracket", stage) not in seen:
        seen.add(("bracket", stage))
        return BracketScene(battle, onward)
    if facts.duel and ("scouting", stage) not in seen:
        seen.add(("scouting", stage))
        return ScoutingScene(battle, facts.duel.rivals, stage, onward)
    return None
