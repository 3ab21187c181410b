"""Hands the drawings and colours of the content in play to those who draw."""

import msgspec

from game.content.specs import Content
from game.ui.field.craft.looks import use_looks
from game.ui.gfx.color import use_palettes
from game.ui.gfx.icons import use_icons


def use_art(content: Content) -> None:
    use_looks(content.looks)
    use_icons(content.icons)
    use_palettes(msgspec.to_builtins(content.palettes))
