"""Takes the picture of docs/editor.md: python -m docs.capture_editor"""

import tempfile
from pathlib import Path

import pygame

from docs.capture import pass_time, save
from game.content.loading import load_content
from game.editing.document import Document
from game.editing.layout import layout_of
from game.editing.trials import Trial
from game.storage.store import Store
from game.ui.app.loop import App
from game.ui.navigation import Open
from game.ui.scenes.editor.scene import EditorScene


def main() -> None:
    pygame.display.init()
    with tempfile.TemporaryDirectory() as folder:
        app = App(load_content(), Store(Path(folder)), mute=True)
        scene = EditorScene(app.services, Document(Path(folder), layout_of(app.services.content.arenas["dogleg"])))
        app.stack.go(Open(scene))
        editor = scene.editor
        editor.trial = Trial("shot", (240, 170), -23.9)
        editor.take_tool("mirror")
        editor.cursor = 670, 540
        editor.step("length", -6)
        editor.step("angle", -3)
        scene.hand.press()
        scene.hand.release()
        pass_time(app, 0.2)
        app.dispatch(pygame.Event(pygame.MOUSEMOTION, pos=(0, 0), rel=(1, 1)))
        save(app, "editor")


if __name__ == "__main__":
    main()
