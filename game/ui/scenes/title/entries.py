"""The screens that open from the title's lower row. The modes, in the upper row, come from their own list."""

from collections.abc import Callable
from typing import NamedTuple

from game.ui.navigation import Scene
from game.ui.scenes.common.services import Services
from game.ui.scenes.lab import LabScene
from game.ui.scenes.records.scores import ScoresScene
from game.ui.scenes.settings.controls import ControlsScene
from game.ui.scenes.settings.options import OptionsScene


class Entry(NamedTuple):
    label: str
    hint: str
    screen: Callable[[Services], Scene]


ENTRIES = (
    Entry(
        "Hit Lab",
        "Take the game's hit tests apart and watch them work.",
        lambda services: LabScene(services.devices),
    ),
    Entry(
        "Best scores",
        "Your records, by mode and difficulty.",
        lambda services: ScoresScene(services.devices, services.content, services.store.profile),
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
)
