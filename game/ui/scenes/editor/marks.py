"""What the editor draws over the arena. Red is what `check` refuses, amber is advice, and white is in your hand."""

import math
from collections.abc import Sequence

from game.collision.shapes import Point
from game.content.constants import FIELD_CENTER, FIELD_HEIGHT, FIELD_WIDTH
from game.editing.drags import Handle
from game.editing.layout import RADII, Piece
from game.editing.survey import Survey, in_words
from game.editing.symmetry import Symmetry
from game.editing.trials import Traced, Trial
from game.sim.arena_faults import DRONE_GAP
from game.sim.vectors import ahead, bearing
from game.ui.field.beams import draw_beam
from game.ui.gfx.color import WHITE, Color, Palette, fade, mix
from game.ui.gfx.paths import box_corners, chamfered, place, regular_polygon, spaced
from game.ui.gfx.pen import Pen
from game.ui.gfx.rough_pen import RoughPen
from game.ui.gfx.style import Style

MOST_FAULTS_IN_WORDS, MOST_GAPS_IN_NUMBERS = 3, 16
FAULT_RADIUS = 40
MOST_IN_DETAIL = 12  # More pieces than this at once are drawn as rough shapes, which is quicker.


def draw_label(pen: Pen, text: str, near: Point, color: Color, palette: Palette, rise: float) -> None:
    """Writes `rise` above a point, or as far below it if that would be off the field."""
    half = pen.text_width(text, 14) / 2 + 12
    x, y = min(max(near[0], half), FIELD_WIDTH - half), near[1] - rise
    y = y if 14 < y < FIELD_HEIGHT - 14 else near[1] + rise
    pen.polygon(chamfered((x - half, y - 15, 2 * half, 30), 7), palette.background, 0.8)
    pen.text(text, (x, y), 14, color, "center")


def draw_symmetry(pen: Pen, symmetry: Symmetry, palette: Palette) -> None:
    (x, y), color = FIELD_CENTER, mix(palette.floor, palette.text, 0.4)
    if (-1, 1) in symmetry:
        RoughPen(pen).dashed((x, 0), (x, FIELD_HEIGHT), color, 1, 20)
    if (1, -1) in symmetry:
        RoughPen(pen).dashed((0, y), (FIELD_WIDTH, y), color, 1, 20)
    if symmetry == ((-1, -1),):
        pen.circle(FIELD_CENTER, 2.5, color, 0)
        for start in (0, math.pi):
            _draw_turn_arrow(pen, FIELD_CENTER, 16, start, 2.2, color)


def _draw_turn_arrow(pen: Pen, center: Point, radius: float, start: float, sweep: float, color: Color) -> None:
    pen.arc(center, radius, start, sweep, color, 1.5)
    tip, heading = ahead(center, start + sweep, radius), start + sweep + math.copysign(math.pi / 2, sweep)
    pen.polygon(place(((6, 0), (-3, 4.5), (-3, -4.5)), tip, heading), color)


def draw_sweeps(pen: Pen, walls: Sequence[Piece], palette: Palette) -> None:
    """Rings all that each turning bar sweeps, with an arrow for its way round."""
    bars, color = [wall for wall in walls if wall.spin], mix(palette.floor, palette.text, 0.45)
    for bar in bars:
        radius = math.hypot(*bar.size) / 2
        RoughPen(pen).circle(bar.at, radius, mix(palette.floor, palette.text, 0.2), 1)
        for end in (0, math.pi) if len(bars) <= MOST_IN_DETAIL else ():
            start = math.radians(bar.angle) + end + (bar.size[1] > bar.size[0]) * math.pi / 2
            sweep = math.copysign(min((24 + abs(bar.spin)) / radius, 1.2), bar.spin)
            _draw_turn_arrow(pen, bar.at, radius, start, sweep, color)


def draw_corners(pen: Pen, corners: Sequence[Point], palette: Palette, sides: Color | None) -> None:
    """Draws the outline's corners, and its sides too while the venue's picture shows other ones."""
    if sides:
        pen.lines(corners, sides, 3, closed=True)
    pen.dots(corners, 4.5, fade(palette.text, 0.75))


def draw_outlines(pen: Pen, pieces: Sequence[Piece], color: Color, width: float = 2) -> None:
    pen = RoughPen(pen) if len(pieces) > MOST_IN_DETAIL else pen
    for piece in pieces:
        if piece.is_wall:
            half_length, half_width = piece.size[0] / 2 + 4, piece.size[1] / 2 + 4
            pen.lines(box_corners(piece.at, half_length, half_width, math.radians(piece.angle)), color, width, True)
        else:
            pen.circle(piece.at, RADII[piece.kind] + (2 if piece.kind == "corner" else 7), color, width)


