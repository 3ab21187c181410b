"""Bakes, during the countdown, the sprites that every fight is going to need.

Each sprite is otherwise baked when it is first drawn, and a first kill needs letters, sparks and glows all at once.
"""

from collections.abc import Iterator
from itertools import product
from string import ascii_letters, ascii_uppercase, digits

from pygame import Surface

from game.ui.effects import remarks, sparks
from game.ui.gfx.color import WHITE
from game.ui.gfx.lettering import bake_glyph
from game.ui.gfx.pen import LARGEST_GLOW, Pen, text_height
from game.ui.hud import band, feed

_LETTERING = (  # Each size of text that first shows in mid-fight, with its characters.
    (band.SCORE_SIZE, digits + ","),
    (feed.SCORE_SIZE, ascii_uppercase + digits + ","),
    (remarks.SIZE, ascii_uppercase),
    (feed.TEXT_SIZE, digits + ascii_letters + "+,.:'"),
)
STEPS_A_FRAME = 5  # With so many, all is baked before the countdown ends.


def bake_for_a_fight(scale: float) -> Iterator[None]:
    """Yields after each small step. Whatever is baked already costs next to nothing."""
    for size, characters in _LETTERING:
        for character in characters:
            bake_glyph(character, text_height(size, scale))
            yield
    for length, angle in product(sparks.LENGTHS, range(sparks.ANGLES)):
        sparks.streak_sprite(length, angle, scale)
        yield
    nowhere = Pen(Surface((1, 1), 0, 32), 1)
    for radius in range(4, LARGEST_GLOW + 1, 4):
        nowhere.glow((0, 0), radius, WHITE)
        yield
