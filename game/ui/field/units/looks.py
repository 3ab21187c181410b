"""The silhouettes of assets/looks.toml, and the switch to the art of the content in play, which mods can change."""

from functools import lru_cache

import msgspec
from msgspec import Struct

from game.collision.shapes import Point
from game.content.specs import Content
from game.content.specs.art import LookSpec, Tint
from game.content.tables import shipped_tables
from game.files.strokes import parse_strokes
from game.ui.field.venues.catalog import use_venues
from game.ui.gfx.color import use_palettes
from game.ui.gfx.icons import use_icons
from game.ui.gfx.paths import Stroke

FALLBACK_LOOK = "scout"


class Look(Struct, frozen=True, eq=False):
    """A look is a unit's drawing, mirrored to give both halves and stretched to fit one hit box."""

    half_size: Point
    tint: Tint  # The palette's colour that it wears on the red team.
    framed: bool  # Its whole hit box is shaded and outlined.
    body: Stroke
    pods: tuple[Stroke, ...]
    lines: tuple[Stroke, ...]
    markings: tuple[Stroke, ...]
    trail: tuple[Stroke, ...]  # One print of its track, in field units.
    plating: float  # The share of their usual thickness at which its plates are drawn.
    guns: tuple[Stroke, ...]
    rotors: tuple[tuple[Point, float], ...]
    engines: tuple[Point, ...]
    core_x: float
    core_radius: float
    weight: float  # The width of its outline.

    @property
    def is_symmetric(self) -> bool:
        """Whether its right side mirrors its left. Only the markings can differ, since they are given whole."""
        right, left = (
            {frozenset((round(x, 3), round(y * side, 3)) for x, y in marking) for marking in self.markings}
            for side in (1, -1)
        )
        return right == left


_in_play: dict[str, LookSpec] = {}


def use_looks(looks: dict[str, LookSpec]) -> None:
    """Draws these looks from now on, in place of the shipped ones."""
    _in_play.clear()
    _in_play.update(looks)
    fitted_look.cache_clear()


@lru_cache(128)
def fitted_look(name: str, half_length: float, half_width: float) -> Look:
    drawings = _in_play or shipped_tables().named("looks")
    drawing = drawings.get(name, drawings[FALLBACK_LOOK])  # A replay may show a unit of a mod that is not on.
    along, across = 2 * half_length / drawing.size[0], 2 * half_width / drawing.size[1]
    scale = min(along, across)

    def fit(stroke: Stroke, side: int) -> Stroke:
        return tuple((x * along, y * across * side) for x, y in stroke)

    def pair(stroke: Stroke) -> list[Stroke]:
        return [fit(stroke, 1), fit(stroke, -1)] if any(y for _, y in stroke) else [fit(stroke, 1)]

    def pairs(notation: str) -> tuple[Stroke, ...]:
        return tuple(half for stroke in parse_strokes(notation) for half in pair(stroke))

    (body,) = parse_strokes(drawing.body)
    return Look(
        half_size=(half_length, half_width),
        tint=drawing.tint,
        framed=drawing.framed,
        body=fit(body, 1) + fit(body, -1)[-2:0:-1],
        pods=pairs(drawing.pods),
        lines=pairs(drawing.lines),
        markings=tuple(fit(stroke, 1) for stroke in parse_strokes(drawing.markings)),
        trail=tuple(parse_strokes(drawing.trail)),
        plating=drawing.plating,
        guns=pairs(drawing.guns),
        rotors=tuple((hub, radius * scale) for x, y, radius in drawing.rotors for (hub,) in pair(((x, y),))),
        engines=tuple(nozzle for engine in drawing.engines for (nozzle,) in pair((engine,))),
        core_x=drawing.core[0] * along,
        core_radius=drawing.core[1] * scale,
        weight=1.2 + half_length / 60,
    )


def use_art(content: Content) -> None:
    """Draws with this content's looks, icons, venues and palettes from now on."""
    use_looks(content.looks)
    use_icons(content.icons)
    use_venues(content.venues)
    use_palettes(msgspec.to_builtins(content.palettes))
