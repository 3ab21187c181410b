"""The frame loop, which hands events and time to the top scene and makes the moves that it returns."""

import time
from pathlib import Path

import pygame

from game.content.specs import Content
from game.storage.mods import ModList
from game.storage.replays.writing import ReplayFile
from game.storage.store import Store
from game.storage.trace import Trace
from game.ui.app.window import Window, take_events
from game.ui.audio.player import Audio
from game.ui.field.units.looks import use_art
from game.ui.garbage import calm_garbage_collector
from game.ui.gfx.canvas import Canvas
from game.ui.input import keys
from game.ui.input.bindings import unusable_keys
from game.ui.input.buttons import unusable_buttons
from game.ui.input.keys import Latch, Mouse, code_of
from game.ui.input.pads import Pads
from game.ui.navigation import Quit, Replace, Scene, SceneStack
from game.ui.scenes.common.notices import Notices
from game.ui.scenes.common.services import Hardware, Overlay, Services, SettingsEditor

LONGEST_FRAME = 0.1  # After a stall the game catches up this much, and lets the rest go.
SETTLE_SECONDS = 0.6  # A still scene is drawn for this long after an event, for its animations to finish.
REST_SECONDS = 0.05  # Between looks at the event queue while nothing is drawn.
PREPARING_SECONDS = 0.005  # No step of a scene's preparation begins later than this in a frame.
FADING = 0.35  # The share of its light that the last picture loses in each frame meanwhile.
BACKGROUND_FPS = 20
VSYNC_FPS = 360  # Holds the loop back where a driver accepts vsync and ignores it.

_PAD_EVENTS = {
    pygame.CONTROLLERDEVICEADDED,
    pygame.CONTROLLERDEVICEREMOVED,
    pygame.CONTROLLERAXISMOTION,
    pygame.CONTROLLERBUTTONDOWN,
    pygame.CONTROLLERBUTTONUP,
}
_MOUSE_EVENTS = {pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP}


def frame_seconds(elapsed: float, frame_cap: int) -> float:
    """Returns the time by which to advance the game: `elapsed`, cut short after a stall.

    The limit allows for a low frame cap, under which every frame is long because the player asked for it.
    """
    return min(elapsed, max(LONGEST_FRAME, 1.5 / frame_cap))


def _toggles_full_screen(key: pygame.Event) -> bool:
    """Whether the key is F11 or Alt+Enter. The second is needed because macOS keeps F11 for itself."""
    if key.scancode in (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER):
        return bool(key.mod & pygame.KMOD_ALT)
    return bool(key.scancode == pygame.KSCAN_F11)


