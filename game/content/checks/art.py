"""The checks of drawings and colours."""

import re
from collections.abc import Iterable

from msgspec.structs import asdict

from game.content.checks.faults import BadValue, BadValues
from game.content.specs import Content
from game.content.specs.art import LookSpec, PalettesSpec, VenueSpec
from game.files.errors import shown
from game.files.strokes import parse_strokes

Names = Iterable[str]

ICON_REACH = 15  # An icon is drawn from -10 to 10, and a little may stick out.


def art_faults(content: Content, looks: Names, icons: Names, venues: Names) -> dict[str, BadValues]:
    """Checks the colours, and the named looks, icons and venues. The others were checked with an earlier layer."""
    return {
        "looks": (fault for name in looks for fault in _look(name, content.looks[name])),
        "icons": (fault for name in icons for fault in _icon(name, content.icons[name])),
        "palettes": _palettes(content.palettes),
        "venues": (fault for name in venues for fault in _venue(name, content.venues[name], content.palettes)),
        "families": (fault for name, spec in content.families.items() for fault in _color(f"{name}.color", spec.color)),
    }


def _look(name: str, look: LookSpec) -> BadValues:
    reach = max(look.size)
    for key in ("body", "pods", "lines", "markings", "trail", "guns"):
        yield from _drawing(f"{name}.{key}", getattr(look, key), reach)
    if [len(stroke) > 2 for stroke in parse_strokes(look.body)] != [True]:
        yield BadValue(f"{name}.body", "must be one stroke of three points or more")
    if any(len(pod) < 3 for pod in parse_strokes(look.pods)):
        yield BadValue(f"{name}.pods", "a pod is a shape, and needs three points or more")
    if any(len(marking) < 3 for marking in parse_strokes(look.markings)):
        yield BadValue(f"{name}.markings", "a marking is a shape, and needs three points or more")
    for gun in parse_strokes(look.guns):
        if len(gun) != 2:
            yield BadValue(f"{name}.guns", f"a gun is two points, its breech and its muzzle, not {len(gun)}")
    for key, spots in {"core": [look.core], "rotors": look.rotors, "engines": look.engines}.items():
        if any(abs(number) > reach for spot in spots for number in spot):
            yield BadValue(f"{name}.{key}", f"lies far outside the drawing: keep its numbers within {reach:g}")


def _icon(name: str, notation: str) -> BadValues:
    yield from _drawing(name, notation, ICON_REACH)
    if not parse_strokes(notation):
        yield BadValue(name, "has no strokes")


def _drawing(where: str, notation: str, reach: float) -> BadValues:
    try:
        strokes = parse_strokes(notation)
    except ValueError as error:
        yield BadValue(where, str(error))
        return
    for x, y in (point for stroke in strokes for point in stroke):
        if max(abs(x), abs(y)) > reach:
            yield BadValue(where, f"the point {x:g},{y:g} lies far outside the drawing: keep within {reach:g} of 0,0")


def _venue(name: str, venue: VenueSpec, palettes: PalettesSpec) -> BadValues:
    if venue.act > len(palettes.acts):
        yield BadValue(f"{name}.act", f"is {venue.act}, and palettes.toml has colours for {len(palettes.acts)} acts")
    shirts = {f"shirts[{index}]": shirt for index, shirt in enumerate(venue.shirts)}
    for key, code in {"lamp": venue.lamp, "terrace": venue.terrace, **shirts}.items():
        yield from _color(f"{name}.{key}", code)


def _palettes(palettes: PalettesSpec) -> BadValues:
    tables = {f"acts[{index}]": act for index, act in enumerate(palettes.acts)} | {"menus": palettes.menus}
    tables |= {f"signals.{vision}": signals for vision, signals in asdict(palettes.signals).items()}
    for where, table in tables.items():
        for key, code in asdict(table).items():
            yield from _color(f"{where}.{key}", code)


def _color(where: str, code: str) -> BadValues:
    if not re.fullmatch("#[0-9a-fA-F]{6}", code):
        short = re.fullmatch("#?([0-9a-fA-F]{3})", code)
        example = "#" + "".join(digit * 2 for digit in short[1]) if short else "#2ee6ff"
        yield BadValue(where, f'a colour is # and six hexadecimal digits, as in "{example}", not {shown(code)}')
