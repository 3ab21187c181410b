"""Both players' keys, before a match for two."""

from pygame import FRect

from game.modes.setup import Setup
from game.ui.input.bindings import conflicts
from game.ui.input.keys import label
from game.ui.input.players import Player
from game.ui.navigation import Action, Close, Open
from game.ui.scenes.common.menu import MenuScene
from game.ui.scenes.common.services import Hardware, SettingsEditor
from game.ui.scenes.settings.controls import ControlsScene
from game.ui.scenes.settings.tester import TesterScene
from game.ui.widgets.items import Button
from game.ui.widgets.keycaps import draw_key_panel
from game.ui.widgets.menu import row


class BriefingScene(MenuScene):
    still = True
    heading = "Find your keys"
    subheading = "The first gamepad that you plug in is player 2's."

    def __init__(self, hardware: Hardware, settings_editor: SettingsEditor, setup: Setup, launch: Action) -> None:
        super().__init__(hardware)
        self._settings = settings_editor.settings
        self._setup = setup
        buttons = [
            Button("Launch", lambda: Close(then=launch()), primary=True),
            Button("Change keys", lambda: Open(ControlsScene(hardware, settings_editor, "p1"))),
            Button(
                "Key tester",
                lambda: Open(TesterScene(hardware, self._settings)),
                "Many keyboards drop some keys held together.",
            ),
        ]
        self.show(row(buttons, 700, 360, 64))

    def hint(self) -> str:
        shared = conflicts(self._settings, "p1")
        return f"Keys with two jobs: {', '.join(sorted(map(label, shared)))}" if shared else super().hint()

    def draw_body(self) -> None:
        for number, x in ((1, 236), (2, 824)):
            color = self.canvas.palette.team(self._setup.team_of(number), number)
            keys = Player(number, 2, self._settings, self.hardware.pads).legend
            draw_key_panel(self.canvas, f"PLAYER {number}", keys, FRect(x, 170, 540, 490), color)
