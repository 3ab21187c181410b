"""Starts the game as the command line asked, and writes a log if it stops on an unexpected error."""

import os
import stat
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from msgspec import Struct

from game.content.specs import Content
from game.files.errors import escaped
from game.modes.setup import Setup, SetupError
from game.modes.tactics.setup import BattleSetup
from game.play.match import Match
from game.storage.mods import ModList
from game.storage.replays.reading import Replay
from game.storage.replays.writing import ReplayFile
from game.storage.store import Store
from game.storage.trace import Trace
from game.ui.app.loop import App
from game.ui.app.window import TITLE
from game.ui.navigation import Open
from game.ui.scenes.title.ahead import import_ahead
from game.ui.scenes.title.scene import TitleScene
from game.ui.steps import Steps

if TYPE_CHECKING:
    from game.editing.document import Document
    from game.net.transport.invite import Invite

INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")
SIGNS_OF_A_SCREEN = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
NO_DISPLAY = "There is no display to open a window on. To run matches without one, use the `simulate` command."


class Launch(Struct, frozen=True):
    """A launch holds what the command line asked for. If that is nothing in particular, the title screen opens."""

    content: Content
    data_dir: Path | None = None
    setup: Setup | None = None
    setup_file: Path | None = None  # The player's own file that holds the arena or the mission of `setup`.
    lab: bool = False
    editing: "Document | None" = None  # An arena to open in the editor.
    seed: int | None = None
    fps: int | None = None
    mute: bool = False
    trace: Trace | None = None
    replay_file: ReplayFile | None = None
    replay: Replay | None = None
    invite: "Invite | None" = None  # Of a game to join.
    watch: bool = False
    mods: ModList | None = None  # Where `content` came from, for the screen that switches mods.


def play(launch: Launch) -> int:
    """Runs the game until its window closes, and returns the exit status."""
    try:
        match = Match(launch.content, launch.setup) if launch.setup else None
    except SetupError as error:
        return _refuse(str(error))
    if not _open_display():
        return _refuse(NO_DISPLAY)
    store = Store(launch.data_dir or default_data_dir())
    guest = None
    if launch.invite is not None:
        from game.net.joining.guest import Guest
        from game.net.transport.invite import NetworkError

        try:
            guest = Guest(launch.content, launch.invite, store.settings.name, launch.watch)
            guest.wait_until_in()  # A refusal belongs on the terminal, so the window waits for the answer.
        except NetworkError as error:
            return _refuse(f"drone-tournament: cannot join: {error}")
    app = None
    try:
        app = App(
            launch.content,
            store,
            mute=launch.mute,
            fps=launch.fps,
            seed=launch.seed,
            trace=launch.trace,
            replay_file=launch.replay_file,
            mods=launch.mods,
        )
        app.stack.go(Open(TitleScene(app.services)))
        if (setup := launch.setup) and launch.setup_file:
            mission = setup.mission if isinstance(setup, BattleSetup) else None
            app.services.opened.note(launch.setup_file, mission or setup.arena)
        if guest:
            from game.ui.scenes.lobby.joining import GuestLobby

            app.stack.go(Open(GuestLobby(app.services, guest, launch.watch)))
        elif launch.replay:
            from game.ui.scenes.replays.viewer import ViewerScene

            app.stack.go(Open(ViewerScene(app.services, launch.replay)))
        elif launch.editing:
            from game.ui.scenes.editor.gallery import GalleryScene
            from game.ui.scenes.editor.scene import EditorScene

            app.stack.go(Open(GalleryScene(app.services)))
            app.stack.go(Open(EditorScene(app.services, launch.editing)))
        elif launch.lab:
            from game.ui.scenes.lab import LabScene

            app.stack.go(Open(LabScene(app.services.hardware)))
        elif match and match.info.in_turns:
            from game.ui.scenes.battle.starting import start_in_turns

            app.stack.go(start_in_turns(app.services, match.setup))
        elif match:
            from game.ui.scenes.battle.scene import BattleScene

            app.stack.go(Open(BattleScene(app.services, app.services.new_session(match.setup))))
        if match:  # There is no title to do this behind, and the fight must not be left to do it.
            app.audio.update()
            Steps(import_ahead()).finish()
        app.run()
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        shown = [scene.session for scene in app.stack.scenes if scene.session] if app else []
        _report_crash(store, error, *((shown[-1].setup.mode, shown[-1].seed) if shown else ("menu", None)))
        return 1
    finally:
        if app:
            app.close()
        pygame.quit()
    return 0


def _refuse(message: str) -> int:
    print(escaped(message), file=sys.stderr)
    return 2


def _open_display() -> bool:
    """Starts SDL's video, and returns whether there is a screen that a person could see."""
    if sys.platform == "linux" and not any(map(os.environ.get, SIGNS_OF_A_SCREEN)):
        return False  # SDL would find the same, but libwayland would print an error of its own first.
    # Without this, Windows draws a scaled window small and stretches it.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    try:
        pygame.display.init()
    except pygame.error:
        return False
    if pygame.display.get_driver() == "x11":
        # Shared memory shows a picture drawn by the CPU sooner than an OpenGL texture does, above all with no GPU.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    return pygame.display.get_driver() not in INVISIBLE_DRIVERS or bool(os.environ.get("SDL_VIDEODRIVER"))


def default_data_dir() -> Path:
    try:
        # Resolved, because messages name files in it and Python from the Microsoft Store redirects it.
        return Path(pygame.system.get_pref_path("", "drone-tournament")).resolve()
    except pygame.error:
        return Path.home() / ".drone-tournament"  # If this cannot be written either, the store says so and plays on.


def _report_crash(store: Store, error: Exception, mode: str, seed: int | None) -> None:
    log = store.write_crash_log(error, mode, seed)
    if log is None:
        traceback.print_exception(error)
    where = f"The details are in {log}" if log else "No log could be written; the details are on the terminal."
    what = f"{TITLE} stopped on an unexpected error ({type(error).__name__}: {error})."
    message = f"{escaped(what)}\n{escaped(where)}"
    print(message, file=sys.stderr)
    if _nobody_reads_errors():
        with suppress(pygame.error):
            pygame.display.message_box(TITLE, message, message_type="error")


def _nobody_reads_errors() -> bool:
    """Whether stderr goes unseen, as when the game is started from an icon, so that a message box is needed.

    A script reads stderr through a pipe or a file. It must get no box, because nobody is there to close one.
    """
    if sys.stderr is None or sys.stderr.isatty():
        return os.name == "nt"  # There, a console that came with the game closes with it.
    try:
        mode = os.fstat(sys.stderr.fileno()).st_mode
    except OSError:
        return False
    return stat.S_ISCHR(mode) or stat.S_ISSOCK(mode)  # The null device, or the desktop's log.
