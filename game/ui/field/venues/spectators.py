"""The crowd in the stands, which acts out its `Mood`.

A thousand figures would be too slow to draw in each frame. So they are added to the baked picture as light, and one
who changes pose is subtracted and added again, which needs no copy of what lies behind. In most frames that is nobody.
"""

import math
from enum import IntEnum

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.collision.shapes import Point
from game.content.constants import DT, FIELD_CENTER, FIELD_WIDTH
from game.files.strokes import parse_strokes
from game.ui.field.venues.scenery import Place
from game.ui.field.venues.stands import seats_around
from game.ui.gfx.color import WHITE, Color, fade, parse_color
from game.ui.gfx.paths import as_points, place
from game.ui.gfx.pen import Pen
from game.ui.gfx.sprites import baked, from_light, stroke_distance
from game.view.mood import Mood


class Pose(IntEnum):
    SITTING = 0
    LEANING = 1
    WAVING = 2
    CHEERING = 3
    JUMPING = 4
    GASPING = 5
    HUSHED = 6


# For each pose: how far the figure rises from its seat, how brightly it is lit, and the strokes of its arms.
FIGURES = {
    Pose.SITTING: (0.0, 0.52, ""),
    Pose.LEANING: (0.8, 0.55, ""),
    Pose.WAVING: (1.0, 0.68, "3,2 5.2,-4.5"),
    Pose.CHEERING: (1.2, 0.82, "3,2 5.6,-4.5; -3,2 -5.6,-4.5"),
    Pose.JUMPING: (3.2, 0.88, "3,2 4.4,-5.5; -3,2 -4.4,-5.5"),
    Pose.GASPING: (2.0, 0.76, "3,2 5.6,-1 2,-4; -3,2 -5.6,-1 -2,-4"),
    Pose.HUSHED: (-1.0, 0.3, ""),
}
HALF_FIGURE = 10.0
TICKS_A_POSE = 6  # The crowd moves ten times a second.
ONE_IN = 23  # Of those who jump, one in so many takes a picture in each pose.
SPREAD = 0.3  # The share of a reaction's time that it takes to cross the field.


