"""What a screen that breaks in on a battle is given of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.content.specs import Content
from game.modes.setup import Run
from game.play.match import Match
from game.play.progress import Progress
from game.ui.input.players import Player
from game.ui.navigation import Action, Scene


@dataclass(frozen=True)
class HaltedBattle:
    content: Content
    match: Match
    progress: Progress
    players: Sequence[Player]
    above_setup: bool  # The set-up screen that started it lies below.
    draw_field: Callable[[], None]  # As a backdrop.
    pause: Action
    rematch: Callable[[], Scene]  # A new battle, with the same line-up.
    go_on: Callable[[Run], Scene]  # A battle that takes a won run on, without end.
    climb: Callable[[int], Scene]  # The same as a rematch, at another tier.
    graduate: Callable[[], Scene]  # A first run, after the tutorial.
    scene: Scene  # Only to name it in a move.
