"""The title's pages, and the screens that open from each. The modes come from their own list, and lead `MORE_MODES`.

Each screen is imported when it is first opened, so that the title does not wait for them.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.modes.rivals.mode import DUEL
from game.storage.profile import PastRun
from game.ui.navigation import Move, Open, Scene
from game.ui.scenes.common.services import Services


class TitleButton(NamedTuple):
    """A button of the title screen, with a function that makes the screen that it opens."""

    label: str
    hint: str
    screen: Callable[[Services], Scene]


def _collection(services: Services) -> Scene:
    from game.ui.scenes.collection import CollectionScene

    return CollectionScene(services.hardware, services.content, services.store.profile)


def _records(services: Services) -> Scene:
    from game.ui.scenes.battle.starting import start
    from game.ui.scenes.records import RecordsScene
    from game.ui.scenes.setup.rival import RivalSetup

    def challenge(rival: str) -> Move:
        return Open(RivalSetup(services, DUEL, rival))

    fly, watch = partial(start, services), partial(_watch_run, services)
    return RecordsScene(services.hardware, services.content, services.store.profile, fly, watch, challenge)


def _watch_run(services: Services, run: PastRun) -> Move | None:
    from game.ui.scenes.replays.viewer import watch

    if path := services.store.replays.of_run(run.mode, run.seed, run.ended_at):
        return watch(services, path)
    services.notices.add(["That run's replay is gone, or was never recorded."])
    return None


def _options(services: Services) -> Scene:
    from game.ui.scenes.settings.options import OptionsScene

    return OptionsScene(services.hardware, services.settings_editor, services.content)


def _controls(services: Services) -> Scene:
    from game.ui.scenes.settings.controls import ControlsScene

    return ControlsScene(services.hardware, services.settings_editor)


def _editor(services: Services) -> Scene:
    from game.ui.scenes.editor.gallery import GalleryScene

    return GalleryScene(services)


def _lab(services: Services) -> Scene:
    from game.ui.scenes.lab import LabScene

    return LabScene(services.hardware)


def _replays(services: Services) -> Scene:
    from game.ui.scenes.replays.listing import ReplaysScene

    return ReplaysScene(services)


def _mods(services: Services) -> Scene:
    from game.ui.scenes.settings.mods import ModsScene

    return ModsScene(services)


def _host(services: Services) -> Scene:
    from game.ui.scenes.lobby.hosting import HostScene

    return HostScene(services)


def _join(services: Services) -> Scene:
    from game.ui.scenes.lobby.joining import JoinScene

    return JoinScene(services)


MORE_MODES = "More modes"
PAGES: dict[str, tuple[TitleButton, ...]] = {
    MORE_MODES: (
        TitleButton("Host a game", "Play the Tournament, Survival, Versus or Tactics with a friend's machine.", _host),
        TitleButton("Join a game", "Look for a game on your network, or paste an invite.", _join),
    ),
    "Extras": (
        TitleButton("Records", "Your last runs, your best scores, your rivals and your champions.", _records),
        TitleButton("Collection", "Challenges, cards and enemies, and what is still to find.", _collection),
        TitleButton("Replays", "Watch your latest matches again, hit by hit.", _replays),
        TitleButton("Arena editor", "Draw an arena, try its bank shots, and fly it.", _editor),
        TitleButton("Mods", "Switch on the mods in your data folder.", _mods),
        TitleButton("Hit Lab", "Take the game's hit tests apart and watch them work.", _lab),
    ),
    "Settings": (
        TitleButton("Options", "Sound, picture, comfort and game speed.", _options),
        TitleButton("Controls", "Schemes, keys, auto-fire and the key tester.", _controls),
    ),
}
