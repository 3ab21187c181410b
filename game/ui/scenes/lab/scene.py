"""The Lab's frame and its controls. Arrows, Enter and Esc reach everything, so a gamepad works too."""

import math
from typing import Any

import pygame
from pygame import FRect

from game.collision.shapes import Point
from game.sim.vectors import bearing, clamp
from game.ui.gfx.color import fade
from game.ui.gfx.paths import arc
from game.ui.input.keys import label
from game.ui.navigation import Close, Move, Scene
from game.ui.scenes.common.services import Hardware
from game.ui.scenes.lab.beams import BeamsPage
from game.ui.scenes.lab.page import DIAL, SNAP, LabPage, draw_arrow
from game.ui.scenes.lab.shots import ShotsPage
from game.ui.widgets.keycaps import draw_key_line
from game.ui.widgets.menu import CONFIRM, WAYS, is_back
from game.ui.widgets.text import draw_paragraph

TABS = FRect(620, 30, 380, 50), FRect(1014, 30, 380, 50)
BACK_BUTTON = FRect(1430, 30, 130, 50)
EXAMPLE_ROW = FRect(40, 716, 1520, 46)
# After the handles, Enter takes the arrows to the examples, the page's switch and the tabs.
EXAMPLES, SWITCH, PAGES = "examples", "switch", "pages"
TURNS = {pygame.KSCAN_Q: -1, pygame.KSCAN_E: 1}
REPEAT_AFTER, REPEAT_EVERY = 0.25, 1 / 40
GRIP = 30
MARGIN = 50  # Between a handle and the edge of its stage: room for its label.
WHEEL_DEGREES = 5


