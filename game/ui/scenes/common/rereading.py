"""Restart reads the mods, the arena and the mission again, so that their author sees a change with no relaunch."""

from msgspec.structs import replace

from game.content.arena_files import arena_files, arena_name
from game.content.layout import ARENAS
from game.content.specs import ArenaSpec, Content
from game.content.specs.missions import MissionSpec
from game.modes.setup import Setup, SetupError
from game.modes.tactics.setup import BattleSetup, mission_setup
from game.play.match import Match
from game.storage.arenas import load_arena
from game.storage.mods import load_mission
from game.ui.scenes.common.services import Services


def reread(services: Services, setup: Setup) -> Setup:
    """Returns the setup as its files stand. A mistake raises DataError or SetupError, and then nothing has changed."""
    if services.party.host:
        return setup  # The guests were let in with the mods as they stood.
    before = services.content
    with services.mods.rereading():
        if isinstance(setup, BattleSetup) and setup.mission:
            setup = mission_setup(_mission(services, setup.mission), setup.seed)
        elif setup.arena:
            setup = replace(setup, arena=current_arena(services, setup.arena, before))
        if services.content is not before:
            Match(services.content, setup)  # A hull or a card of the line-up may be gone.
    if services.content is not before:
        services.show_mods()
    return setup


def current_arena(services: Services, arena: ArenaSpec, source: Content) -> ArenaSpec:
    """Reads an arena again from where it came: a file that was opened, the content `source`, or the data folder."""
    if file := services.opened.file_of(arena):
        return services.opened.note(file, load_arena(file))
    if arena != source.arenas.get(arena.name):
        for file in arena_files(services.store.folder / ARENAS):
            if arena_name(file.stem) == arena.name:
                return load_arena(file)
        return arena
    return services.content.arenas.get(arena.name, arena)


def _mission(services: Services, mission: MissionSpec) -> MissionSpec:
    if file := services.opened.file_of(mission):
        return services.opened.note(file, load_mission(file, services.mods.tables))
    if mission.name not in services.content.missions:
        raise SetupError(f"there is no mission '{mission.name}' any more")
    return services.content.missions[mission.name]
