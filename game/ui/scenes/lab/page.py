"""The base class of the Hit Lab's pages, and the drawing that both share."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from pygame import FRect

from game.collision.shapes import Point
from game.sim.vectors import ahead, bearing, between
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import Color, fade, mix
from game.ui.gfx.pen import Pen

Layout = TypeVar("Layout")

SNAP = 10  # Handles rest on a grid, so that a hand can make an exact touch.
DIAL = "turn"  # The handle that sets an angle.

GRID = 50
# A region is where each of its functions is zero or more. Each must be linear.
Region = Sequence[Callable[[float, float], float]]


@dataclass(frozen=True)
class Example(Generic[Layout]):
    """An example is a ready-made layout, with the lesson that it teaches."""

    name: str
    layout: Layout
    lesson: str


class LabPage(ABC, Generic[Layout]):
    """A page shows one hit test. All its state is one immutable layout, which the player changes with handles.

    A stage is a panel in which the layout is drawn. Points are measured from the centre of a stage.
    """

    title: ClassVar[str]
    invitation: ClassVar[str]  # Shown when the layout is none of the examples.
    switch_word: ClassVar[str]
    stages: ClassVar[tuple[FRect, ...]]
    examples: tuple[Example[Layout], ...]

    def __init__(self) -> None:
        self.layout = self.examples[0].layout

    @property
    def example(self) -> Example[Layout] | None:
        return next((each for each in self.examples if each.layout == self.layout), None)

    @property
    @abstractmethod
    def pivot(self) -> Point:
        """The point that the dial turns about."""

    @property
    @abstractmethod
    def degrees(self) -> int: ...

    @abstractmethod
    def handles(self) -> Mapping[str, Point]: ...

    def handle_under(self, point: Point) -> str | None:
        """Returns the handle to drag for a press that is near none of them, if there is one."""
        return None

    @abstractmethod
    def move(self, handle: str, to: Point) -> None: ...

    @abstractmethod
    def turn_to(self, degrees: int) -> None: ...

    @abstractmethod
    def switch(self) -> None:
        """Flips the page's own switch, as Space does."""

    @abstractmethod
    def click(self, view_point: Point) -> bool:
        """Handles a press outside the stages, and returns whether it did anything."""

    @abstractmethod
    def draw(self, canvas: Canvas, seconds: float) -> None: ...


def draw_stage(canvas: Canvas, stage: FRect, region: Region, color: Color, tint: float) -> tuple[Pen, list[Point]]:
    """Draws a stage's grid with one region shaded. Returns a pen centred on the stage, and the region's outline."""
    palette, pen = canvas.palette, canvas.moved(stage.center)
    x, y = stage.w / 2, stage.h / 2
    frame = [(-x, -y), (x, -y), (x, y), (-x, y)]
    floor = mix(palette.background, palette.floor, 0.5)
    pen.polygon(frame, floor)
    outline = clipped(frame, region)
    pen.polygon(outline, mix(floor, color, tint))
    for column in range(-int(x // GRID), int(x // GRID) + 1):
        pen.line((column * GRID, -y), (column * GRID, y), palette.grid, 1)
    for row in range(-int(y // GRID), int(y // GRID) + 1):
        pen.line((-x, row * GRID), (x, row * GRID), palette.grid, 1)
    pen.lines(frame, fade(palette.wall, 0.5), 1.5, closed=True)
    return pen, outline


def clipped(polygon: list[Point], region: Region) -> list[Point]:
    """Cuts a polygon down to a region, one bounding line at a time (the Sutherland-Hodgman algorithm)."""
    for height in region:
        kept = []
        for a, b in zip(polygon, polygon[1:] + polygon[:1], strict=True):
            if height(*a) >= 0:
                kept.append(a)
            if height(*a) * height(*b) < 0:
                kept.append(between(a, b, height(*a) / (height(*a) - height(*b))))
        polygon = kept
    return polygon


def to_stage_edge(stage: FRect, start: Point, angle: float) -> Point:
    """Returns the point at which a ray from `start` leaves the stage."""
    ways = ((math.cos(angle), start[0], stage.w / 2), (math.sin(angle), start[1], stage.h / 2))
    return ahead(start, angle, min((math.copysign(half, way) - at) / way for way, at, half in ways if way))


def draw_arrow(pen: Pen, a: Point, b: Point, color: Color, width: float = 2, head: float = 12) -> None:
    if a == b:
        return
    back = bearing(b, a)
    pen.line(a, ahead(b, back, min(head * 0.7, math.dist(a, b))), color, width)
    pen.polygon([b, ahead(b, back - 0.38, head), ahead(b, back + 0.38, head)], color)


def draw_truth(canvas: Canvas, at: Point, truth: bool, radius: float = 8) -> None:
    """Draws true as a bright disc and false as a hollow ring, so that the two differ in more than colour."""
    if truth:
        canvas.circle(at, radius, canvas.palette.blue, 0)
    else:
        canvas.circle(at, radius, canvas.palette.background, 0)
        canvas.circle(at, radius - 1, canvas.palette.red, 2.5)


def draw_tick(pen: Pen, at: Point, passed: bool, color: Color) -> None:
    x, y = at
    if passed:
        pen.lines([(x - 9, y), (x - 3, y + 7), (x + 9, y - 8)], color, 3)
    else:
        pen.line((x - 7, y - 7), (x + 7, y + 7), color, 3)
        pen.line((x - 7, y + 7), (x + 7, y - 7), color, 3)


def draw_spark(pen: Pen, at: Point, color: Color) -> None:
    pen.glow(at, 56, fade(color, 0.7))
    for ray in range(8):
        angle = (ray + 0.5) * math.tau / 8
        pen.line(ahead(at, angle, 10), ahead(at, angle, 22 - 6 * (ray % 2)), color, 2)
    pen.circle(at, 5, color, 0)


def draw_verdict(canvas: Canvas, rect: FRect, heading: str, hit: bool, detail: str, wrong: bool = False) -> None:
    palette = canvas.palette
    color = palette.danger if wrong else palette.good if hit else palette.text
    canvas.panel((rect.x, rect.y, rect.w, rect.h), color if wrong or hit else palette.wall, 0.12)
    canvas.text(heading, (rect.centerx, rect.y + 25), 14, palette.dim_text, "center", rect.w - 24)
    canvas.text("HIT" if hit else "MISS", (rect.centerx, rect.centery), 32, color, "center")
    canvas.text(detail, (rect.centerx, rect.bottom - 26), 14, color, "center", rect.w - 24)
