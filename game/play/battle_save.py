"""Saves the medals and the unfinished battle of Tactics, and continues that battle."""

from typing import NamedTuple

from msgspec.structs import replace

from game.content.specs import Content
from game.content.specs.missions import DRILL, Medal
from game.content.specs.orders import NEAREST, Orders
from game.modes.setup import SetupError
from game.modes.tactics.battle import Tactics
from game.modes.tactics.setup import BattleSetup, is_trial, mission_setup
from game.play.lineup import check_mods
from game.play.match import Match, battle_of
from game.storage.profile import mods_key
from game.storage.store import Store
from game.storage.tactics import SavedBattle

# These missions are no longer as they were when version 1 was saved, though its orders may leave the same cores.
CHANGED_MISSIONS = frozenset({"last-stand", "glass-house", "even-odds", "bastion", "bait"})


class BattleSave:
    """Saves a battle as each turn starts, with its orders, and again with the position that the turn leaves.

    Saving the orders first means that quitting in the middle of a bad turn does not take them back.
    """

    def __init__(self, store: Store, battle: Tactics) -> None:
        self._store = store
        self._battle = battle
        self._is_trial = is_trial(battle.world.content, battle.setup)
        self._saved = _saved(battle)
        self._displaced = None if is_continued(battle) else store.tactics.battle

    def follow(self) -> None:
        """Call after each tick, up to the one that ends the battle."""
        battle = self._battle
        if self._is_trial:
            return
        if battle.outcome:
            content, mission = battle.world.content, battle.mission
            medals = {_medal_key(content, mission.spec.name): battle.medals} if mission and battle.medals else {}
            # A battle that ends in its first turn needs no place in the file, so the one that was there gets it back.
            self._store.save_tactics(self._displaced if battle.turn == 1 else None, medals)
        elif battle.planning and self._saved.turns:
            self._save(_saved(battle))
        elif not battle.planning and not self._saved.turns:
            self._save(replace(self._saved, turns=(tuple(battle.turns[-1].items()),)))

    def _save(self, saved: SavedBattle) -> None:
        self._saved = saved
        self._store.save_tactics(saved, {})


def is_continued(battle: Tactics) -> bool:
    return isinstance(battle.setup, BattleSetup) and battle.setup.position is not None


def medals_of(store: Store, content: Content) -> dict[str, tuple[Medal, ...]]:
    """Returns the player's medals, by mission. Each set of mods has medals of its own."""
    keys = {name: _medal_key(content, name) for name in content.missions}
    return {name: store.tactics.medals[key] for name, key in keys.items() if key in store.tactics.medals}


def _medal_key(content: Content, mission: str) -> str:
    return f"{mods_key(content.mods)}/{mission}" if content.mods else mission


class Resumed(NamedTuple):
    setup: BattleSetup
    differs: bool  # The position had to be worked out from orders, and is not the one that was left.


def resume(content: Content, saved: SavedBattle) -> Resumed:
    """Works out the setup that continues a saved battle, or raises SetupError if there is none."""
    check_mods(content, saved.mods)
    if not saved.mission:
        setup = BattleSetup(blue=saved.blue, red=saved.red, arena=saved.arena)
    elif mission := content.missions.get(saved.mission):
        setup = mission_setup(mission)
    else:
        raise SetupError(f"there is no mission '{saved.mission}'")
    setup = replace(setup, seed=saved.seed, arena=saved.arena or setup.arena, position=saved.position)
    match = Match(content, setup)
    if saved.position is None:
        return _from_orders(match, setup, saved)
    for orders in map(dict, saved.turns):
        played = _played(match, orders)
        if played.outcome:  # The last turn is played on screen, so that the player learns how the battle ended.
            return Resumed(replace(setup, position=battle_of(match).position(), given=orders), differs=False)
        match = played
    return Resumed(replace(setup, position=battle_of(match).position()), differs=False)


def _from_orders(match: Match, setup: BattleSetup, saved: SavedBattle) -> Resumed:
    """Continues a save of version 1, which holds only orders, by playing them again.

    The battle had not ended when it was saved, so a turn that would end it under today's rules is skipped.
    """
    differs = saved.mission in CHANGED_MISSIONS
    for orders in map(dict, saved.turns):
        battle = battle_of(match)
        fitting = _fitting(battle, orders)
        differs |= battle.standing | fitting != orders
        played = _played(match, fitting)
        if played.outcome:
            battle.skip_turn()
            differs = True
        else:
            match = played
    differs |= tuple(round(unit.core) for unit in match.world.units) != saved.cores
    return Resumed(replace(setup, position=battle_of(match).position()), differs)


def _fitting(battle: Tactics, orders: Orders) -> Orders:
    """Fits old orders to a mission whose ids may have changed: drills are left alone, and nobody aims at a friend."""
    fitting = {}
    for unit in battle.world.units:
        if unit.id in orders and unit.blueprint.pilot != DRILL:
            order = orders[unit.id]
            target = battle.world.unit(order.target)
            fitting[unit.id] = replace(order, target=NEAREST) if target and target.team == unit.team else order
    return fitting


def _played(match: Match, orders: Orders) -> Match:
    """Returns a copy of the match, after a turn of these orders."""
    match = match.copy()
    battle = battle_of(match)
    battle.assume(orders)
    match.tick()
    while not (battle.planning or match.outcome):
        match.tick()
    return match


def _saved(battle: Tactics) -> SavedBattle:
    """Describes a battle for saving. Even a mission's arena is kept, as a position is no good among other walls."""
    world = battle.world
    saved = SavedBattle(seed=battle.seed, mods=world.content.mods, arena=world.arena, position=battle.position())
    if battle.mission:
        return replace(saved, mission=battle.mission.spec.name)
    return replace(saved, blue=battle.setup.blue, red=battle.setup.red)
