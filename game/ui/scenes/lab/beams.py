"""Page two: the game's laser test, beside the y = m x form that it replaces."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product

from pygame import FRect

from game.collision import Laser, laser_hits_point
from game.collision.arithmetic import to_frame
from game.collision.shapes import Point
from game.sim.vectors import ahead
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade, mix
from game.ui.gfx.paths import place
from game.ui.gfx.pen import Pen
from game.ui.scenes.lab.page import DIAL, Example, LabPage, Region, draw_stage, draw_tick, draw_verdict, to_stage_edge

STAGES = FRect(40, 100, 750, 440), FRect(810, 100, 750, 440)
SWITCH = FRect(56, 484, 210, 42)
TOLERANCE = 45
ORIGIN = (0.0, 0.0)
EMITTER = ((0, 0), (-26, -13), (-19, 0), (-26, 13))


@dataclass(frozen=True)
class BeamLayout:
    """A laser at the origin and a target point, with the answers of both tests for them."""

    degrees: int
    target: Point
    both_ways: bool = False

    @property
    def angle(self) -> float:
        return math.radians(self.degrees)

    @property
    def hit(self) -> bool:
        return laser_hits_point(Laser(ORIGIN, self.angle, TOLERANCE, both_ways=self.both_ways), self.target)

    def offsets(self, x: float, y: float) -> tuple[float, float]:
        """How far ahead of the emitter a point is, and how far from the line."""
        return to_frame(x, y, math.cos(self.angle), math.sin(self.angle))

    # The rest is the y = m x test, with its faults kept on purpose so that the page can show them.

    @property
    def gap_in_y(self) -> float:
        return abs(self.target[1] - math.tan(self.angle) * self.target[0])

    @property
    def way_in_x(self) -> float:
        return math.copysign(1, math.cos(self.angle))

    @property
    def slope_hit(self) -> bool:
        return self.gap_in_y <= TOLERANCE and (self.both_ways or self.target[0] * self.way_in_x >= 0)


def slope_half_width(degrees: float) -> float:
    return TOLERANCE * abs(math.cos(math.radians(degrees)))


class BeamsPage(LabPage[BeamLayout]):
    title = "Beams: the laser test"
    invitation = "A beam hits what is near its line and ahead of its emitter. Turn it toward vertical."
    switch_word = "both ways"
    stages = STAGES
    examples = (
        Example(
            "Shallow",
            BeamLayout(-15, (280, -110)),
            "A beam is a line with a tolerance. Near horizontal, the distance from the line and the gap in y are "
            "almost the same, so both forms agree. Now turn the beam.",
        ),
        Example(
            "Steep",
            BeamLayout(-70, (80, -110)),
            "The target is inside the beam, but far from the line when measured in y. The slope form's strip has "
            "shrunk to a third, and it misses.",
        ),
        Example(
            "Near vertical",
            BeamLayout(-89, (-30, -110)),
            "The slope is huge and its strip is a hair. It also takes this target to be behind, because its x is "
            "negative. The cross and dot products have no bad direction.",
        ),
        Example(
            "Behind",
            BeamLayout(-25, (-220, 110)),
            "The target is on the line, but the dot product is negative: it is behind the emitter. That is why you "
            "are safe behind a gunship.",
        ),
        Example(
            "Both ways",
            BeamLayout(-25, (-220, 110), both_ways=True),
            "The laser power-up fires both ways. It is the same test without the question of ahead or behind.",
        ),
    )

    @property
    def pivot(self) -> Point:
        return ORIGIN

    @property
    def degrees(self) -> int:
        return self.layout.degrees

    def handles(self) -> dict[str, Point]:
        return {"target": self.layout.target, DIAL: ahead(ORIGIN, self.layout.angle, 190)}

    def handle_under(self, point: Point) -> str:
        return DIAL

    def move(self, handle: str, to: Point) -> None:
        self.layout = replace(self.layout, target=to)

    def turn_to(self, degrees: int) -> None:
        self.layout = replace(self.layout, degrees=degrees)

    def switch(self) -> None:
        self.layout = replace(self.layout, both_ways=not self.layout.both_ways)

    def click(self, view_point: Point) -> bool:
        if pressed := SWITCH.collidepoint(view_point):
            self.switch()
        return pressed

    def draw(self, canvas: Canvas, seconds: float) -> None:
        _draw_products(canvas, STAGES[0], self.layout)
        _draw_slope(canvas, STAGES[1], self.layout)
        palette = canvas.palette
        canvas.panel((SWITCH.x, SWITCH.y, SWITCH.w, SWITCH.h), palette.beam, 0.15)
        words = "← BOTH WAYS →" if self.layout.both_ways else "FORWARD ONLY →"
        canvas.text(words, SWITCH.center, 14, palette.text, "center", SWITCH.w - 20)


def _draw_products(canvas: Canvas, stage: FRect, beam: BeamLayout) -> None:
    along, aside = beam.offsets(*beam.target)
    pen = _draw_beam(canvas, stage, beam, TOLERANCE, lambda x, y: beam.offsets(x, y)[0])
    foot = ahead(ORIGIN, beam.angle, along)
    _draw_measures(canvas, stage, pen, (ORIGIN, foot), (foot, beam.target), beam.hit)
    canvas.text("THE GAME: CROSS, DOT", (stage.x + 18, stage.y + 26), 17, canvas.palette.text)
    near = f"|cross| = {abs(aside):.1f}", abs(aside) <= TOLERANCE
    _draw_readout(canvas, stage, beam, near, (f"dot = {along:.0f}", along >= 0), lambda _: TOLERANCE)
    draw_verdict(canvas, _verdict_area(stage), "LASER TEST", beam.hit, f"at {beam.degrees}°")


def _draw_slope(canvas: Canvas, stage: FRect, beam: BeamLayout) -> None:
    x, slope, upright = beam.target[0], math.tan(beam.angle), abs(beam.degrees) == 90
    pen = _draw_beam(canvas, stage, beam, slope_half_width(beam.degrees), lambda x, _: x * beam.way_in_x)
    on_line = x, max(-stage.h, min(stage.h, slope * x))
    _draw_measures(canvas, stage, pen, (ORIGIN, (x, 0)), (on_line, beam.target), beam.slope_hit)
    canvas.text("THE SLOPE: y = m x", (stage.x + 18, stage.y + 26), 17, canvas.palette.text)
    gap = "huge" if beam.gap_in_y > 1e6 else f"{beam.gap_in_y:.1f}"
    near = f"|y - m x| = {gap}", beam.gap_in_y <= TOLERANCE
    _draw_readout(canvas, stage, beam, near, (f"x = {x:.0f}", x * beam.way_in_x >= 0), slope_half_width)
    wrong = beam.slope_hit != beam.hit
    detail = "wrong" if wrong else "m is infinite" if upright else f"m = {slope:.2f}"
    draw_verdict(canvas, _verdict_area(stage), "y = m x", beam.slope_hit, detail, wrong)


def _draw_beam(
    canvas: Canvas, stage: FRect, beam: BeamLayout, half_width: float, ahead: Callable[[float, float], float]
) -> Pen:
    """Shades the points that a test accepts."""
    palette, half_width = canvas.palette, max(half_width, 0.01)  # A strip of no width is still drawn, as a line.
    strip: Region = [lambda x, y: half_width - beam.offsets(x, y)[1], lambda x, y: half_width + beam.offsets(x, y)[1]]
    # The last limit changes nothing, except that it keeps rounding from giving a vertical strip a tail.
    forward: Region = [*strip, ahead, lambda x, y: beam.offsets(x, y)[0] + TOLERANCE]
    pen, outline = draw_stage(canvas, stage, strip if beam.both_ways else forward, palette.beam, 0.28)
    pen.lines(outline, palette.beam, 2, closed=True)
    if half_width < TOLERANCE:  # Outline the strip that was meant.
        meant = place(((0, -TOLERANCE), (0, TOLERANCE)), ORIGIN, beam.angle)
        for rim, turn in product(meant, (0, math.pi) if beam.both_ways else (0,)):
            pen.dashed(rim, to_stage_edge(stage, rim, beam.angle + turn), fade(palette.beam, 0.5), 1.5)
    front, back = (to_stage_edge(stage, ORIGIN, beam.angle + turn) for turn in (0, math.pi))
    pen.dashed(back, front, fade(palette.text, 0.45), 1)
    pen.glow(ORIGIN, 50, fade(palette.beam, 0.7))
    emitter = place(EMITTER, ORIGIN, beam.angle)
    pen.polygon(emitter, mix(palette.background, palette.text, 0.25))
    pen.lines(emitter, palette.text, 2, closed=True)
    return pen


def _draw_measures(
    canvas: Canvas, stage: FRect, pen: Pen, ahead: tuple[Point, Point], gap: tuple[Point, Point], hit: bool
) -> None:
    """The two lengths that a test measures, in the colours of its readout. The gap ends at the target."""
    palette, (x, y) = canvas.palette, gap[1]
    if hit:
        pen.glow((x, y), 70, fade(palette.good, 0.6))
    canvas.surface.set_clip(FRect(canvas.pixel(stage.topleft), (stage.w * canvas.scale, stage.h * canvas.scale)))
    pen.line(*ahead, palette.blue, 3)
    pen.line(*gap, palette.accent, 3)
    canvas.surface.set_clip(None)
    pen.text("target", (x, y + math.copysign(41, y - gap[0][1])), 13, palette.good if hit else palette.text, "center")


def _verdict_area(stage: FRect) -> FRect:
    return FRect(stage.right - 170, stage.bottom + 14, 170, 146)


def _draw_readout(
    canvas: Canvas,
    stage: FRect,
    beam: BeamLayout,
    near: tuple[str, bool],
    ahead: tuple[str, bool],
    half_width: Callable[[float], float],
) -> None:
    """The test's two questions, and a graph of its true half-width from horizontal to vertical."""
    palette, left, top = canvas.palette, stage.x, stage.bottom + 14
    canvas.panel((left, top, stage.w - 184, 146), palette.wall, 0.05)
    questions = (
        (f"Within {TOLERANCE} of the line?", *near, palette.accent),
        ("Ahead?", *(("not asked", True) if beam.both_ways else ahead), palette.blue),
    )
    for y, (question, working, passed, color) in zip((top + 28, top + 92), questions, strict=True):
        draw_tick(canvas, (left + 30, y + 13), passed, palette.good if passed else palette.danger)
        canvas.text(question, (left + 56, y), 14, palette.dim_text)
        canvas.text(working, (left + 56, y + 27), 17, color, "left", 270)

    graph = FRect(left + 356, top + 50, 184, 62)

    def plotted(degrees: float) -> Point:
        return graph.x + graph.w * degrees / 90, graph.bottom - graph.h * half_width(degrees) / TOLERANCE

    steepness = min(abs(beam.degrees), 180 - abs(beam.degrees))
    canvas.text(f"half-width {half_width(steepness):.1f}", (graph.centerx, top + 28), 14, palette.text, "center")
    canvas.lines([graph.topleft, graph.bottomleft, graph.bottomright], fade(palette.dim_text, 0.6), 1.5)
    canvas.lines([plotted(degrees) for degrees in range(0, 91, 6)], palette.beam, 2.5)
    canvas.circle(plotted(steepness), 5, palette.text, 0)
    canvas.text("flat", (graph.left, graph.bottom + 17), 12, palette.dim_text)
    canvas.text("vertical", (graph.right, graph.bottom + 17), 12, palette.dim_text, "right")
