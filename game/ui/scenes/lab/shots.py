"""Page one: a shot against a box, edge by edge, beside the simpler corner test."""

import math
from dataclasses import dataclass, replace

from pygame import FRect

from game.collision import Box, Hit, counter_clockwise, point_in_box, segment_hits_box, segments_intersect
from game.collision.shapes import SIDES, Point
from game.sim.vectors import ahead, bearing, between, clamp
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade, mix
from game.ui.gfx.pen import Pen
from game.ui.scenes.lab.page import (
    DIAL,
    Example,
    LabPage,
    draw_arrow,
    draw_spark,
    draw_stage,
    draw_tick,
    draw_truth,
    draw_verdict,
    to_stage_edge,
)

STAGE = FRect(40, 100, 900, 600)
TABLE = FRect(960, 100, 600, 454)
VERDICTS = FRect(960, 570, 292, 130), FRect(1268, 570, 292, 130)
ROWS = [FRect(TABLE.x + 10, TABLE.y + 236 + 40 * side, TABLE.w - 20, 38) for side in range(4)]
COLUMNS = (1130, 1232, 1344, 1446)
TRIPLES = ("ABC", "ABD", "CDA", "CDB")
HALF_SIZE = (150, 100)
BULLET_HALF_SIZE = (14, 14)
BOX_RANGE = (210, 60)  # Keeps the box, its labels and its dial on the stage.


@dataclass(frozen=True)
class ShotLayout:
    """A shot from A to B and a box, with the answers of the tests for them."""

    a: Point
    b: Point
    center: Point = (0, 0)
    degrees: int = 0

    @property
    def box(self) -> Box:
        return Box(self.center, HALF_SIZE, math.radians(self.degrees))

    @property
    def hit(self) -> Hit | None:
        return segment_hits_box(self.a, self.b, self.box)

    @property
    def bullet(self) -> tuple[Point, ...]:
        """The corners of a small square at B. The corner test knows only where the shot ends the tick."""
        return Box(self.b, BULLET_HALF_SIZE).corners

    @property
    def corners_inside(self) -> int:
        return sum(point_in_box(corner, self.box) for corner in self.bullet)

    def points(self, side: int) -> dict[str, Point]:
        outline = self.box.corners
        return {"A": self.a, "B": self.b, "C": outline[side], "D": outline[side - 3]}

    def answers(self, side: int) -> list[bool]:
        points = self.points(side)
        return [counter_clockwise(*(points[letter] for letter in triple)) for triple in TRIPLES]

    def crosses(self, side: int) -> bool:
        return segments_intersect(*self.points(side).values())

    @property
    def reason(self) -> str:
        hit, crossings = self.hit, sum(map(self.crosses, range(4)))
        if point_in_box(self.a, self.box):
            return "A is behind all four edges: inside, so t is 0."
        shrunk = Box(self.center, (HALF_SIZE[0] - 1e-9, HALF_SIZE[1] - 1e-9), self.box.angle)
        if hit is not None and segment_hits_box(self.a, self.b, shrunk) is None:
            return "Sines round, so a turned box's touch goes either way."
        if hit is not None:
            return "Both pairs differ, so the shot crosses that edge." if crossings else "It enters from the boundary."
        return "It only touches. A hit must reach the inside." if crossings else "No edge has both pairs different."


