"""The screens that open from the title's lower row. The modes, in the upper row, come from their own list."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.storage.history import PastRun
from game.ui.navigation import Move, Scene
from game.ui.scenes.battle.scene import start
from game.ui.scenes.collection.scene import CollectionScene
from game.ui.scenes.common.services import Services
from game.ui.scenes.lab import LabScene
from game.ui.scenes.records.scene import RecordsScene
from game.ui.scenes.settings.controls import ControlsScene
from game.ui.scenes.settings.mods import ModsScene
from game.ui.scenes.settings.options import OptionsScene


class Entry(NamedTuple):
    label: str
    hint: str
    screen: Callable[[Services], Scene]
    extra: bool = False  # It is under "More", with the modes that are not runs.


def _replays(services: Services) -> Scene:
    from game.ui.scenes.replays.listing import ReplaysScene

    return ReplaysScene(services)


def _watch_run(services: Services, run: PastRun) -> Move | None:
    from game.ui.scenes.replays.viewer import watch

    if path := services.store.replays.of_run(run.mode, run.seed, run.ended_at):
        return watch(services, path)
    services.notices.add(["That run's replay is gone, or was never recorded."])
    return None


ENTRIES = (
    Entry(
        "Collection",
        "Challenges, cards and enemies, and what is still to find.",
        lambda services: CollectionScene(services.devices, services.content, services.store.profile),
    ),
    Entry(
        "Records",
        "Your last runs, and your best for each hull and tier.",
        lambda services: RecordsScene(
            services.devices,
            services.content,
            services.store.profile,
            partial(start, services),
            partial(_watch_run, services),
        ),
    ),
    Entry(
        "Options",
        "Sound, picture, comfort and game speed.",
        lambda services: OptionsScene(services.devices, services.preferences, services.content),
    ),
    Entry(
        "Controls",
        "Schemes, keys, auto-fire and the key tester.",
        lambda services: ControlsScene(services.devices, services.preferences),
    ),
    Entry(
        "Hit Lab",
        "Take the game's hit tests apart and watch them work.",
        lambda services: LabScene(services.devices),
        extra=True,
    ),
    Entry("Replays", "Watch your latest matches again, hit by hit.", _replays, extra=True),
    Entry("Mods", "Switch on the mods in your data folder.", ModsScene, extra=True),
)
