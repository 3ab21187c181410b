"""The screen that plays a replay."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.collision.shapes import Point
from game.content.constants import TICK_RATE, ticks
from game.files.errors import DataError
from game.storage.replays.reading import Replay
from game.ui.gfx.canvas import FIELD_CORNER, VIEW_HEIGHT, VIEW_WIDTH, Canvas
from game.ui.gfx.pen import fill_around
from game.ui.killcam.playback import DURATION, KillCam
from game.ui.navigation import Close, Move, Open, Scene
from game.ui.scenes.common.clip import USUAL_SECONDS
from game.ui.scenes.common.saving_clip import save_clip
from game.ui.scenes.common.services import Services
from game.ui.scenes.replays.controls import BAR, Timeline, control_at, draw_controls, pressed
from game.ui.scenes.replays.hits import SEARCHED, ReplayHit, describe, fatal_hit, frames_around, next_hit
from game.ui.scenes.replays.playback import Playback, ReplayFootage, showing
from game.ui.steps import Steps
from game.ui.widgets.builds.marks import draw_build_strip
from game.ui.widgets.keycaps import draw_key_line

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
LOUDEST_SPEED = 2.0  # Any faster, and the effects are only noise.
PICTURE = 0.835  # The picture's share of the window's width and height. The rest is for the controls.
HOLD_SECONDS = 0.3  # A step that is held for longer winds on, ever faster.
STEPS_A_TICK = 2  # Of unpacking what comes next. With so many, even a crowded fight is ready in time.
YOUR_OWN = "THIS FILE IS YOUR OWN, SO IT IS NEVER CLEARED AWAY"
_STEPS = {"tick back": -1, "tick on": 1}


def watch(services: Services, path: Path, at_death: bool = False) -> Move | None:
    """Opens a replay, or tells the player why not."""
    try:
        return Open(ViewerScene(services, Replay(path), at_death))
    except DataError as error:
        services.notices.add([f"{path.name}: {error.detail}."])
        return None


class ViewerScene(Scene):
    def __init__(self, services: Services, replay: Replay, at_death: bool = False) -> None:
        self.replay = replay
        self.playing = not at_death
        self.speed = 1.0
        self.hit: ReplayHit | None = None
        self.cam: KillCam | None = None
        self._services, self._canvas, self._audio = services, services.hardware.canvas, services.hardware.audio
        self._settings = services.settings
        self._timeline = Timeline(replay)
        self._playback: Playback | None = None
        self._drawn_on: pygame.Surface | None = None
        self._seek_death = at_death
        self._clip_start: int | None = None
        self._content = replay.content or services.content
        self._caption = f"PLAYED WITH {', '.join(replay.header.mods).upper()}"[:100] if replay.header.mods else ""
        self._caption = self._caption if replay.complete else "THIS RECORDING WAS CUT SHORT"
        self._pointer: Point = (0.0, 0.0)
        self._dragged_to: int | None = None
        self._held_way, self._held_for = 0, 0.0
        self._broken = self._has_shown = False
        self._recent = services.store.replays.is_recent(replay.path)  # It asks the disk, so not every frame.

    @property
    def playback(self) -> Playback:
        """The playback, which draws on a part of the canvas. It is moved whenever the canvas gets a new surface."""
        canvas = self._canvas
        if self._playback is None or self._drawn_on is not canvas.surface:
            part, self._drawn_on = canvas.surface.subsurface(self._picture_area), canvas.surface
            if self._playback:
                self._playback.canvas.resize(part)
            else:
                picture = Canvas(part)
                picture.apply(self._settings)
                self._playback = Playback(self.replay, picture, self._settings)
        return self._playback

    @property
    def _picture_area(self) -> pygame.Rect:
        canvas = self._canvas
        size = VIEW_WIDTH * PICTURE * canvas.scale, VIEW_HEIGHT * PICTURE * canvas.scale
        return pygame.Rect(canvas.pixel((VIEW_WIDTH * (1 - PICTURE) / 2, 0)), size).clip(canvas.surface.get_rect())

    @property
    def preparation(self) -> Steps | None:
        """Only the first picture and a kill-cam have one. Another arena is cut to, so that the controls stay lit."""
        return None if self._broken or (self._has_shown and not self.cam) else Steps(self._prepare())

    def enter(self) -> None:
        self._services.show_art(self._content)

    def leave(self) -> None:
        self._services.show_art(self._services.content)

    def interrupt(self) -> None:
        self._pause()
        self._held_way, self._dragged_to = 0, None

    def handle(self, event: pygame.Event) -> Move | None:
        return self._guarded(lambda: self._handle(event))

    def update(self, seconds: float) -> Move | None:
        return Close() if self._broken else self._guarded(lambda: self._update(seconds))

    def draw(self) -> None:
        self._guarded(self._draw)

    def _guarded(self, work: Callable[[], Move | None]) -> Move | None:
        with self._guard():
            return None if self._broken else work()
        return None

    def _prepare(self) -> Iterator[None]:
        with self._guard():
            yield from (self.cam or self.playback.view).preparation

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """Closes the viewer with a notice if the file cannot be shown."""
        try:
            with showing(self.replay):
                yield
        except DataError as error:
            if isinstance(error.__cause__, Exception):  # The fault may be the game's own, so the traceback is kept.
                self._services.store.write_crash_log(error.__cause__, "replay", self.replay.header.seed)
            self._services.notices.add([f"{self.replay.path.name}: {error.detail}."])
            self._canvas.surface.set_clip(None)
            self._broken = True

    def _handle(self, event: pygame.Event) -> Move | None:
        control = pressed(event)
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if clicked or event.type == pygame.MOUSEMOTION:
            self._pointer = self._canvas.to_view(event.pos)
        if event.type in (pygame.KEYUP, pygame.MOUSEBUTTONUP):
            self._held_way, self._dragged_to = 0, None
        elif self.cam:
            if control in ("last hit", "next hit"):
                self._act(control)
                self._open_kill_cam()
            elif control == "clip" and self.hit:
                cam = partial(KillCam, snapshots=frames_around(self.replay, self.hit), blow=self.hit.blow)
                return save_clip(self._services, f"{self.replay.path.stem}-kill-cam", DURATION, cam)
            elif control or clicked:
                self.cam = None
        elif clicked and BAR.inflate(20, 8).collidepoint(self._pointer):
            mark = self._timeline.mark_near(self._pointer[0])
            self._dragged_to = mark.frame if mark else self._timeline.frame_at(self._pointer[0])
            self._go_to(self._dragged_to)
        elif clicked:
            return self._act(control_at(self._pointer) or ("play" if self._pointer[1] < BAR.top else None))
        elif event.type == pygame.MOUSEMOTION and self._dragged_to is not None:
            self._dragged_to = self._timeline.frame_at(self._pointer[0])
        elif event.type == pygame.MOUSEWHEEL:
            self._pause()
            self._go_to(self.playback.index - event.y)
        else:
            return self._act(control)
        return None

    def _act(self, control: str | None) -> Move | None:
        index = self.playback.index
        match control:
            case "close" if self._clip_start is not None:
                self._clip_start = None
            case "close":
                return Close()
            case "play" if self.playing:
                self._pause()
            case "play":
                self._go_to(0 if index == self.playback.last else index)
                self.playing = True
            case "tick back" | "tick on":
                self._pause()
                self._held_way, self._held_for = _STEPS[control], 0.0
                self._go_to(index + self._held_way)
            case "slower" | "faster":
                place = SPEEDS.index(self.speed) + (1 if control == "faster" else -1)
                self.speed = SPEEDS[min(max(place, 0), len(SPEEDS) - 1)]
                self._audio.hush()
            case "last mark":
                before = index - (TICK_RATE if self.playing else 0)  # Or a second press would find the same mark.
                self._go_to(max((mark.frame for mark in self._timeline.marks if mark.frame < before), default=0))
            case "next mark":
                later = (mark.frame for mark in self._timeline.marks if mark.frame > index)
                self._go_to(min(later, default=self.playback.last))
            case "last hit" | "next hit":
                self._select(next_hit(self.replay, index, self.hit, 1 if control == "next hit" else -1))
            case "kill-cam":
                self._select(self.hit or fatal_hit(self.replay, index) or next_hit(self.replay, index, None, -1))
                self._open_kill_cam()
            case "clip":
                return self._mark_clip()
            case "keep":
                self._keep()
        return None

    def _keep(self) -> None:
        replays, replay = self._services.store.replays, self.replay
        if not replays.holds(replay.path):
            self._caption = YOUR_OWN
            return
        replay.path = replays.toggle_kept(replay.path)
        self._recent = replays.is_recent(replay.path)
        if replays.is_kept(replay.path):
            self._caption = f"Kept in {replay.path.parent}"
        else:
            self._caption = "NOT KEPT: NEWER REPLAYS MAY CLEAR IT AWAY" if self._recent else YOUR_OWN

    def _pause(self) -> None:
        self.playing = False
        self._audio.hush()

    def _go_to(self, index: int) -> None:
        self.playback.seek(index)
        self._audio.hush()
        self.hit, self._caption = None, ""

    def _select(self, hit: ReplayHit | None) -> None:
        self._pause()
        if hit:
            self._go_to(hit.frame)
            self.hit, self._caption = hit, describe(self.replay, hit)
        else:
            self._caption = f"NO HIT WITHIN {SEARCHED // TICK_RATE} SECONDS THAT WAY"

    def _open_kill_cam(self) -> None:
        if self.hit:
            self.cam = KillCam(self._canvas, self._settings, frames_around(self.replay, self.hit), self.hit.blow)

    @property
    def _stretch(self) -> tuple[int, int] | None:
        if (start := self._clip_start) is None:
            return None
        longest = ticks(USUAL_SECONDS * self.speed)
        end = min(max(self.playback.index, start - longest), start + longest)
        return min(start, end), max(start, end)

    def _seconds_of(self, stretch: tuple[int, int]) -> float:
        """How long a stretch takes to watch at the chosen speed, which is how long its clip is."""
        return (stretch[1] - stretch[0]) / TICK_RATE / self.speed

    def _mark_clip(self) -> Move | None:
        if (stretch := self._stretch) is None:
            self._clip_start = self.playback.index
        elif stretch[0] < stretch[1]:
            self._pause()
            self._clip_start = None
            footage = partial(ReplayFootage, self.replay, stretch[0], self.speed)
            return save_clip(self._services, self.replay.path.stem, self._seconds_of(stretch), footage)
        return None

    def _update(self, seconds: float) -> None:
        if self._seek_death:
            self._seek_death = False
            self._go_to(max((mark.frame for mark in self._timeline.marks if mark.kind == "death"), default=0))
            self._act("kill-cam")
        elif self.cam:
            self.cam.play_to_blow(seconds)
        elif self._dragged_to is not None:
            self._go_to(self._dragged_to)
        elif self._held_way:
            self._held_for += seconds
            if self._held_for > HOLD_SECONDS:
                self._go_to(self.playback.index + self._held_way * min(int(self._held_for**2) + 1, 30))
        elif self.playing:
            for frame in self.playback.play(seconds * self.speed):
                for _ in range(STEPS_A_TICK):
                    self.replay.read_ahead(self.playback.index)
                self._audio.follow(frame)
                if self.speed <= LOUDEST_SPEED:
                    self._audio.feed(frame)
            if self.playback.index == self.playback.last:
                self._pause()

    def _draw(self) -> None:
        canvas, on_pad = self._canvas, self._services.hardware.on_pad
        if self.cam:
            self.cam.draw()
            keys = {"hits": ("LB", "RB"), "clip": ("Y",), "back": ("B",)}
            keys = keys if on_pad else {"hits": ("H", "J"), "clip": ("C",), "back": ("ESC",)}
            draw_key_line(canvas, keys, 1360, 38, 14, 420)
            return
        fill_around(canvas.surface, self._picture_area, canvas.palette.background)
        self._draw_picture()
        self._has_shown = True
        self._draw_builds()
        self._timeline.draw(canvas, self.playback.index, self._stretch)
        canvas.text(f"{self.speed:g}x", (1540, BAR.centery), 18, canvas.palette.accent, "right")
        canvas.text(self._words(), (1470, 771), 14, canvas.palette.text, "right", 860)
        words = {
            "play": "pause" if self.playing else "play",
            "clip": "start clip" if self._clip_start is None else "save clip",
            "keep": "keep" if self._recent else "is kept",
            "close": "close" if self._clip_start is None else "no clip",
        }
        draw_controls(canvas, on_pad, control_at(self._pointer), words)

    def _words(self) -> str:
        if BAR.collidepoint(self._pointer) and (mark := self._timeline.mark_near(self._pointer[0])):
            return mark.text.upper()
        if stretch := self._stretch:
            length = f"{self._seconds_of(stretch):.1f} S AT {self.speed:g}X, OF {USUAL_SECONDS} AT MOST"
            return f"A CLIP OF {length}. GO TO ITS OTHER END, AND SAVE"
        mark = self._timeline.mark_just_before(self.playback.index)
        return self._caption or (mark.text.upper() if mark else "")

    def _draw_picture(self) -> None:
        playback, overlay = self.playback, self._services.overlay
        picture = playback.canvas
        picture.begin()
        picture.quality = self._canvas.quality  # Only the window's canvas hears how long the frames take.
        playback.draw()
        if self.hit:
            field = picture.moved(FIELD_CORNER)
            field.circle(self.hit.blow.point, 34, picture.palette.text, 3)
        if overlay.shown:
            playback.view.draw_debug(0.0, overlay.frame_ms)
        picture.finish()

    def _draw_builds(self) -> None:
        content, builds = self._content, self.replay.builds_at(self.playback.index)[:2]
        for place, build in enumerate(builds):
            known, width = [name for name in build if name in content.cards], 480 / len(builds)
            draw_build_strip(self._canvas, content, known, FRect(130 + place * width, 755, width - 20, 30))
