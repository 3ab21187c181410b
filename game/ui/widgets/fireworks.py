"""Fireworks for the screens that celebrate. Each frame follows from the time alone."""

import math
from random import Random

from game.sim.vectors import ahead
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade

EVERY, LIFE, RAYS = 0.3, 1.5, 22


def draw_fireworks(canvas: Canvas, seconds: float) -> None:
    palette, newest = canvas.palette, int(seconds / EVERY)
    for burst in range(max(0, newest - round(LIFE / EVERY) + 1), newest + 1):
        rng, age = Random(burst), (seconds - burst * EVERY) / LIFE
        x = 800 + (-1) ** burst * rng.uniform(430, 740)
        center = (x, rng.uniform(90, 760) + 40 * age**2)
        color = fade(rng.choice((palette.blue, palette.red, palette.accent, palette.good)), 1 - age**2)
        reach = rng.uniform(90, 170) * (1 - (1 - age) ** 3)
        canvas.glow(center, 130, fade(color, 0.35))
        for ray in range(RAYS):
            angle, tip = math.tau * ray / RAYS + burst, reach * rng.uniform(0.6, 1)
            canvas.line(ahead(center, angle, tip * (0.55 + 0.45 * age)), ahead(center, angle, tip), color, 2.5)
