"""Work that is done behind the title, a little in each frame, so that the screens after it open without a wait."""

from collections.abc import Iterator
from importlib import import_module
from itertools import product
from string import ascii_letters

from game.ui.garbage import collect_garbage
from game.ui.gfx.lettering import bake_glyph
from game.ui.gfx.pen import text_height

# What nearly every sitting needs. Each builds on those before it, and so takes only a part of a frame.
IMPORTED_AHEAD = (
    "numpy.random",
    "game.ui.effects.reactions",
    "game.ui.stage",
    "game.ui.scenes.title.exhibition",
    "game.ui.scenes.breaks.context",
    "game.ui.scenes.battle.moments",
    "game.ui.scenes.pick.screens",
    "game.ui.scenes.battle.scene",
    "game.ui.scenes.setup.screens",
    "filelock",
)
COMMON_TEXT_SIZES = (12, 13, 14, 15, 16, 17, 11)  # Baking its letters is half the cost of opening a screen.


def import_ahead() -> Iterator[None]:
    for module in IMPORTED_AHEAD:
        import_module(module)
        yield
    collect_garbage(keep_the_rest=True)
    yield


def bake_letters(scale: float) -> Iterator[None]:
    for size, letter in product(COMMON_TEXT_SIZES, ascii_letters):
        bake_glyph(letter, text_height(size, scale))
        yield
