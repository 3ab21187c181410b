"""The parts of the app that scenes may use. No scene gets the window or the stack of scenes."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from game.content.specs import Content
from game.modes.setup import Setup
from game.modes.tactics.setup import BattleSetup
from game.play.career.rivals import with_past
from game.play.career.unlocks import with_locks
from game.play.loop import LocalSession
from game.play.match import Match
from game.play.played import Played
from game.play.progress import Progress
from game.play.session import Session
from game.storage.mods import ModList
from game.storage.replays.writing import Recorder, ReplayFile
from game.storage.settings import Settings
from game.storage.store import Store
from game.storage.trace import Trace
from game.ui.audio.player import Audio
from game.ui.field.units.looks import use_art
from game.ui.gfx.canvas import Canvas
from game.ui.input.keys import Latch, Mouse
from game.ui.input.pads import Pads
from game.ui.scenes.common.notices import Notices
from game.ui.scenes.common.party import Party

if TYPE_CHECKING:
    from game.net.joining.remote import RemoteMatch

T = TypeVar("T")


class Hardware(Struct, frozen=True):
    """The screen, the sound and the input devices."""

    canvas: Canvas
    audio: Audio
    keyboard: Latch  # It holds the mouse's buttons too.
    pads: Pads
    mouse: Mouse

    @property
    def on_pad(self) -> bool:
        """A gamepad is the device that was last used on purpose."""
        return self.pads.last_used is not None


class SettingsEditor(Struct, frozen=True):
    """Lets a screen edit the settings. Calling `changed` after an edit applies and saves them."""

    settings: Settings
    changed: Callable[[], None]


class Overlay(Struct):
    """The state of the F3 overlay, which shows hit boxes and timings in every match."""

    shown: bool = False
    frame_ms: float = 0.0


class OpenedFile:
    """The arena or the mission that was last played straight from a file, so that Restart can read that file again."""

    def __init__(self) -> None:
        self._path: Path | None = None
        self._spec: object = None

    def note(self, path: Path, spec: T) -> T:
        self._path, self._spec = path, spec
        return spec

    def file_of(self, spec: object) -> Path | None:
        return self._path if spec == self._spec else None


class Services(Struct, frozen=True):
    """Everything that the app lends to scenes. A screen that needs only a part or two takes just those."""

    hardware: Hardware
    settings_editor: SettingsEditor
    mods: ModList
    store: Store
    notices: Notices
    overlay: Overlay
    trace: Trace | None
    replay_file: ReplayFile | None  # From `--record`, for the first match.
    fixed_seed: int | None  # From the command line.
    opened: OpenedFile = field(default_factory=OpenedFile)
    party: Party = field(default_factory=Party)

    @property
    def settings(self) -> Settings:
        return self.settings_editor.settings

    @property
    def content(self) -> Content:
        return self.mods.content

    def switch_mod(self, name: str, on: bool) -> None:
        others = tuple(other for other in self.settings.mods if other != name)
        self.settings.mods = (*others, name) if on else others
        self.settings_editor.changed()
        self.reread_mods()

    def reread_mods(self) -> None:
        """Plays with the mods that are switched on, as their files stand."""
        self.mods.load(self.settings.mods)
        self.show_mods()

    def show_mods(self) -> None:
        """Passes on to the picture and the sound that the mods have been read again."""
        self.show_art(self.content)
        self.hardware.audio.use_sounds(self.mods.sounds)

    def show_art(self, content: Content) -> None:
        use_art(content)
        self.hardware.canvas.apply(self.settings)  # It takes up the new colours.

    def new_session(self, setup: Setup, may_replace_run: bool = False, slowed: bool | None = None) -> Session:
        """Starts a match with the cards that this player has unlocked, and what rivals remember. Raises SetupError."""
        content, profile = self.content, self.store.profile
        setup = replace(setup, seed_given=setup.seed_given or self.fixed_seed is not None)
        setup = with_past(with_locks(setup, content, profile), content, profile)
        return self.host(Match(content, self.party.with_guest(setup)), may_replace_run, slowed)

    def host(self, match: Match, may_replace_run: bool = False, slowed: bool | None = None) -> Session:
        """Runs a match in this process, and connects it to the trace, the replay and the player's files."""
        progress = Progress(self.store, match, may_replace_run, slowed)
        start = self.party.host.start if self.party.host else LocalSession
        return start(match, self.trace, progress, self._recorder(match))

    def take_part(self, match: "RemoteMatch", run_id: str) -> None:
        """Connects a match on another machine to this player's own replay and files."""
        progress = (
            Progress(self.store, match, may_replace_run=False, slowed=False, run_id=run_id) if match.players else None
        )
        match.keep(progress, self._recorder(match))

    def _recorder(self, match: Played) -> Recorder | None:
        """Returns a recorder for a new match, or None if neither the settings nor `--record` ask for a replay."""
        mode, files = match.setup.mode, [self.replay_file]
        if self.settings.record_replays:
            mission = match.setup.mission if isinstance(match.setup, BattleSetup) else None
            files.insert(0, self.store.replays.new_file(mode, match.seed, mission.name if mission else ""))
        fresh = [replay_file for replay_file in files if replay_file and not replay_file.used]
        return Recorder(fresh, mode, match.seed, match.content) if fresh else None

    def new_seed(self) -> int:
        return random.randrange(1_000_000) if self.fixed_seed is None else self.fixed_seed
