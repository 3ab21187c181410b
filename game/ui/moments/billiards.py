"""Draws a shot's path as a book on billiards would, and finds the words for it.

Every point here is in view units, so that lines keep their width at any zoom.
"""

import math
from itertools import accumulate, pairwise

from game.collision.shapes import Point
from game.sim.events import RAM
from game.sim.vectors import ahead, bearing, between, wrap
from game.ui.gfx.color import WHITE, Color, Palette, fade, mix
from game.ui.gfx.paths import place, spaced
from game.ui.gfx.pen import Pen
from game.ui.killcam.footage import Framing
from game.ui.moments.show import share
from game.view.ratings import RatedShot

BALL = 11.0  # The radius of the cue ball.
ANGLE_RADIUS = 58.0
LONG = 800  # A path of this many field units is worth a mention.
MOST_NAMED = 3
BANKS = {1: "BANK SHOT", 2: "DOUBLE BANK", 3: "TRIPLE BANK"}


def feats_of(shot: RatedShot) -> list[str]:
    """Names what was good about a shot, with the best first."""
    hit, mirrors = shot.hit, shot.count("mirror")
    turns = shot.count("bank") + mirrors
    wall = next((waypoint.wall for waypoint in shot.path if waypoint.kind == "mirror"), "")
    feats = {
        "OWN GOAL": hit.kind == "bait",
        "COUNTER": shot.counter,
        "MIRRORED BEAM": hit.beam and turns,
        BANKS.get(turns, f"{turns} CUSHIONS"): not hit.beam and turns > (mirrors == 1),
        f"OFF THE {wall.upper()}": not hit.beam and mirrors,
        f"{shot.in_a_row} IN {'ONE BEAM' if hit.beam else 'A ROW'}": shot.in_a_row > 1,
        "FROM BEHIND": hit.plated and hit.side == "rear",
        "OPENING TAKEN": hit.opening,
        "LONG SHOT": shot.length > LONG,
        "RAMMED": hit.weapon == RAM,
        "IN THE FLANK": hit.plated and hit.side in ("left", "right"),
    }
    return [words for words, done in feats.items() if done][:MOST_NAMED] or ["STRAIGHT IN"]


class BilliardDiagram:
    """The line of a shot, with a ghost ball and the two equal angles at each cushion, and a ring at each hit."""

    def __init__(self, shot: RatedShot, framing: Framing) -> None:
        self._is_beam = shot.hit.beam
        self._kinds = [waypoint.kind for waypoint in shot.path]
        self._points = [framing.to_view(waypoint.point) for waypoint in shot.path]
        self._distances = [0.0, *accumulate(math.dist(a, b) for a, b in pairwise(self._points))]
        self._length = max(self._distances[-1], 1.0)

    @property
    def shares(self) -> list[float]:
        """How far along the path each waypoint lies, from 0 to 1."""
        return [distance / self._length for distance in self._distances]

    def draw(self, pen: Pen, palette: Palette, color: Color, flown: float, since_hit: float) -> None:
        """Draws the share `flown` of the path. The rest is dotted, as a player would call the shot."""
        reached = flown * self._length
        line = self._line_to(reached)
        if not self._is_beam:
            pen.dots(spaced(self._points, 16), 2.4, fade(palette.text, 0.7))
        pen.glows(spaced(line, 14), 26, fade(color, 0.16))
        pen.lines(line, palette.background, 9)
        pen.lines(line, mix(color, WHITE, 0.55), 4)
        for a, b in pairwise(line):
            for spot in spaced((a, b), 150)[1:]:
                if math.dist(spot, b) > ANGLE_RADIUS:
                    pen.lines(place(((-10, -9), (2, 0), (-10, 9)), spot, bearing(a, b)), WHITE, 3)
        cushions = 0
        for index, (kind, point) in enumerate(zip(self._kinds, self._points, strict=True)):
            if reached < self._distances[index] - 1e-6:
                break
            grown = max(share(reached - self._distances[index], 0, 90), share(since_hit, 0, 0.15))
            if kind == "start":
                pen.circle(point, BALL * 0.6, palette.background, 0)
                pen.circle(point, BALL * 0.6, WHITE, 2.5)
            elif kind in ("hit", "kill"):
                _draw_pocket(pen, point, palette.gold, grown, small=index < len(self._points) - 1)
            else:
                cushions += 1
                if index:
                    self._draw_angles(pen, index, palette, grown)
                _draw_numbered_ball(pen, point, cushions, palette)
        if 0 < flown < 1:
            pen.glow(line[-1], 60, fade(color, 0.7))
            pen.circle(line[-1], BALL, WHITE, 0)

    def _line_to(self, reached: float) -> list[Point]:
        line = self._points[:1]
        for (a, b), (start, end) in zip(pairwise(self._points), pairwise(self._distances), strict=True):
            if start < min(reached, end):
                line.append(between(a, b, share(reached, start, end)))
        return line

    def _draw_angles(self, pen: Pen, index: int, palette: Palette, grown: float) -> None:
        """Draws the cushion's normal, and the angle from it to the way in and to the way out."""
        before, point, after = self._points[index - 1 : index + 2]
        back = bearing(point, before)
        half = wrap(bearing(point, after) - back) / 2
        normal = back + half
        pen.dashed(point, ahead(point, normal, 1 + (ANGLE_RADIUS + 36) * grown), palette.text, 2, 12)
        pen.arc(point, ANGLE_RADIUS, normal, -half * grown, palette.gold, 3)
        pen.arc(point, ANGLE_RADIUS + 8, normal, half * grown, palette.gold, 3)


def _draw_numbered_ball(pen: Pen, point: Point, number: int, palette: Palette) -> None:
    pen.circle(point, BALL + 5, palette.gold, 0)
    pen.circle(point, BALL, WHITE, 0)
    pen.text(str(number), point, 12, palette.background, "center")


def _draw_pocket(pen: Pen, point: Point, color: Color, grown: float, small: bool) -> None:
    radius = (16 if small else 30) * (2 - grown)
    pen.circle(point, radius, fade(color, 0.4 + 0.6 * grown), 3)
    for quarter in range(0 if small else 4):
        angle = math.pi / 4 + quarter * math.pi / 2
        pen.line(ahead(point, angle, radius + 6), ahead(point, angle, radius + 22), color, 3)