class Spectators:
    """The people of one baked picture, each with a seat, a shirt and a temper."""

    def __init__(self, pen: Pen, place: Place) -> None:
        """`pen` draws on the baked picture, in field units."""
        venue, palette, chance = place.venue, place.palette, np.random.default_rng(1)
        seats, rows = seats_around(place.outline, venue.rows)
        pixels = seats * pen.scale + complex(*pen.origin)
        taken = chance.random(len(seats)) < venue.attendance * (1.15 - 0.3 * rows / max(venue.rows, 1))
        self._seats = seats[taken]
        count = len(self._seats)
        self._keenness, self._rhythm = chance.random((2, count))
        self._shirts = chance.integers(len(venue.shirts), size=count)
        # Blue's fans sit on the left. Those in the middle are the first to go over to the other side.
        self._leaning = (FIELD_CENTER[0] - self._seats.real) / FIELD_WIDTH * 1.6 + chance.normal(0, 0.06, count)

        colors = [*map(parse_color, venue.shirts), *(fade(team, 0.62) for team in (palette.blue, palette.red))]
        self._blue_shirt = len(venue.shirts)
        sprites = [_figure(pose, color, pen.scale) for color in colors for pose in Pose]
        self._sprites = np.fromiter(sprites, dtype=object)
        jitter = chance.uniform(-1, 1, count) * pen.scale
        self._corners = np.round(pixels[taken] + jitter - (1 + 1j) * sprites[0].width / 2)
        self._surface = pen.surface
        self._shown: NDArray[np.intp] = self._shirts * len(Pose)
        self._wanted, self._waiting = self._shown, np.arange(0)  # The latest sprites, and who has yet to show theirs.
        self._tick = -2 * TICKS_A_POSE
        self._cameras: list[Point] = []  # Those that are flashing.
        self._stamp(np.arange(count), pygame.BLEND_RGB_ADD)

    def act(self, mood: Mood, tick: int, still: bool) -> None:
        """Repaints those whose pose has changed. A `still` crowd takes up its poses, but does not bob or jump."""
        last, self._tick = self._tick, tick
        if tick // TICKS_A_POSE != last // TICKS_A_POSE:
            self._choose_poses(mood, tick // TICKS_A_POSE, still)
        if len(self._waiting):
            # A roar moves everybody, which would make one frame late. So each tick until the next pose takes a share.
            share = math.ceil(len(self._seats) * max(abs(tick - last), 1) / TICKS_A_POSE)
            moving, self._waiting = self._waiting[:share], self._waiting[share:]
            self._stamp(moving, pygame.BLEND_RGB_SUB)
            self._shown[moving] = self._wanted[moving]
            self._stamp(moving, pygame.BLEND_RGB_ADD)

    def _choose_poses(self, mood: Mood, beat: int, still: bool) -> None:
        backs_blue = self._leaning + mood.favor > 0
        shirts = self._blue_shirt + ~backs_blue if mood.divided else self._shirts
        wanted = shirts * len(Pose) + self._poses(mood, 0.0 if still else beat * TICKS_A_POSE * DT, backs_blue)
        self._wanted, (self._waiting,) = wanted, np.nonzero(wanted != self._shown)
        (jumping,) = np.nonzero(wanted % len(Pose) == Pose.JUMPING)
        self._cameras = [] if still else list(as_points(self._seats[jumping[beat * 7 % ONE_IN :: ONE_IN]]))

    def draw_flashes(self, pen: Pen) -> None:
        """Draws the cameras that go off in a roar. They are too bright to be subtracted again, so are not baked."""
        if self._cameras:
            pen.glows(self._cameras, 13, fade(WHITE, 0.5))

    def _poses(self, mood: Mood, seconds: float, backs_blue: NDArray[np.bool_]) -> NDArray[np.intp]:
        keenness = self._keenness
        fidget = (self._rhythm + seconds * 0.13) % 1
        poses = np.where(fidget < 0.5, Pose.SITTING, Pose.LEANING)
        poses[(keenness > 1 - 0.7 * mood.excitement) & (fidget > 0.45)] = Pose.WAVING
        poses[keenness < mood.hush * 1.05] = Pose.HUSHED
        if reaction := mood.reaction:
            # It starts with those nearest to its cause, and the keenest keep it up the longest.
            since = mood.progress - np.abs(self._seats - complex(*reaction.point)) * (SPREAD / FIELD_WIDTH)
            joining = (since > 0) & (mood.progress < 0.6 + 0.4 * keenness)
            if reaction.kind in ("gasp", "groan"):
                poses[joining] = Pose.GASPING if reaction.kind == "gasp" else Pose.HUSHED
            else:
                fans = backs_blue == (reaction.team == "blue") if mood.divided else np.True_
                poses[joining & ~fans] = Pose.HUSHED
                joining &= fans & (keenness > (0 if reaction.kind == "roar" else 0.9 - reaction.strength))
                poses[joining] = Pose.CHEERING
                if reaction.kind == "roar":
                    poses[joining & ((self._rhythm + seconds * 2) % 1 < 0.5)] = Pose.JUMPING
        return poses

    def _stamp(self, who: NDArray[np.intp], blending: int) -> None:
        sprites = self._sprites[self._shown[who]].tolist()
        self._surface.fblits(zip(sprites, as_points(self._corners[who]), strict=True), blending)


@baked(1)
def _figure(pose: Pose, shirt: Color, scale: float) -> Surface:
    sprite = _white_figure(pose, scale).copy()
    sprite.fill(shirt, special_flags=pygame.BLEND_RGB_MULT)
    return sprite


@baked(0.25)
def _white_figure(pose: Pose, scale: float) -> Surface:
    """Draws a head, shoulders and arms. It is seen from the front, since from above a person is only a dot."""
    (rise, light, arms), half = FIGURES[pose], math.ceil(HALF_FIGURE * scale)
    cover = np.zeros((2 * half, 2 * half))
    parts = (("0,-2.6 0,-2.4", 2.3, 1.0), ("-1.8,3.2 1.8,3.2; -2,4.4 2,4.4", 2.4, 0.72), (arms, 0.85, 0.9))
    for notation, radius, shade in parts:
        strokes = [tuple(place(stroke, (half, half - rise * scale), 0, scale)) for stroke in parse_strokes(notation)]
        if strokes:
            inside = np.clip(radius * scale + 0.5 - stroke_distance(strokes, (2 * half, 2 * half)), 0, 1)
            cover = np.maximum(cover, inside * shade)
    return from_light(255 * light * cover[..., None])