def draw_handles(pen: Pen, handles: Sequence[Handle], lit: Point | None, palette: Palette) -> None:
    for handle in handles:
        color, size = (palette.accent, 9.0) if handle.at == lit else (WHITE, 7.0)
        if handle.does == "turn":
            pen.dashed(handle.root, handle.at, fade(color, 0.7), 1.5, 8)
            pen.circle(handle.at, size + 4, palette.background, 0)
            _draw_turn_arrow(pen, handle.at, size + 1, -0.6, 4.6, color)
        else:
            angle = bearing(handle.root, handle.at)
            depth, span = (size * 0.8, size * 0.8) if handle.does == "stretch" else (size * 0.4, size * 1.3)
            pen.polygon(box_corners(handle.at, depth + 2, span + 2, angle), palette.background)
            pen.polygon(box_corners(handle.at, depth, span, angle), color)


def draw_box(pen: Pen, a: Point, b: Point, palette: Palette) -> None:
    (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
    pen.wash((left, top), (right, bottom), fade(palette.blue, 0.12))
    RoughPen(pen).lines(((left, top), (right, top), (right, bottom), (left, bottom)), palette.text, 1, closed=True)


def draw_cursor(pen: Pen, at: Point, palette: Palette) -> None:
    for color, width in ((palette.background, 5), (WHITE, 2)):
        for quarter in range(4):
            pen.line(ahead(at, quarter * math.pi / 2, 6), ahead(at, quarter * math.pi / 2, 18), color, width)


def draw_floor_advice(pen: Pen, survey: Survey, palette: Palette) -> None:
    """Dots the floor that cannot be reached, and measures the narrow gaps."""
    pen.dots(survey.cut_off, 3.4, fade(palette.danger, 0.8))
    pen.dots(survey.drones_only, 2.4, fade(palette.accent, 0.6))
    are_few = len(survey.gaps) <= MOST_GAPS_IN_NUMBERS
    for gap in survey.gaps:
        color = mix(palette.accent, palette.danger, 0.7 * (gap.width < DRONE_GAP))
        (pen if are_few else RoughPen(pen)).line(gap.a, gap.b, fade(color, 0.8), 1.5)
        if are_few:
            for end in gap:
                pen.lines(place(((0, -6), (0, 6)), end, bearing(*gap)), color, 1.5)
            pen.caption(f"{gap.width:.0f}", gap.middle, 11, color)


def draw_faults(pen: Pen, survey: Survey, style: Style) -> None:
    """A maker may mean to shut a gunship out, so the warnings share one short label that can stay in view."""
    warnings = [(warning.point, "Out of a gunship's reach") for warning in survey.warnings]
    _draw_rings(pen, warnings, style.palette.accent, style)
    _draw_rings(pen, [(fault.point, in_words(fault)) for fault in survey.faults], style.palette.danger, style)


def _draw_rings(pen: Pen, places: Sequence[tuple[Point, str]], color: Color, style: Style) -> None:
    """Rings each place, and labels the first few whose words differ."""
    ring = mix(color, WHITE, 0.25)
    labels: dict[str, Point] = {}
    for point, words in places:
        pen.glow(point, 70, fade(color, 0.35 + 0.25 * style.pulse(1.2)))
        pen.lines(regular_polygon(point, FAULT_RADIUS, 8, math.pi / 8), ring, 3, closed=True)
        labels.setdefault(words, point)
    for words, point in list(labels.items())[:MOST_FAULTS_IN_WORDS]:
        draw_label(pen, words, point, mix(ring, WHITE, 0.4), style.palette, 62)


def draw_trial(pen: Pen, trial: Trial, traced: Traced, style: Style) -> None:
    """Draws a trial as a billiard diagram, with its bounces numbered."""
    palette = style.palette
    color = mix(palette.team(traced.team), WHITE, 0.35)
    if traced.beam:
        draw_beam(pen, traced.beam, style)
    for path in () if traced.beam else traced.paths:
        pen.lines(path, fade(color, 0.5), 1)
        pen.dots(spaced(path, 15), 2.8, color)
        pen.lines(place(((-3, -9), (-3, 9)), path[-1], bearing(*path[-2:])), color, 2.4)
    for number, point in enumerate(traced.paths[0][1:-1] if traced.paths else (), 1):
        pen.circle(point, 11, palette.background, 0)
        pen.circle(point, 11, color, 1.5)
        pen.text(str(number), point, 11, WHITE, "center", 16)
    for point in traced.hits:
        pen.glow(point, 60, fade(palette.good, 0.7))
        pen.circle(point, 18, palette.good, 3)
    pen.circle(trial.start, 13, palette.background, 0)
    pen.circle(trial.start, 13, color, 2)
    pen.polygon(place(((9, 0), (-5, 6), (-5, -6)), trial.start, math.radians(trial.degrees)), WHITE)
    rise = math.copysign(50, trial.degrees)  # The words stand on the side that the trial does not leave by.
    draw_label(pen, traced.words, trial.start, palette.good if traced.hits else palette.text, palette, rise)
