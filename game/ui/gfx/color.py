"""Colours, and the palettes of assets/palettes.toml."""

from functools import cache
from typing import Literal

import msgspec
from msgspec import Struct

from game.files.assets import ASSETS
from game.files.reading import read_table

Color = tuple[int, int, int]

BLACK: Color = (0, 0, 0)
WHITE: Color = (255, 255, 255)


def parse_color(code: str) -> Color:
    """Reads a colour that is written as "#rrggbb"."""
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red, green, blue


def mix(a: Color, b: Color, t: float) -> Color:
    """Blends two colours: `t` of 0 gives `a`, and 1 gives `b`."""
    t = 0.0 if t < 0 else 1.0 if t > 1 else t
    return (int(a[0] + (b[0] - a[0]) * t), int(a[1] + (b[1] - a[1]) * t), int(a[2] + (b[2] - a[2]) * t))


def fade(color: Color, amount: float) -> Color:
    """Returns a colour at `amount` of its brightness: 1 keeps it and 0 is black."""
    if amount >= 1:
        return color
    return (int(color[0] * amount), int(color[1] * amount), int(color[2] * amount)) if amount > 0 else BLACK


def scaled(color: Color, factor: float) -> Color:
    """Like `fade`, but a factor above 1 makes the colour brighter."""
    red, green, blue = (min(255, int(part * factor)) for part in color)
    return red, green, blue


def brightness(color: Color) -> float:
    """Returns how bright a colour would be in a greyscale picture, from 0 to 255."""
    return 0.299 * color[0] + 0.587 * color[1] + 0.114 * color[2]


class Palette(Struct, frozen=True, eq=False):
    """A palette names the game's colours. Each is made only once, so caches can compare palettes by identity."""

    background: Color
    floor: Color
    grid: Color
    wall: Color
    blue: Color
    red: Color
    second: Color
    text: Color
    dim_text: Color
    accent: Color
    danger: Color
    beam: Color
    good: Color
    shot: Color
    gold: Color
    sand: Color
    rust: Color
    rose: Color
    orchid: Color
    steel: Color

    def team(self, team: Literal["blue", "red"], player: int = 0) -> Color:
        if team == "red":
            return self.red
        return self.second if player == 2 else self.blue

    def laser(self, team: Literal["blue", "red"]) -> Color:
        return self.beam if team == "red" else self.blue


class _PaletteFile(Struct, forbid_unknown_fields=True):
    menus: dict[str, str]
    acts: list[dict[str, str]]
    signals: dict[str, dict[str, str]]


_in_play = _PaletteFile({}, [], {})


def use_palettes(table: object) -> None:
    """Uses these colours from now on. The table has the layout of palettes.toml, and has already been checked."""
    file = msgspec.convert(table, _PaletteFile)
    if file != _in_play:
        _in_play.menus, _in_play.acts, _in_play.signals = file.menus, file.acts, file.signals
        _palette.cache_clear()


def load_palette(vision: str = "standard", act: int | None = None) -> Palette:
    """Returns the palette for a kind of colour vision and an act of the run. With no act, it is the menus'."""
    return _palette(vision, act)  # A cache on this function would make one for each way of writing the same call.


@cache
def _palette(vision: str, act: int | None) -> Palette:
    if not _in_play.acts:
        use_palettes(read_table(ASSETS / "palettes.toml"))
    scenery = _in_play.menus if act is None else _in_play.acts[act % len(_in_play.acts)]
    codes = scenery | _in_play.signals[vision]
    return Palette(**{name: parse_color(code) for name, code in codes.items()})
