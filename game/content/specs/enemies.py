"""What only enemies have: fodder's way of flying, and the shapes in which groups arrive."""

from typing import Literal

from game.content.specs.base import Amount, Positive, Spec

Formation = Literal["scatter", "flock", "column", "wedge", "wall", "pincer", "ring", "stream", "corners", "ambush"]


class Fodder(Spec, frozen=True, kw_only=True):
    """A unit with this needs no pilot. It flies its `pattern`, and bursts on the first enemy that it touches."""

    pattern: Literal["swarm", "straight", "ring", "border"]
    sting: Positive  # The damage of that burst.
    patience: Amount = 0.0  # Seconds after which it drops its pattern and swarms, so that no round drags on.