class App:
    """The app owns the window, the sound, the input and the stack of scenes, and runs the frame loop."""

    def __init__(
        self,
        content: Content,
        store: Store,
        *,
        mute: bool = False,
        fps: int | None = None,
        seed: int | None = None,
        trace: Trace | None = None,
        replay_file: ReplayFile | None = None,
        mods: ModList | None = None,
    ) -> None:
        mods = mods or ModList(content, store.folder)
        use_art(content)
        self.store = store
        self.settings = store.settings
        self.window = Window(self.settings.full_screen, self.settings.vsync)
        self.canvas = Canvas(self.window.surface)
        self.audio = Audio(mute)
        self.audio.use_sounds(mods.sounds)
        self.keyboard = Latch()
        self.pads = Pads()
        self.mouse = Mouse()
        self.notices = Notices()
        self.overlay = Overlay()
        self.stack = SceneStack(on_change=self._scene_changed)
        self.services = Services(
            hardware=Hardware(self.canvas, self.audio, self.keyboard, self.pads, self.mouse),
            settings_editor=SettingsEditor(self.settings, self._settings_changed),
            mods=mods,
            store=store,
            notices=self.notices,
            overlay=self.overlay,
            trace=trace,
            replay_file=replay_file,
            fixed_seed=seed,
        )
        self.preparing = False  # The top scene is not ready to be drawn, and no time passes in it.
        self._fps = fps
        self._focused = True
        self._minimised = False
        self._quiet_for = 0.0
        self._apply_settings()
        self.notices.add(mods.notices())
        if unusable := unusable_keys(self.settings) + unusable_buttons(self.settings):
            names = ", ".join(unusable)
            self.notices.add([f"The settings name keys or buttons that cannot be bound: {names}. They are ignored."])

    @property
    def scene(self) -> Scene:
        return self.stack.top

    @property
    def frame_cap(self) -> int:
        if self._fps:
            return self._fps
        if not (self._focused or self.services.party.lobby):  # A match on the network goes on in the background.
            return BACKGROUND_FPS
        return VSYNC_FPS if self.window.synced else self.settings.frame_cap

    def run(self) -> None:
        calm_garbage_collector()
        self.frame(0.0)
        self.pads.start()  # Looking for pads can be slow, so the first picture is up before it.
        last = due = time.perf_counter()
        while self.stack.running:
            now = time.perf_counter()
            drew = self.wary_frame(now - last)
            last = now
            # Counting from when the last frame was due makes up for oversleeping. A late frame starts the count anew.
            due = max(due + (1 / self.frame_cap if drew else REST_SECONDS), now)
            time.sleep(max(0.0, due - time.perf_counter()))

    def wary_frame(self, elapsed: float) -> bool:
        """Runs a frame. If a match on another machine makes it fail, that ends the match and not the program.

        A host's word is checked as it arrives, but no check can list all the ways in which it may confuse a screen.
        """
        try:
            return self.frame(elapsed)
        except Exception as error:
            guest, lobby = self.services.party.guest, self.services.party.lobby
            sessions = [guest.session, *(scene.session for scene in self.stack.scenes)] if guest else []
            if not (guest and lobby and (session := next(filter(None, sessions), None))):
                raise
            log = self.store.write_crash_log(error, session.setup.mode, session.seed)
            guest.close("The host's match could not be shown." + (f" The details are in {log}" if log else ""))
            self.stack.go(Replace(lobby, lobby))
            return False

    def frame(self, elapsed: float) -> bool:
        """Runs one frame, and returns whether anything was drawn."""
        started = time.perf_counter()
        for event in take_events():
            self.dispatch(event)
        if elapsed:  # Nothing holds up the very first picture.
            self.audio.update()
        if self._minimised:
            self.services.party.poll("away")
            return False
        self.update(frame_seconds(elapsed, self.frame_cap))
        if self.scene.still and self._quiet_for > SETTLE_SECONDS:
            return False
        preparation = self.scene.preparation
        self.preparing = preparation is not None and not preparation.work_until(started + PREPARING_SECONDS)
        self.draw()
        self.window.upload()
        busy = time.perf_counter() - started
        self.window.present()
        if not self.window.synced:  # With vsync, presenting is mostly waiting.
            busy = time.perf_counter() - started
        self.overlay.frame_ms += (busy * 1000 - self.overlay.frame_ms) * 0.1
        self.canvas.report_frame(busy)
        return True

    def update(self, seconds: float) -> None:
        self._keep_up_with_party(seconds)
        self.notices.add(self.store.take_notices())
        self._quiet_for = 0.0 if self.notices.showing or self.preparing else self._quiet_for + seconds
        self.notices.update(seconds, self.scene.feed_strip)
        self.stack.go(self.scene.update(0.0 if self.preparing else seconds))
        self.window.take_text(self.scene.wants_text)

    def draw(self) -> None:
        self.canvas.begin()
        if self.preparing:
            self.canvas.dim(FADING)
        else:
            self.scene.draw()
        self.notices.draw(self.canvas)
        self.canvas.finish()

    def dispatch(self, event: pygame.Event) -> None:
        """Routes one event: the app handles the window and its own keys, and the top scene gets the rest."""
        if event.type in _PAD_EVENTS:
            self._pad_event(event)
            return
        if pygame.JOYAXISMOTION <= event.type <= pygame.JOYDEVICEREMOVED:
            return  # SDL reports each gamepad event a second time as a joystick event.
        self._quiet_for = 0.0
        if event.type == pygame.KEYDOWN or (event.type == pygame.MOUSEBUTTONDOWN and self.scene.pointer):
            self.pads.last_used = None
        if event.type == pygame.KEYDOWN and _toggles_full_screen(event):
            self.settings.full_screen = not self.settings.full_screen
            self._settings_changed()
        elif event.type == pygame.KEYDOWN and event.scancode == pygame.KSCAN_F3:
            self.overlay.shown = not self.overlay.shown
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
            (self.keyboard.press if event.type == pygame.KEYDOWN else self.keyboard.release)(event.scancode)
            self._tell_scene(event)
        elif event.type in _MOUSE_EVENTS:
            self._mouse_event(event)
        elif event.type in (pygame.MOUSEWHEEL, pygame.TEXTINPUT):
            self._tell_scene(event)
        elif event.type == pygame.DROPFILE:
            self._open_dropped(Path(event.file))
        else:
            self._window_event(event.type)

    def close(self) -> None:
        """Saves and shuts down. Every way out ends here: the close button, Quit, Ctrl-C and a crash."""
        self._keep_progress()
        for scene in self.stack.scenes:
            scene.leave()
        self.audio.close()
        self.window.close()

    def _keep_up_with_party(self, seconds: float) -> None:
        """Polls the network, and goes back to the lobby from a match that has been cut off, whatever lies over it."""
        party = self.services.party
        if not (lobby := party.lobby):
            return
        doings = [scene.doing for scene in self.stack.scenes if scene.doing]
        party.poll("paused" if "paused" in doings else doings[-1] if doings else "")
        for scene in self.stack.scenes:
            if scene.session and (online := scene.session.online) and online.cut_off:
                if party.guest and party.guest.is_in:  # Otherwise the lobby itself says why the game is over.
                    self.notices.add([online.cut_off])
                self.stack.go(Replace(lobby, lobby))
        self.stack.go(lobby.keep_up(self.scene, seconds))

    def _tell_scene(self, event: pygame.Event) -> None:
        self.stack.go(self.scene.handle(event))

    def _open_dropped(self, path: Path) -> None:
        from game.ui.app.dropping import dropped

        self._interrupt()
        self.stack.go(dropped(self.services, path, self.stack.scenes))

    def _keep_progress(self) -> None:
        for scene in self.stack.scenes:
            scene.keep_progress()
        self.store.retry_saves()

    def _interrupt(self) -> None:
        """Saves and pauses, because the player has gone and may not come back."""
        self._keep_progress()
        self.stack.go(self.scene.interrupt())

    def _mouse_event(self, event: pygame.Event) -> None:
        self.mouse.pixel = self.window.to_pixels(event.pos)
        if event.type != pygame.MOUSEMOTION and (code := code_of(event)):
            (self.keyboard.press if event.type == pygame.MOUSEBUTTONDOWN else self.keyboard.release)(code)
        self._tell_scene(pygame.Event(event.type, event.dict | {"pos": self.mouse.pixel}))

    def _pad_event(self, event: pygame.Event) -> None:
        before = len(self.pads.plugged)
        pressed = self.pads.handle(event)
        for key in pressed if self._focused else ():  # Unlike keys, a pad reaches every window at once.
            self._quiet_for = 0.0
            self._tell_scene(key)
        if len(self.pads.plugged) < before:
            self.notices.add(["A gamepad was unplugged."])
            self._interrupt()

    def _window_event(self, kind: int) -> None:
        if kind in (pygame.QUIT, pygame.WINDOWCLOSE):
            self._interrupt()
            self.stack.go(Quit())
        elif kind in (pygame.WINDOWSIZECHANGED, pygame.WINDOWDISPLAYCHANGED):
            self.window.fit()
            self.canvas.resize(self.window.surface)
        elif kind == pygame.KEYMAPCHANGED:
            keys.layout.cache_clear()
        elif kind in (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED):
            self._focused = False
            self._minimised |= kind == pygame.WINDOWMINIMIZED
            self.keyboard.release_all()  # Their releases will go to another window.
            for pad in self.pads.plugged.values():
                pad.release_all()
            self.audio.set_away(True)
            self._interrupt()
        elif kind in (pygame.WINDOWFOCUSGAINED, pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED):
            self._focused |= kind == pygame.WINDOWFOCUSGAINED
            self._minimised = False
            self.audio.set_away(not self._focused)

    def _settings_changed(self) -> None:
        self._apply_settings()
        self.store.save_settings()

    def _apply_settings(self) -> None:
        surface = self.window.surface
        self.window.apply(self.settings.full_screen, self.settings.vsync)
        if self.window.surface is not surface:
            self.canvas.resize(self.window.surface)
        self.canvas.apply(self.settings)
        self.audio.set_volumes(self.settings.music_volume, self.settings.effects_volume)

    def _scene_changed(self) -> None:
        self._quiet_for = 0.0
        self.audio.hush()  # A looping sound must not outlive the screen that started it.
        pygame.mouse.set_visible(self.scene.pointer)
        self.window.confine_mouse(self.scene.confines_mouse)