class ShotsPage(LabPage[ShotLayout]):
    title = "Shots: the CCW test"
    invitation = (
        "A shot is the segment from A to B: one tick of flight. It crosses an edge CD when C and D are on different "
        "sides of it, and A and B are on different sides of the edge."
    )
    switch_word = "next edge"
    stages = (STAGE,)
    examples = (
        Example(
            "Crossing",
            ShotLayout((-340, 130), (-30, -30), (40, 0), -20),
            "C and D are on different sides of the shot, and A and B are on different sides of the edge. Four signs "
            "decide it, with no division. Drag A, B or the box to see them change.",
        ),
        Example(
            "Falling short",
            ShotLayout((-380, 150), (-200, 60), (40, 0), -20),
            "The shot's line splits C from D, but A and B are on the same side of the edge. Both pairs must differ.",
        ),
        Example(
            "Tunnelling",
            ShotLayout((-350, 30), (330, -130), (0, 0), 70),
            "A fast shot is before the box on one tick and past it on the next. The corner test looks only at the "
            "small square at B, and misses. The segment cannot skip anything.",
        ),
        Example(
            "Inside",
            ShotLayout((-70, -40), (70, -40)),
            "No edge is crossed, yet this is a hit. Edge tests alone would miss it, so the game also asks whether A "
            "is behind all four edges.",
        ),
        Example(
            "Collinear",
            ShotLayout((320, 100), (-320, 100)),
            "Sliding along an edge crosses two edges in this direction and none in the other. The game asks whether "
            "the shot reaches the inside, so it is a miss both ways.",
        ),
        Example(
            "Corner",
            ShotLayout((-350, 0), (50, -200)),
            "The shot passes exactly through a corner, and touching is a miss. The arithmetic is exact: one step "
            "inward makes it a hit.",
        ),
    )

    def __init__(self) -> None:
        super().__init__()
        self._chosen: tuple[ShotLayout, int] | None = None

    @property
    def side(self) -> int:
        """The edge under study: the one chosen for this layout, or else the one that matters most."""
        shot = self.layout
        if self._chosen is not None and self._chosen[0] == shot:
            return self._chosen[1]
        if (hit := shot.hit) is not None:
            return SIDES.index(hit.side)
        outline = shot.box.corners
        return min(
            range(4),
            key=lambda side: (
                not shot.crosses(side),
                math.dist(shot.b, between(outline[side], outline[side - 3], 0.5)),
            ),
        )

    @property
    def pivot(self) -> Point:
        return self.layout.center

    @property
    def degrees(self) -> int:
        return self.layout.degrees

    def handles(self) -> dict[str, Point]:
        shot = self.layout
        dial = ahead(shot.center, math.radians(shot.degrees), HALF_SIZE[0] + 60)
        return {"B": shot.b, "A": shot.a, "box": shot.center, DIAL: dial}

    def handle_under(self, point: Point) -> str | None:
        return "box" if point_in_box(point, self.layout.box) else None

    def move(self, handle: str, to: Point) -> None:
        if handle == "A":
            self.layout = replace(self.layout, a=to)
        elif handle == "B":
            self.layout = replace(self.layout, b=to)
        else:
            x, y = (clamp(at, most) for at, most in zip(to, BOX_RANGE, strict=True))
            self.layout = replace(self.layout, center=(x, y))

    def turn_to(self, degrees: int) -> None:
        self.layout = replace(self.layout, degrees=degrees)

    def switch(self) -> None:
        self._chosen = self.layout, (self.side + 1) % 4

    def click(self, view_point: Point) -> bool:
        for side, row in enumerate(ROWS):
            if row.collidepoint(view_point):
                self._chosen = self.layout, side
                return True
        return False

    def draw(self, canvas: Canvas, seconds: float) -> None:
        shot, side = self.layout, self.side
        hit, inside = shot.hit, shot.corners_inside
        pen = _draw_floor(canvas, shot)
        _draw_box(canvas, pen, shot, side)
        _draw_shot(canvas, pen, shot, seconds)
        _draw_table(canvas, shot, side)
        detail = "never inside" if hit is None else f"{hit.side} side, t = {hit.t:.2f}"
        draw_verdict(canvas, VERDICTS[0], "CCW TEST", hit is not None, detail)
        wrong = bool(inside) != (hit is not None)
        detail = f"{'disagrees: ' * wrong}{inside} of 4 inside"
        draw_verdict(canvas, VERDICTS[1], "CORNERS IN A SQUARE", bool(inside), detail, wrong)


def _draw_floor(canvas: Canvas, shot: ShotLayout) -> Pen:
    """Shades the side of the shot on which ccw(A, B, point) is true."""
    palette = canvas.palette
    (ax, ay), (bx, by) = shot.a, shot.b
    if shot.a == shot.b:
        return draw_stage(canvas, STAGE, [], palette.blue, 0)[0]
    pen, _ = draw_stage(canvas, STAGE, [lambda x, y: (y - ay) * (bx - ax) - (by - ay) * (x - ax)], palette.blue, 0.07)
    for start, other in ((shot.a, shot.b), (shot.b, shot.a)):
        pen.dashed(start, to_stage_edge(STAGE, start, bearing(other, start)), fade(palette.blue, 0.4), 1.5)
    canvas.text("Shaded: ccw(A, B, point) is true", (STAGE.x + 18, STAGE.bottom - 22), 14, fade(palette.blue, 0.8))
    return pen


def _draw_box(canvas: Canvas, pen: Pen, shot: ShotLayout, studied: int) -> None:
    palette, outline = canvas.palette, shot.box.corners
    c, d = outline[studied], outline[studied - 3]
    for start, other in ((c, d), (d, c)):
        pen.dashed(start, to_stage_edge(STAGE, start, bearing(other, start)), fade(palette.accent, 0.35), 1.5)
    pen.polygon(outline, palette.wall, 0.2)
    for side, name in enumerate(SIDES):
        ends = outline[side], outline[side - 3]
        color = palette.accent if side == studied else palette.wall
        pen.line(*ends, color, 5 if side == studied else 3)
        inward = bearing(*ends) + math.pi / 2
        at = ahead(between(*ends, 0.5), inward, 22 + 20 * abs(math.cos(inward)))
        pen.text(name, at, 14, color, "center")
    nose, heading = between(outline[0], outline[1], 0.5), shot.box.angle
    pen.line(nose, ahead(nose, heading, 60), fade(palette.dim_text, 0.5), 1.5)
    for corner in outline:
        x, y = corner
        draw_truth(canvas, (STAGE.centerx + x, STAGE.centery + y), counter_clockwise(shot.a, shot.b, corner))
    for letter, corner in (("C", c), ("D", d)):
        pen.text(letter, ahead(corner, bearing(shot.center, corner), 30), 20, palette.accent, "center")


