"""What the Lab needs from a page."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from pygame import FRect

from game.collision.shapes import Point
from game.ui.gfx.canvas import Canvas

Layout = TypeVar("Layout")

SNAP = 10  # Handles rest on a grid, so that a hand can make an exact touch.
DIAL = "turn"  # The handle that sets an angle.


@dataclass(frozen=True)
class Example(Generic[Layout]):
    name: str
    layout: Layout
    lesson: str


class Page(ABC, Generic[Layout]):
    """Its whole state is one immutable layout. Points are measured from the centre of a stage."""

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
        """What the dial turns about."""

    @property
    @abstractmethod
    def degrees(self) -> int: ...

    @abstractmethod
    def handles(self) -> Mapping[str, Point]: ...

    def handle_under(self, point: Point) -> str | None:
        """The handle that a press takes when it is near none of them."""
        return None

    @abstractmethod
    def move(self, handle: str, to: Point) -> None: ...

    @abstractmethod
    def turn_to(self, degrees: int) -> None: ...

    @abstractmethod
    def switch(self) -> None:
        """What Space does."""

    @abstractmethod
    def click(self, view_point: Point) -> bool:
        """A press outside the stages. Returns whether it did anything."""

    @abstractmethod
    def draw(self, canvas: Canvas, seconds: float) -> None: ...
