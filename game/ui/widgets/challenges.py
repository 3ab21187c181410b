"""A challenge, how far it has come, and its reward."""

import math

from pygame import FRect

from game.collision.shapes import Point
from game.content.specs import Content
from game.content.specs.challenges import ChallengeSpec
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import Color, fade
from game.ui.gfx.icons import draw_icon
from game.ui.widgets.builds.marks import color_of
from game.ui.widgets.pictures import draw_hull
from game.ui.widgets.text import draw_paragraph


def reward_title(content: Content, challenge: ChallengeSpec) -> str:
    if challenge.hull:
        return f"{content.units[challenge.hull].title} hull"
    return content.cards[challenge.card].title


def draw_reward(canvas: Canvas, content: Content, challenge: ChallengeSpec, center: Point, size: float) -> None:
    if challenge.hull:
        hull = content.units[challenge.hull]
        draw_hull(canvas, hull, "blue", center, 1.15 * size / math.hypot(hull.length, hull.width), -0.6, 0.0)
    else:
        card = content.cards[challenge.card]
        draw_icon(canvas, card.icon, center, size, color_of(card, canvas.palette))


def draw_bar(canvas: Canvas, start: Point, width: float, share: float, color: Color, thickness: float = 5) -> None:
    x, y = start
    canvas.line(start, (x + width, y), fade(canvas.palette.wall, 0.3), thickness)
    if share > 0:
        canvas.line(start, (x + width * share, y), color, thickness)


def draw_task(canvas: Canvas, challenge: ChallengeSpec, reached: int, rect: FRect) -> None:
    """Draws a challenge's name, task and progress bar, in a strip about 100 units high."""
    palette = canvas.palette
    color = palette.good if reached >= challenge.goal else palette.gold
    canvas.text(challenge.title.upper(), (rect.x, rect.y + 10), 15, color, "left", rect.w - 110)
    count = "WON" if reached >= challenge.goal else f"{reached:,}/{challenge.goal:,}"
    canvas.text(count, (rect.right, rect.y + 10), 13, color, "right", 100)
    draw_bar(canvas, (rect.x, rect.y + 32), rect.w, reached / challenge.goal, color)
    draw_paragraph(canvas, challenge.worded_task, (rect.x, rect.y + 56), rect.w, 12, palette.text, 2)


def draw_padlock(canvas: Canvas, center: Point, size: float, color: Color) -> None:
    (x, y), half = center, size / 2
    top = y - half * 0.15
    canvas.polygon(
        [(x - half * 0.8, top), (x + half * 0.8, top), (x + half * 0.8, y + half), (x - half * 0.8, y + half)], color
    )
    canvas.arc((x, top - half * 0.2), half * 0.5, math.pi - 0.4, math.pi + 0.8, color, max(1.5, size * 0.12))