class LabScene(Scene):
    """The Lab has no `Menu`, because the arrows move handles. Enter steps the focus from one control to the next."""

    def __init__(self, hardware: Hardware) -> None:
        self._hardware = hardware
        self._canvas = hardware.canvas
        self._audio = hardware.audio
        self.pages: tuple[LabPage[Any], ...] = (ShotsPage(), BeamsPage())
        self.page: LabPage[Any] = self.pages[0]
        self.focus = next(iter(self.page.handles()))
        self._age = 0.0
        self._held: set[int] = set()
        self._repeat_in = 0.0
        self._pointer: Point = (0, 0)
        self._drag: tuple[FRect, Point] | None = None  # The stage, and the handle's offset from the pointer.

    def interrupt(self) -> None:
        self._held.clear()
        self._drag = None

    def handle(self, event: pygame.Event) -> Move | None:
        if self._asks_to_leave(event):
            self._audio.cue("back")
            return Close()
        if event.type == pygame.KEYDOWN:
            self._press(event.scancode)
        elif event.type == pygame.KEYUP:
            self._held.discard(event.scancode)
        elif event.type == pygame.MOUSEWHEEL:
            self._turn_to(self.page.degrees - event.y * WHEEL_DEGREES)
        elif event.type == pygame.MOUSEMOTION:
            self._pointer = self._canvas.to_view(event.pos)
            self._follow_pointer()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._pointer = self._canvas.to_view(event.pos)
            self._click(self._pointer)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._drag = None
        return None

    def update(self, seconds: float) -> None:
        self._age += seconds
        if self._held:
            self._repeat_in -= seconds
            while self._repeat_in <= 0:
                self._repeat_in += REPEAT_EVERY
                for key in sorted(self._held):
                    self._nudge(key)

    def _asks_to_leave(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            return BACK_BUTTON.collidepoint(self._canvas.to_view(event.pos))
        return is_back(event)

    def _press(self, key: int) -> None:
        self._drag = None
        if key in CONFIRM:
            stops = [*self.page.handles(), EXAMPLES, SWITCH, PAGES]
            self.focus = stops[(stops.index(self.focus) + 1) % len(stops)]
            self._held.clear()
            self._audio.cue("move")
        elif key == pygame.KSCAN_TAB or (key in WAYS and self.focus == PAGES):
            self._open(self.pages[self.pages.index(self.page) - 1])
        elif key == pygame.KSCAN_SPACE or (key in WAYS and self.focus == SWITCH):
            self.page.switch()
            self._audio.cue("move")
        elif 0 <= key - pygame.KSCAN_1 < len(self.page.examples):
            self._show_example(key - pygame.KSCAN_1)
        elif key in WAYS and self.focus == EXAMPLES:
            examples, shown = self.page.examples, self.page.example
            self._show_example(0 if shown is None else (examples.index(shown) + sum(WAYS[key])) % len(examples))
        elif key in WAYS or key in TURNS:
            if not self._held:
                self._repeat_in = REPEAT_AFTER
            self._held.add(key)
            self._nudge(key)

    def _nudge(self, key: int) -> None:
        if key in TURNS or self.focus == DIAL:
            self._turn_to(self.page.degrees + (TURNS.get(key) or sum(WAYS[key])))
        elif place := self.page.handles().get(self.focus):
            self._move_to((place[0] + WAYS[key][0] * SNAP, place[1] + WAYS[key][1] * SNAP))

    def _click(self, at: Point) -> None:
        if (tab := _index_at(list(TABS), at)) is not None:
            self._open(self.pages[tab])
        elif (example := _index_at(self._example_buttons(), at)) is not None:
            self._show_example(example)
        elif self.page.click(at):
            self._audio.cue("move")
        elif grip := self._grip(at):
            self.focus, stage = grip
            x, y = self.page.handles()[self.focus]
            self._drag = stage, (stage.centerx + x - at[0], stage.centery + y - at[1])
            self._follow_pointer()

    def _grip(self, at: Point) -> tuple[str, FRect] | None:
        """Returns the handle that a press at this point would take, and its stage."""
        for stage in self.page.stages:
            if stage.collidepoint(at):
                point, handles = (at[0] - stage.centerx, at[1] - stage.centery), self.page.handles()
                nearest = min(handles, key=lambda name: math.dist(point, handles[name]))
                name = nearest if math.dist(point, handles[nearest]) <= GRIP else self.page.handle_under(point)
                return None if name is None else (name, stage)
        return None

    def _follow_pointer(self) -> None:
        if self._drag is None:
            return
        stage, (offset_x, offset_y) = self._drag
        x, y = self._pointer[0] - stage.centerx, self._pointer[1] - stage.centery
        if self.focus == DIAL:
            self._turn_to(round(math.degrees(bearing(self.page.pivot, (x, y)))))
        else:
            self._move_to((x + offset_x, y + offset_y))

    def _move_to(self, point: Point) -> None:
        limits = (length / 2 - MARGIN for length in self.page.stages[0].size)
        x, y = (SNAP * round(clamp(at, most) / SNAP) for at, most in zip(point, limits, strict=True))
        self.page.move(self.focus, (x, y))

    def _turn_to(self, degrees: int) -> None:
        self.page.turn_to(180 - (180 - degrees) % 360)

    def _open(self, page: LabPage[Any]) -> None:
        self.page = page
        if self.focus != PAGES:
            self.focus = next(iter(page.handles()))
        self._audio.cue("confirm")

    def _show_example(self, index: int) -> None:
        self.page.layout = self.page.examples[index].layout
        self._audio.cue("move")

    def _example_buttons(self) -> list[FRect]:
        row, count = EXAMPLE_ROW, len(self.page.examples)
        pitch = (row.w + 14) / count
        return [FRect(row.x + index * pitch, row.y, pitch - 14, row.h) for index in range(count)]

    def draw(self) -> None:
        canvas, page, shown = self._canvas, self.page, self.page.example
        canvas.clear()
        canvas.text("HIT LAB", (40, 55), 34, canvas.palette.text)
        canvas.text("The game's own code, live", (250, 62), 14, canvas.palette.dim_text)
        for rect, each in zip(TABS, self.pages, strict=True):
            self._draw_button(rect, each.title, each is page, self.focus == PAGES)
        self._draw_button(BACK_BUTTON, "Back", False, False)
        page.draw(canvas, self._age)
        self._draw_handles()
        for number, (rect, example) in enumerate(zip(self._example_buttons(), page.examples, strict=True), 1):
            self._draw_button(rect, f"{number}  {example.name}", example is shown, self.focus == EXAMPLES)
        lesson = page.invitation if shown is None else shown.lesson
        draw_paragraph(canvas, lesson, (800, 792), 1180, 16, canvas.palette.text, 2, centered=True)
        draw_key_line(canvas, self._keys(), 800, 868, 12, 1520)

    def _keys(self) -> dict[str, tuple[str, ...]]:
        words = {DIAL: "turn", EXAMPLES: "example", SWITCH: "switch", PAGES: "change page"}
        doing = words.get(self.focus, f"move {self.focus}")
        if self._hardware.on_pad:
            return {doing: ("D-PAD",), "select next": ("A",), "back": ("B",)}
        keys: dict[str, tuple[str, ...]] = {doing: ("ARROWS", "DRAG"), "select next": ("ENTER",)}
        keys["rotate"] = tuple(map(label, TURNS))
        return keys | {self.page.switch_word: ("SPACE",), "page": ("TAB",), "back": ("ESC",)}

    def _draw_button(self, rect: FRect, label: str, chosen: bool, focused: bool) -> None:
        canvas, palette = self._canvas, self._canvas.palette
        lit = chosen or rect.collidepoint(self._pointer)
        color = palette.accent if focused else palette.blue if chosen else fade(palette.wall, 1 if lit else 0.45)
        canvas.panel(
            (rect.x, rect.y, rect.w, rect.h), color if lit or not focused else fade(color, 0.4), 0.06 + 0.14 * lit
        )
        canvas.text(label.upper(), rect.center, 15, palette.text if lit else palette.dim_text, "center", rect.w - 24)

    def _draw_handles(self) -> None:
        canvas, palette = self._canvas, self._canvas.palette
        hovered = self._grip(self._pointer)
        for stage in self.page.stages:
            pen = canvas.moved(stage.center)
            for name, at in self.page.handles().items():
                color = palette.text if name == self.focus or (hovered and hovered[0] == name) else palette.dim_text
                pen.circle(at, 5, color, 0)
                if name == DIAL:
                    radius, angle = math.dist(self.page.pivot, at), math.radians(self.page.degrees)
                    for way in (-1, 1):
                        curve = arc(self.page.pivot, radius, angle + way * 0.06, way * 0.16)
                        pen.lines(curve[:-1], color, 2)
                        draw_arrow(pen, curve[-2], curve[-1], color, 2, 11)
                elif name != self.focus:
                    pen.circle(at, 11, color, 1.5)
                if name == self.focus:
                    for quarter in range(4):
                        pen.lines(arc(at, 27, self._age + quarter * math.pi / 2, 0.9), palette.text, 2)


def _index_at(rects: list[FRect], at: Point) -> int | None:
    return next((index for index, rect in enumerate(rects) if rect.collidepoint(at)), None)
