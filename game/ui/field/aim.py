"""A player's aiming guides: what the cannon would strike, whom the laser would cut, and where the mouse points."""

import math
from collections.abc import Mapping
from itertools import pairwise, product

from pygame import Surface

from game.collision.shapes import SIDES, Point
from game.content.constants import FIELD_HEIGHT
from game.sim.vectors import ahead, bearing
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import WHITE, Color, fade, mix
from game.ui.gfx.paths import place, regular_polygon, spaced
from game.ui.gfx.pen import Pen, sprite_pen
from game.ui.gfx.sprites import baked
from game.ui.gfx.style import Style
from game.view.openings import judge_aim
from game.view.views import AimView, UnitView, WarningView

AIM_SPACING = 15
COUNTER_CALL, CALL_GAP = "LASER NOW", 18
CORNER = 9  # The length of each arm of a target's corners.


def draw_aim_line(pen: Pen, aim: AimView, color: Color, style: Style) -> None:
    """Draws a shot's path in dots, unlike any grid line. Past a bounce they turn pale, as a banked shot does.

    The whole line is green if the shot would take an opening, and red if it would wake a stalled enemy.
    """
    turn = aim.path.index(aim.bounce) if aim.bounce in aim.path else len(aim.path)
    color = style.palette.good if aim.opening else style.palette.danger if aim.wakes else color
    banked = color if aim.opening or aim.wakes else mix(color, WHITE, 0.5)
    pen.dots(
        spaced(aim.path[: turn + 1], AIM_SPACING),
        2.6 if aim.opening else 1.7,
        fade(color, 1.0 if aim.on_target else 0.8),
    )
    pen.dots(
        spaced(aim.path[turn:], AIM_SPACING),
        2.6 if aim.on_target else 1.9,
        fade(banked, 0.55 + aim.on_target),
    )
    if aim.bounce:
        pen.circle(aim.bounce, 5, banked, 1.5)
    if not aim.on_target:
        end = aim.path[-1]
        pen.lines(place(((-3, -8), (-3, 8)), end, bearing(aim.path[-2:][0], end)), color, 2.4)


def draw_aim_mark(pen: Pen, aim: AimView, target: UnitView, color: Color, style: Style) -> None:
    """Marks where a shot would land: a cross if it is wasted, a diamond if fair, and a lit edge if good.

    An opening gets a ringed diamond, and a shot that would wake its target a barred ring, so that neither needs colour.
    """
    end, palette = aim.path[-1], style.palette
    match judge_aim(aim, target):
        case "opening":
            pen.glow(end, 44, fade(palette.good, 0.7))
            pen.circle(end, 15 + 3 * style.pulse(4), WHITE, 2.4)
            pen.polygon(regular_polygon(end, 10, 4), WHITE)
        case "wakes":
            bar = regular_polygon(end, 13, 2, math.pi / 4)
            for shade, width in ((palette.background, 8), (mix(palette.danger, WHITE, 0.25), 3.4)):
                pen.circle(end, 13, shade, width)
                pen.line(bar[0], bar[1], shade, width)
        case "wasted":
            corners = regular_polygon(end, 11, 4, bearing(aim.path[-2], end) + math.pi / 4)
            for shade, width in ((palette.background, 7), (mix(palette.dim_text, WHITE, 0.3), 3)):
                pen.line(corners[0], corners[2], shade, width)
                pen.line(corners[1], corners[3], shade, width)
        case "fair":
            pen.lines(regular_polygon(end, 10, 4), mix(color, WHITE, 0.6), 2.4, closed=True)
        case "good":
            side, halves = SIDES.index(aim.side), (target.half_length, target.half_width)
            out, along = halves[side % 2] + 7, halves[1 - side % 2] + 6
            bracket = ((out - 10, -along), (out, -along), (out, along), (out - 10, along))
            pen.glow(end, 36, fade(palette.good, 0.6))
            pen.lines(place(bracket, (target.x, target.y), target.angle + side * math.pi / 2), palette.good, 3)
            pen.polygon(regular_polygon(end, 9, 4), mix(palette.good, WHITE, 0.5))


def draw_laser_line(pen: Pen, line: WarningView, units: Mapping[int, UnitView], style: Style) -> None:
    """Dashes stream out of both ends of the hull, and every enemy that the beam would reach is framed.

    The frame is four corners, because a ring in the laser's colour would pass for the player's own. It turns green
    and calls for the laser while that would be a counter.
    """
    color = style.palette.laser(line.team)
    shade = mix(style.palette.floor, color, 0.55 + 0.15 * min(len(line.targets), 3))
    for bounces, (a, b) in enumerate(pairwise(line.path)):
        # Each bounce is fainter, or mirrors would lace the whole field with the player's own lines.
        pen.dashed(
            a,
            b,
            mix(style.palette.floor, shade, max(0.65**bounces, 0.35)),
            2,
            44,
            0 if style.calm else style.seconds * 130,
        )
    has_called = False  # Once is enough, and two calls on enemies side by side could not be read.
    for target in line.targets:
        if unit := units.get(target):
            reach = max(unit.half_length, unit.half_width) + 8
            counters = unit.tells and unit.tells.counterable
            frame = style.palette.good if counters else mix(color, WHITE, 0.4)
            for x, y in product((-1, 1), repeat=2):
                pen.add(_corner(x, y, frame, pen.scale), (unit.x + x * reach, unit.y + y * reach))
            if counters and not has_called:
                has_called = True
                # The call goes under the frame if there is room, since remarks on a hit go above it.
                way = 1 if unit.y + reach + 2 * CALL_GAP < FIELD_HEIGHT else -1
                pen.caption(COUNTER_CALL, (unit.x, unit.y + way * (reach + CALL_GAP)), 14, frame)


@baked(1)
def _corner(x: int, y: int, color: Color, scale: float) -> Surface:
    pen = sprite_pen((CORNER + 2, CORNER + 2), scale)
    pen.lines(((-x * CORNER, 0), (0, 0), (0, -y * CORNER)), color, 2.4)
    return pen.surface


def draw_crosshair(canvas: Canvas, at: Point, color: Color) -> None:
    """Draws the mouse's crosshair, with a dark edge so that it shows over a beam or an explosion."""
    for shade, width in ((canvas.palette.background, 6), (mix(color, WHITE, 0.6), 2.5)):
        canvas.circle(at, 12, shade, width)
        for quarter in range(4):
            canvas.line(ahead(at, quarter * math.pi / 2, 7), ahead(at, quarter * math.pi / 2, 21), shade, width)
