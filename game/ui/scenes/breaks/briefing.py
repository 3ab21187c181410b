"""A mission on one panel: its story, its map and its medals."""

import math
from collections.abc import Collection, Mapping

from msgspec.structs import replace
from pygame import FRect

from game.collision.shapes import Point
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.specs import Content, Team
from game.content.specs.missions import Medal, MissionSpec, MissionUnit
from game.modes.tactics.mission import medal_text
from game.modes.tactics.setup import mission_setup
from game.play.battle_save import medals_of
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.gfx.paths import regular_polygon
from game.ui.scenes.common.services import Services
from game.ui.widgets.items import draw_panel
from game.ui.widgets.pictures import draw_arena_map, draw_hull
from game.ui.widgets.text import draw_paragraph

MAP_ZOOM = 0.38


def draw_medal(canvas: Canvas, center: Point, radius: float, won: bool) -> None:
    color = canvas.palette.gold if won else fade(canvas.palette.dim_text, 0.6)
    canvas.lines(regular_polygon(center, radius, 6, math.pi / 2), color, 1.5, closed=True)
    if won:
        canvas.glow(center, radius * 2.2, fade(color, 0.35))
        canvas.polygon(regular_polygon(center, radius * 0.6, 6, math.pi / 2), color)


def draw_medal_list(canvas: Canvas, mission: MissionSpec, won: Collection[Medal], at: Point, step: float = 36) -> None:
    palette = canvas.palette
    for row, medal in enumerate(mission.medals):
        x, y = at[0], at[1] + row * step
        draw_medal(canvas, (x + 12, y), 12, medal in won)
        canvas.text(medal_text(mission, medal), (x + 40, y), 16, palette.text if medal in won else palette.dim_text)


def draw_briefing(
    canvas: Canvas, content: Content, mission: MissionSpec, medals: Mapping[str, tuple[Medal, ...]], rect: FRect
) -> None:
    palette, left = canvas.palette, rect.x + 32
    draw_panel(canvas, rect, fade(palette.wall, 0.55))
    canvas.text(mission.title.upper(), (left, rect.y + 40), 24, palette.accent, "left", rect.w - 220)
    canvas.text(f"PAR {mission.par}", (rect.right - 32, rect.y + 40), 18, palette.text, "right")
    draw_paragraph(canvas, mission.briefing, (left, rect.y + 84), rect.w - 64, 15, palette.text, 2)
    chart = FRect(0, 0, FIELD_WIDTH * MAP_ZOOM, FIELD_HEIGHT * MAP_ZOOM).move_to(midtop=(rect.centerx, rect.y + 140))
    _draw_chart(canvas, content, mission, chart)
    canvas.text(mission.objective, (left, rect.bottom - 150), 17, palette.accent, "left", rect.w - 64)
    draw_medal_list(canvas, mission, medals.get(mission.name, ()), (left, rect.bottom - 108))


def draw_briefing_beside_menu(services: Services, mission: MissionSpec) -> None:
    medals = medals_of(services.store, services.content)
    draw_briefing(services.hardware.canvas, services.content, mission, medals, FRect(640, 160, 840, 620))


def _draw_chart(canvas: Canvas, content: Content, mission: MissionSpec, rect: FRect) -> None:
    if arena := mission_setup(mission).arena:
        draw_arena_map(canvas, replace(arena, blue=(), red=()), (rect.x, rect.y, rect.w, rect.h))
    if zone := mission.zone:
        canvas.moved(rect.topleft, MAP_ZOOM).circle(zone.at, zone.radius, canvas.palette.good, 4)
    hulls = content.units | mission.units
    sides: dict[Team, tuple[MissionUnit, ...]] = {"blue": mission.blue, "red": mission.red}
    for team, pieces in sides.items():
        for piece in (each for each in pieces if each.turn == 1):
            center = rect.x + piece.at[0] * MAP_ZOOM, rect.y + piece.at[1] * MAP_ZOOM
            draw_hull(canvas, hulls[piece.hull], team, center, MAP_ZOOM * 1.4, math.radians(piece.angle), 0.0)
