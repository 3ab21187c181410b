"""The preview, drawn on the field. What the selected unit does and suffers is bright, and the rest is dim."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pygame import FRect

from game.collision.shapes import SIDES, Point, Side
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.play.preview import Loss, why_no_shot
from game.sim.unit import Unit
from game.sim.vectors import ahead, bearing
from game.ui.gfx.color import WHITE, Color, Palette, mix
from game.ui.gfx.lettering import text_width
from game.ui.gfx.paths import box_corners, place, regular_polygon
from game.ui.gfx.pen import Pen
from game.ui.gfx.rough_pen import RoughPen
from game.ui.scenes.planning.mouse import Handle, handles_of
from game.ui.scenes.planning.plan import TurnPlan
from game.view.views import UnitView

PATH_STRIDE = 4  # Ticks between the points of a drawn path.
BEAM_STRIDE = 6
MOST_FULL_LABELS = 4
HANDLE_WORDS: dict[Handle, str] = {"end": "DRAG TO MOVE", "bend": "DRAG TO BEND", "face": "DRAG TO AIM"}
TEXT_SIZE, LINE_HEIGHT = 12, 18
GAPS = range(16, 800, 36)  # Between a ghost and its label, nearest first.
WAYS = ((0, 1), (0, -1), (1, 0), (-1, 0), (0.7, 0.7), (-0.7, 0.7), (0.7, -0.7), (-0.7, -0.7))
FIELD = FRect(0, 0, FIELD_WIDTH, FIELD_HEIGHT)

Line = tuple[str, Color]


class Label(NamedTuple):
    """The words beside a ghost, which is the outline of a unit where the turn leaves it."""

    lines: Sequence[Line]
    rect: FRect
    anchor: Point  # On the rim of the ghost that it speaks of.


def place_label(
    lines: Sequence[Line], center: Point, radius: float, taken: Sequence[FRect], marks: Sequence[FRect]
) -> Label:
    """Puts a label at the nearest free place round a ghost. If none is free, it hides `marks` before `taken` ones."""
    size = FRect(0, 0, max(text_width(text, TEXT_SIZE) for text, _ in lines) + 14, len(lines) * LINE_HEIGHT + 6)

    def places() -> Iterator[FRect]:
        for gap in GAPS:
            across, down = radius + gap + size.w / 2, radius + gap + size.h / 2
            for dx, dy in WAYS:
                yield size.move_to(center=(center[0] + dx * across, center[1] + dy * down)).clamp(FIELD)

    def hidden(place: FRect) -> tuple[int, int]:
        return len(place.inflate(6, 6).collidelistall(taken)), len(place.collidelistall(marks))

    rect = next((place for place in places() if hidden(place) == (0, 0)), None) or min(places(), key=hidden)
    return Label(lines, rect, ahead(center, bearing(center, rect.center), radius))


def draw_labels(pen: Pen, labels: Sequence[Label], palette: Palette) -> None:
    """Draws the labels. The lines that tie them to their ghosts come first, so that no line crosses any text."""
    for lines, rect, anchor in labels:
        pen.line(anchor, rect.center, mix(palette.floor, lines[0][1], 0.7), 1.5)
    for lines, rect, _ in labels:
        corners = [rect.topleft, rect.topright, rect.bottomright, rect.bottomleft]
        pen.polygon(corners, palette.floor)
        pen.lines(corners, mix(palette.floor, lines[0][1], 0.5), 1, closed=True)
        for row, (text, color) in enumerate(lines):
            pen.caption(text, (rect.centerx, rect.y + 3 + (row + 0.5) * LINE_HEIGHT), TEXT_SIZE, color)


def draw_under_units(pen: Pen, plan: TurnPlan, palette: Palette, changing: bool) -> None:
    """Draws the reach, beams, shots and paths. While orders are `changing`, long lines are drawn roughly, for speed."""
    long_lines = RoughPen(pen) if changing else pen
    _draw_reach(pen, plan, palette)
    _draw_beams(long_lines, plan, palette)
    _draw_shots(long_lines, plan, palette)
    for unit, ghost in plan.preview.ghosts.items():
        if unit in plan.units or ghost.is_fodder:
            _draw_path(pen, plan, ghost, palette)


def draw_over_units(pen: Pen, plan: TurnPlan, palette: Palette, hovered: Handle | None) -> None:
    """Draws the selection, handles and damage."""
    frame = plan.preview.frames[round(plan.moment)]
    for unit in frame.units:
        if unit.id == plan.selected:
            _draw_brackets(pen, (unit.x, unit.y), _radius(unit) + 12, palette.accent if plan.what_if else WHITE)
        if unit.id == plan.order.target:
            _draw_reticle(pen, (unit.x, unit.y), _radius(unit) + 10, palette.accent)
        if unit.id in plan.squad and len(plan.numbers) > 1:
            pen.caption(str(plan.numbers[unit.id]), _number_at(unit), 12, palette.team(unit.team))
    _draw_handles(pen, plan, palette, hovered)
    _draw_struck_plates(pen, plan, palette)


def _number_at(unit: UnitView) -> Point:
    corner = _radius(unit) * 0.85 + 21
    return unit.x - corner, unit.y - corner


def _radius(unit: UnitView) -> float:
    return math.hypot(unit.half_length, unit.half_width)


def _square_round(unit: UnitView) -> FRect:
    return FRect(unit.x, unit.y, 0, 0).inflate(2 * _radius(unit), 2 * _radius(unit))


def _draw_reach(pen: Pen, plan: TurnPlan, palette: Palette) -> None:
    color = palette.team(plan.unit.team)
    pen.lines(plan.reach, mix(palette.floor, color, 0.35), 1, closed=True)
    pen.dots(plan.reach, 2, mix(palette.floor, color, 0.6))


def _draw_path(pen: Pen, plan: TurnPlan, ghost: UnitView, palette: Palette) -> None:
    """Draws a unit's path and its ghost. An enemy's path is dashed, because it is only a guess."""
    path, selected = plan.preview.paths[ghost.id], ghost.id == plan.selected
    guessed = ghost.id in plan.enemies and plan.is_changed(ghost.id)
    color = mix(palette.floor, palette.accent if guessed else palette.team(ghost.team), 1.0 if selected else 0.65)
    points = [*path[::PATH_STRIDE], path[-1]]
    if ghost.team == plan.team:
        pen.lines(points, color, 3 if selected else 2)
    else:
        for a, b in list(pairwise(points))[::2]:
            pen.line(a, b, color, 3 if selected else 2)
    if math.dist(path[0], path[-1]) > 2 or selected:
        center = ghost.x, ghost.y
        pen.lines(box_corners(center, ghost.half_length, ghost.half_width, ghost.angle), color, 1.5, closed=True)
        pen.lines(place(((-0.2, -0.5), (0.6, 0), (-0.2, 0.5)), center, ghost.angle, ghost.half_length), color, 1.5)


def _draw_shots(pen: Pen, plan: TurnPlan, palette: Palette) -> None:
    for track in sorted(plan.preview.tracks, key=lambda each: each.unit == plan.selected):
        strength = 0.8 if track.unit == plan.selected or track.team == "red" else 0.5
        color = mix(palette.floor, palette.blue if track.team == "blue" else palette.shot, strength)
        pen.lines(track.points, color, 1)
        for corner in track.points[1:-1]:
            pen.lines(regular_polygon(corner, 4, 4), mix(palette.floor, palette.gold, strength + 0.2), 1, closed=True)


def _draw_beams(pen: Pen, plan: TurnPlan, palette: Palette) -> None:
    for frame in plan.preview.frames[::BEAM_STRIDE]:
        for beam in frame.beams:
            color = mix(palette.floor, palette.laser(beam.team), 0.75 if beam.unit == plan.selected else 0.55)
            for lane in beam.lanes:
                pen.lines(lane.outline, color, 1, closed=True)
            pen.lines(beam.path, color, 3)


def _draw_brackets(pen: Pen, center: Point, radius: float, color: Color) -> None:
    for quarter in range(4):
        pen.lines(place(((0.85, 0.45), (0.85, 0.85), (0.45, 0.85)), center, quarter * math.pi / 2, radius), color, 2)


def _draw_reticle(pen: Pen, center: Point, radius: float, color: Color) -> None:
    for quarter in range(4):
        pen.polygon(place(((radius, 0), (radius + 10, -5), (radius + 10, 5)), center, quarter * math.pi / 2), color)


def _draw_handles(pen: Pen, plan: TurnPlan, palette: Palette, hovered: Handle | None) -> None:
    handles = handles_of(plan)
    pen.dashed(handles["end"], handles["face"], mix(palette.floor, palette.text, 0.6), 1, 8)
    for name, (x, y) in handles.items():
        color = palette.accent if name == hovered else palette.text
        if name == "face":
            pen.polygon(regular_polygon((x, y), 8, 3, plan.preview.ghosts[plan.selected].angle), color)
        else:
            pen.circle((x, y), 6, color, 2)
        if name == hovered:
            pen.caption(HANDLE_WORDS[name], (x, y - 24), 10, color)


def _draw_struck_plates(pen: Pen, plan: TurnPlan, palette: Palette) -> None:
    """Each struck plate lights up on the ghost, and a ghost that is destroyed is crossed out."""
    preview = plan.preview
    for unit, ghost in preview.ghosts.items():
        color = _color_of_losses(plan, ghost, palette)
        corners = box_corners((ghost.x, ghost.y), ghost.half_length + 5, ghost.half_width + 5, ghost.angle)
        for side, loss in _losses_of(plan, unit).items():
            index = SIDES.index(side)
            pen.line(corners[index], corners[(index + 1) % 4], color, 3)
            pen.dots([hit.point for hit in loss.hits], 3, color)
        if unit in preview.destroyed:
            pen.line(corners[0], corners[2], color, 3)
            pen.line(corners[1], corners[3], color, 3)


def _losses_of(plan: TurnPlan, unit: int) -> dict[Side, Loss]:
    return {side: plan.preview.losses[unit, side] for side in SIDES if (unit, side) in plan.preview.losses}


def _color_of_losses(plan: TurnPlan, ghost: UnitView, palette: Palette) -> Color:
    return palette.danger if ghost.team == plan.team else palette.good


def labels_of_ghosts(plan: TurnPlan, palette: Palette) -> list[Label]:
    """Returns labels that say what each unit loses, and why it does not fire. None overlaps another."""
    preview, in_full = plan.preview, _listed_in_full(plan)
    hulls = [unit for unit in (*preview.frames[0].units, *preview.ghosts.values()) if not unit.is_fodder]
    marks = [_square_round(unit) for unit in hulls]
    marks += [FRect(point, (0, 0)).inflate(20, 20) for point in handles_of(plan).values()]
    marks += [
        FRect(_number_at(unit), (0, 0)).inflate(16, 18) for unit in preview.frames[0].units if unit.id in plan.squad
    ]
    labels: list[Label] = []
    for ghost in sorted(preview.ghosts.values(), key=lambda each: each.id != plan.selected):
        if ghost.is_fodder or not (unit := plan.sandbox.world.unit(ghost.id)):
            continue
        losses = loss_lines(unit, _losses_of(plan, unit.id), unit.id in preview.destroyed)
        color = _color_of_losses(plan, ghost, palette)
        lines = [(line, color) for line in (losses if unit.id in in_full else losses[-1:])]
        if unit.id in (*plan.squad, plan.selected) and (reason := why_no_shot(preview, unit)):
            lines += [("NO SHOT", palette.accent), (reason.upper(), palette.accent)]
        if lines:
            taken = [label.rect for label in labels]
            labels.append(place_label(lines, (ghost.x, ghost.y), _radius(ghost), taken, marks))
    return labels


def _listed_in_full(plan: TurnPlan) -> set[int]:
    """Returns the units whose every loss is listed. In a melee, those are the selected unit and the ones it hits."""
    losses = plan.preview.losses
    if len(struck := {unit for unit, _ in losses}) <= MOST_FULL_LABELS:
        return struck
    hit_by_it = {hit.target for loss in losses.values() for hit in loss.hits if hit.unit == plan.selected}
    return {plan.selected, *hit_by_it}


def loss_lines(unit: Unit, losses: dict[Side, Loss], destroyed: bool) -> list[str]:
    """Returns a line for what each plate and the core lose, out of what they have now. The worst comes last."""
    lost = [(side.upper(), loss.plate, unit.plates[SIDES.index(side)]) for side, loss in losses.items()]
    lost.sort(key=lambda plate: plate[1])
    lost.append(("CORE", sum(loss.core for loss in losses.values()), unit.core))
    # A plate may regrow a little before it is struck, and so lose more than it has now.
    lines = [f"{name} -{amount:.0f} OF {max(had, amount):.0f}" for name, amount, had in lost if amount >= 0.5]
    return [*lines, "DESTROYED"] if destroyed else lines
