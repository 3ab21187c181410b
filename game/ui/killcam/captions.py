"""The bars above and below the kill-cam: who was destroyed, by what, on which edge and at what angle."""

import math
import re
from collections.abc import Sequence

from game.collision.shapes import SIDES
from game.sim.combat.ricochet import grazing_angle
from game.sim.events import BOUNDARY, Struck
from game.ui.gfx.canvas import VIEW_HEIGHT, VIEW_WIDTH, Canvas
from game.ui.gfx.color import fade
from game.ui.killcam.footage import BOTTOM, TOP, Footage
from game.view.views import UnitView


def draw_captions(canvas: Canvas, blow: Struck, footage: Footage, progress: float, advice: str) -> None:
    """Draws both bars. `progress` is how much of the kill-cam has played, from 0 to 1."""
    palette = canvas.palette
    draw_bars(canvas)
    canvas.circle((52, TOP / 2), 8, palette.danger, 0)
    canvas.text("KILL-CAM", (74, TOP / 2), 24, palette.text)
    if target := footage.target:
        color = palette.team(target.team, target.player)
        fate = "DESTROYED" if footage.fatal else "HIT"
        canvas.text(f"{name_of(target)} {fate}", (VIEW_WIDTH / 2, TOP / 2), 24, color, "center", 700)
    canvas.line((0, BOTTOM), (VIEW_WIDTH * progress, BOTTOM), palette.text, 3)
    facts = (
        (250, "BANKED HIT BY" if blow.bounces else "HIT BY", culprit(blow, footage.shooter)),
        (620, "ON THE", blow.side.upper()),
        (900, "AT AN ANGLE OF", angle_report(blow)),
        (1310, "DAMAGE", damage_report(footage.hits, footage.target)),
    )
    top = BOTTOM + (26 if advice else 44)
    for x, name, value in facts:
        canvas.text(name, (x, top), 14, palette.dim_text, "center")
        canvas.text(value, (x, top + 36), 26, palette.accent, "center", 460)
    canvas.text(advice, (VIEW_WIDTH / 2, BOTTOM + 112), 19, palette.text, "center", 1500)


def draw_bars(canvas: Canvas) -> None:
    _draw_bar(canvas, top=0, height=TOP, edge=TOP)
    _draw_bar(canvas, top=BOTTOM, height=VIEW_HEIGHT - BOTTOM, edge=BOTTOM)


def _draw_bar(canvas: Canvas, top: float, height: float, edge: float) -> None:
    area = (*canvas.pixel((0, top)), canvas.surface.width, height * canvas.scale + 1)
    canvas.surface.fill(canvas.palette.background, area)
    canvas.line((0, edge), (VIEW_WIDTH, edge), fade(canvas.palette.wall, 0.7))


def name_of(unit: UnitView) -> str:
    return f"P{unit.player}" if unit.player else unit.title.upper()


def culprit(blow: Struck, shooter: UnitView | None) -> str:
    """Names what struck the blow, as in "SCOUT'S CANNON". Words that only repeat the weapon's owner are left out."""
    words = blow.weapon.upper().split("_")
    if shooter is None:
        return " ".join(words)
    name = name_of(shooter)
    weapon = [word for word in words if word not in ("ENEMY", *re.findall(r"\w+", shooter.title.upper()))] or words
    owner = f"{name}:" if "'S " in name else f"{name}'S"  # A boss's part has an owner in its name already.
    return f"{owner} {' '.join(weapon)}"


def glancing_angle(blow: Struck) -> float:
    return grazing_angle((math.cos(blow.angle), math.sin(blow.angle)), blow.normal)


def angle_report(blow: Struck) -> str:
    return "-" if blow.weapon == BOUNDARY else f"{glancing_angle(blow):.0f}\N{DEGREE SIGN}"


def damage_report(hits: Sequence[Struck], target: UnitView | None) -> str:
    """Says how much damage was done, and what the armor did about it, as in "13, THROUGH THE ARMOR"."""
    total, core = sum(hit.damage for hit in hits), sum(hit.core_damage for hit in hits)
    amount = max(round(total), 1)
    if hits[-1].weapon == BOUNDARY:
        return str(amount)
    if not math.isclose(total, core):
        return f"{amount}, {'THROUGH THE ARMOR' if core else 'STOPPED BY ARMOR'}"
    never_had_one = target and not target.full_plates[SIDES.index(hits[-1].side)]
    return f"{amount}, NO ARMOR {'THERE' if never_had_one else 'LEFT THERE'}"
