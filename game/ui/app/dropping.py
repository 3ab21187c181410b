"""What becomes of a file that is dropped on the window. A replay opens, and anything else asks first."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.content.arena_files import read_arena
from game.content.layout import ARENAS
from game.content.mods.folder import Mod, mod_name
from game.content.specs import ArenaSpec, SpawnSpec
from game.content.tables import shipped_tables
from game.files.errors import DataError, reason, sentence
from game.modes.catalog import DEFAULT_MODE
from game.modes.setup import Setup
from game.modes.tactics.setup import BattleSetup, mission_setup
from game.storage.arenas import load_arena
from game.storage.file_kinds import kind_of
from game.storage.installing import REPLACED, install_arena, install_mod, namesakes
from game.storage.mods import lay_on, load_mission, within
from game.ui.app.offer import OfferScene
from game.ui.navigation import Move, Open, Scene
from game.ui.scenes.battle.starting import start
from game.ui.scenes.common.services import Services
from game.ui.scenes.editor.gallery import edit_file
from game.ui.scenes.replays.viewer import watch
from game.ui.scenes.settings.mods import ModsScene
from game.ui.scenes.title.scene import TitleScene
from game.ui.widgets.items import Button

UNKNOWN = "is not a replay, an arena, a mission, or a mod's folder or zip"


def dropped(services: Services, path: Path, scenes: list[Scene]) -> Move | None:
    """Returns the move that a dropped file leads to, over these open scenes, or tells the player why there is none."""
    # A second match cannot begin over one that is paused, and most screens keep the content that they opened with.
    may_play = not (services.party.lobby or any(scene.session for scene in scenes))
    may_switch = all(isinstance(scene, TitleScene | ModsScene | OfferScene) for scene in scenes)
    try:
        kind = kind_of(path)
        if kind == "mod":
            return _offer_mod(services, path, may_switch)
        if kind == "replay":
            return watch(services, path)
        if kind == "mission":
            return _offer_mission(services, path, may_play)
        if kind == "mod's file":
            raise DataError(path, "", "is one file of a mod; drop the whole folder, or a zip of it")
        if kind == "arena" or path.suffix.lower() == ".toml":
            return _offer_arena(services, path, may_play)
        raise DataError(path, "", UNKNOWN)
    except DataError as error:
        services.notices.add([sentence(f"{path.name}: {within(path, error)}")])
    except OSError as error:
        services.notices.add([f"{path.name}: {reason(error)}."])
    return None


def _offer_arena(services: Services, path: Path, may_play: bool) -> Move:
    """One that cannot be played as it stands is offered to the editor, which shows where it is wrong."""
    try:
        arena = load_arena(path)
    except DataError as error:
        if not may_play:
            raise
        arena = read_arena(path)
        mend = Button("Edit it", partial(edit_file, services, path), "The editor marks each fault where it is.")
        kind = "An arena that cannot be played yet"
        return Open(OfferScene(services.hardware, arena.title, kind, error.detail, [mend], arena))
    play = Button("Play it", partial(_play_arena, services, path, arena), "A skirmish. Restart takes in your edits.")
    add = Button("Add it", partial(_add_arena, services, path, arena), "Copies it to your arenas, for the menus.")
    edit = Button("Edit it", partial(edit_file, services, path), "Opens it in the arena editor.")
    buttons = [play, add, edit] if may_play else [add]
    return Open(OfferScene(services.hardware, arena.title, "An arena", arena.blurb, buttons, arena))


def _play_arena(services: Services, path: Path, arena: ArenaSpec) -> Move | None:
    mode = DEFAULT_MODE
    services.opened.note(path, arena)
    return start(services, Setup(mode=mode.name, blue=mode.blue, red=mode.red, arena=arena, seed=services.new_seed()))


def _add_arena(services: Services, path: Path, arena: ArenaSpec) -> None:
    try:
        copy = install_arena(path, services.store.folder / ARENAS)
        services.notices.add([f'"{arena.title}" is among your arenas, as {copy}'], good=True)
    except (OSError, DataError) as error:
        cause = reason(error) if isinstance(error, OSError) else error.detail
        services.notices.add([f"The arena cannot be added: {cause}."])


def _offer_mission(services: Services, path: Path, may_play: bool) -> Move:
    mission = load_mission(path, services.mods.tables)
    if not may_play:
        raise DataError(path, "", "is a mission; leave this match, and drop it again to play it")

    setup = mission_setup(mission)

    def play() -> Move | None:
        services.opened.note(path, mission)
        return start(services, setup)

    button = Button("Play it", play, "It is not saved, and its medals are not kept. Restart takes in your edits.")
    return Open(OfferScene(services.hardware, mission.title, "A mission", mission.briefing, [button], _map_of(setup)))


def _map_of(setup: BattleSetup) -> ArenaSpec:
    assert setup.arena and setup.mission
    return replace(setup.arena, red=tuple(SpawnSpec(at=unit.at, angle=unit.angle) for unit in setup.mission.red))


def _offer_mod(services: Services, path: Path, may_switch: bool) -> Move:
    mod = _checked_mod(services, path)
    old = namesakes(mod, services.mods.folder)
    is_there = any(each.resolve() == path.resolve() for each in old)
    install = partial(_install, services, mod, is_there)
    copies = f"Replaces your copy, which is kept in mods/{REPLACED}" if old else "Copies it to your mods"
    if is_there:
        buttons = [Button("Switch it on", partial(install, True))] if may_switch else []
    else:
        buttons = [Button("Play with it", partial(install, True), f"{copies}, and switches it on.")] * may_switch
        buttons.append(Button("Replace" if old else "Install", partial(install, False), f"{copies}."))
    kind = ", ".join(filter(None, ("A mod that you have" if old else "A mod", mod.credit)))
    return Open(OfferScene(services.hardware, mod.title, kind, mod.manifest.blurb, buttons))


def _checked_mod(services: Services, path: Path) -> Mod:
    """Checks a mod on its own, and failing that over the mods in play, since it may build on one of them."""
    try:
        return lay_on(shipped_tables(), path).tables.mods[-1]
    except DataError:
        if not services.content.mods or mod_name(path) in services.content.mods:
            raise
        return lay_on(services.mods.tables, path).tables.mods[-1]


def _install(services: Services, mod: Mod, is_there: bool, switch_on: bool) -> None:
    try:
        name = mod.name if is_there else mod_name(install_mod(mod, services.mods.folder))
    except OSError as error:
        services.notices.add([f"The mod cannot be installed in {services.mods.folder}: {reason(error)}."])
        return
    if switch_on:
        services.switch_mod(name, True)
        services.notices.add(services.mods.notices())
    if not switch_on or name in services.content.mods:
        state = "in play. Switch it off" if switch_on else "installed. Switch it on, or read it again,"
        services.notices.add([f'"{mod.title}" is {state} under Extras, Mods.'], good=True)
