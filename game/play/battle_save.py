"""What Tactics leaves in the player's files: the battle after every turn, and medals."""

from msgspec.structs import replace

from game.content.specs import Content
from game.content.specs.missions import Medal
from game.modes.setup import SetupError
from game.modes.tactics.battle import Battle
from game.modes.tactics.setup import BattleSetup, mission_setup
from game.play.lineup import check_mods
from game.play.match import Match
from game.play.preview import battle_of
from game.storage.profile import mods_key
from game.storage.store import Store
from game.storage.tactics import SavedBattle


class BattleSave:
    def __init__(self, store: Store, battle: Battle) -> None:
        self._store = store
        self._battle = battle
        self._saved_turns = len(battle.turns)

    def follow(self) -> None:
        """Call after each tick, up to the one that ends the battle."""
        battle = self._battle
        if battle.outcome:
            content, mission = battle.world.content, battle.mission
            medals = {_medal_key(content, mission.spec.name): battle.medals} if mission and battle.medals else {}
            # A battle that ends in its first turn was never saved, and leaves the saved one alone.
            self._store.save_tactics(None if self._saved_turns else self._store.tactics.battle, medals)
        elif battle.planning and len(battle.turns) > self._saved_turns:
            self._saved_turns = len(battle.turns)
            self._store.save_tactics(_saved(battle), {})


def medals_of(store: Store, content: Content) -> dict[str, tuple[Medal, ...]]:
    """By mission. Each set of mods has medals of its own."""
    keys = {name: _medal_key(content, name) for name in content.missions}
    return {name: store.tactics.medals[key] for name, key in keys.items() if key in store.tactics.medals}


def _medal_key(content: Content, mission: str) -> str:
    return f"{mods_key(content.mods)}/{mission}" if content.mods else mission


def resume_setup(content: Content, saved: SavedBattle) -> BattleSetup:
    """Raises SetupError if the battle cannot be continued."""
    check_mods(content, saved.mods)
    if not saved.mission:
        setup = BattleSetup(blue=saved.blue, red=saved.red, arena=saved.arena)
    elif mission := content.missions.get(saved.mission):
        setup = mission_setup(mission)
    else:
        raise SetupError(f"there is no mission '{saved.mission}'")
    setup = replace(setup, seed=saved.seed, turns=tuple(map(dict, saved.turns)))
    if _cores(battle_of(Match(content, setup))) != saved.cores:
        raise SetupError("the saved battle no longer plays out as it did")
    return setup


def _saved(battle: Battle) -> SavedBattle:
    turns = tuple(tuple(orders.items()) for orders in battle.turns)
    saved = SavedBattle(seed=battle.seed, mods=battle.world.content.mods, turns=turns, cores=_cores(battle))
    if battle.mission:
        return replace(saved, mission=battle.mission.spec.name)
    return replace(saved, blue=battle.setup.blue, red=battle.setup.red, arena=battle.world.arena)


def _cores(battle: Battle) -> tuple[int, ...]:
    return tuple(round(unit.core) for unit in battle.world.units)