def _draw_shot(canvas: Canvas, pen: Pen, shot: ShotLayout, seconds: float) -> None:
    palette, hit = canvas.palette, shot.hit
    pen.lines(shot.bullet, palette.dim_text, 1.5, closed=True)
    for corner in shot.bullet:
        inside = point_in_box(corner, shot.box)
        pen.circle(corner, 4 if inside else 2.5, palette.good if inside else palette.dim_text, 0)
    heading = bearing(shot.a, shot.b)
    draw_arrow(pen, shot.a, ahead(shot.b, heading, -min(7, math.dist(shot.a, shot.b))), palette.text, 3, 20)
    pen.glow(between(shot.a, shot.b, seconds / 1.6 % 1 * (1 if hit is None else hit.t)), 22, fade(palette.text, 0.7))
    pen.text("A", ahead(shot.a, heading - 2.2, 44), 20, palette.text, "center")
    pen.text("B", ahead(shot.b, heading - 0.9, 46), 20, palette.text, "center")
    if hit is not None:
        draw_spark(pen, hit.point, palette.good)


def _draw_table(canvas: Canvas, shot: ShotLayout, studied: int) -> None:
    palette = canvas.palette
    canvas.panel((TABLE.x, TABLE.y, TABLE.w, TABLE.h), palette.wall, 0.05)
    canvas.text("Which way does each path turn?", (TABLE.x + 24, TABLE.y + 32), 17, palette.text)
    for x, truth, words in (
        (TABLE.x + 32, True, "true: clockwise on screen"),
        (TABLE.x + 366, False, "false: any other"),
    ):
        draw_truth(canvas, (x, TABLE.y + 68), truth)
        canvas.text(words, (x + 18, TABLE.y + 68), 14, palette.dim_text)
    canvas.text("ccw of", (TABLE.x + 24, TABLE.y + 212), 14, palette.dim_text)
    canvas.text("cross", (1520, TABLE.y + 212), 14, palette.dim_text, "center")
    points = shot.points(studied)
    for x, triple, truth in zip(COLUMNS, TRIPLES, shot.answers(studied), strict=True):
        _draw_path(canvas, (x, TABLE.y + 142), {letter: points[letter] for letter in triple}, truth)
        canvas.text(" ".join(triple), (x, TABLE.y + 212), 15, palette.text, "center")

    for side, row in enumerate(ROWS):
        if side == studied:
            canvas.polygon([row.topleft, row.topright, row.bottomright, row.bottomleft], palette.accent, 0.12)
        y, answers = row.centery, shot.answers(side)
        canvas.text(SIDES[side], (row.x + 14, y), 16, palette.accent if side == studied else palette.text)
        for x, truth in zip(COLUMNS, answers, strict=True):
            draw_truth(canvas, (x, y), truth, 9)
        for pair in (0, 2):
            differ = answers[pair] != answers[pair + 1]
            at = (COLUMNS[pair] + COLUMNS[pair + 1]) / 2, y
            canvas.text("≠" if differ else "=", at, 18, palette.good if differ else palette.dim_text, "center")
        crosses = shot.crosses(side)
        draw_tick(canvas, (1520, y), crosses, palette.good if crosses else fade(palette.dim_text, 0.5))
    canvas.text(shot.reason, (TABLE.centerx, TABLE.bottom - 29), 14, palette.text, "center", TABLE.w - 40)


def _draw_path(canvas: Canvas, center: Point, points: dict[str, Point], truth: bool) -> None:
    """A thumbnail of the path through three points."""
    palette = canvas.palette
    xs, ys = zip(*points.values(), strict=True)
    zoom = 54 / max(max(xs) - min(xs), max(ys) - min(ys), 1)
    middle_x, middle_y = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
    path = [(center[0] + (x - middle_x) * zoom, center[1] + (y - middle_y) * zoom) for x, y in points.values()]
    color = palette.blue if truth else palette.red
    canvas.polygon(path, mix(palette.background, color, 0.25))
    canvas.circle(path[0], 3.5, color, 0)
    canvas.line(path[0], path[1], color, 2)
    draw_arrow(canvas, path[1], path[2], color, 2, 11)
    canvas.text(next(iter(points)), ahead(path[0], bearing(path[1], path[0]), 14), 11, palette.dim_text, "center")
