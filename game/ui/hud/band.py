"""The band above the field: each player's state, the round, the core of a boss or a rival, and the score."""

import math

import pygame
from pygame import Surface

from game.collision.shapes import Point
from game.ui.effects.energy import Energy
from game.ui.field.units.plates import WEAR_STEPS, plate_thickness, wear_of
from game.ui.gfx.canvas import VIEW_WIDTH
from game.ui.gfx.color import WHITE, Color, fade, mix
from game.ui.gfx.icons import draw_icon
from game.ui.gfx.paths import place, regular_polygon
from game.ui.gfx.pen import Pen, sprite_pen
from game.ui.gfx.sprites import baked, blurred
from game.ui.gfx.style import Style
from game.ui.hud.duel import shown_rivals
from game.ui.hud.emblems import draw_emblem, tint_of
from game.view.views import BossView, DuelView, Snapshot, Status, UnitView

LEFT, RIGHT, MIDDLE = 42, VIEW_WIDTH - 42, VIEW_WIDTH / 2
PLAYER_WIDTH = 310
SCORE_WIDTH, SCORE_SIZE = 190, 28
METER_PAD = 7
MOST_CELLS = 10  # In a core's meter.
RIVALS_RIGHT, RIVALS_WIDTH, RIVAL_WIDTH = 1044, 680, 500  # The rivals' bars lie between the two players' meters.
CLOSING_WARNING = 10  # Seconds for which the band counts down to the closing of a duel's boundary.


class Hud:
    """The band above the field. It is fed every snapshot, so that its score and its boss bar can move smoothly."""

    def __init__(self) -> None:
        self.names: dict[int, str] = {}  # By player. Only a match on the network has any.
        self._players: dict[int, UnitView] = {}  # As last seen, so that a fallen player keeps a place.
        self._score = 0.0  # Rolls up to the real one.
        self._boss_core = 1.0  # Lags the real one, to show what the last hits took.
        self._rival_cores: dict[int, float] = {}  # These lag in the same way, by unit.

    def feed(self, snapshot: Snapshot) -> None:
        self._players |= {unit.player: unit for unit in snapshot.units if unit.player}
        score = snapshot.status.score or 0
        self._score = min(score, self._score + (score - self._score) * 0.2 + 1) if self._score else score
        health = snapshot.boss_health
        self._boss_core = 1.0 if health is None else max(health, self._boss_core - 0.002)
        rivals = snapshot.status.duel.rivals if snapshot.status.duel else ()
        self._rival_cores = {each.unit: max(each.core, self._rival_cores.get(each.unit, 0) - 0.004) for each in rivals}

    def draw(self, pen: Pen, snapshot: Snapshot, style: Style, energy: Energy) -> None:
        status = snapshot.status
        self._draw_players(pen, snapshot, style, energy)
        if status.duel:
            self._draw_rivals(pen, snapshot, status.duel, style)
        elif (unit := snapshot.boss) and (boss := unit.boss):
            pen.text(status.title, (MIDDLE, 22), 16, style.palette.text, "center", 440)
            self._draw_boss(pen, unit, boss, style)
        elif status.wins:
            pen.text(status.title, (MIDDLE, 26), 20, style.palette.text, "center", 440)
            _draw_wins(pen, status.wins, status.wins_needed, style)
        elif status.twist or (status.waves and status.waves[1] > 1):
            _draw_round(pen, status, style)
        else:
            pen.text(status.title, (MIDDLE, 40), 24, style.palette.text, "center", 440)
        self._draw_score(pen, status, style)

    def _draw_players(self, pen: Pen, snapshot: Snapshot, style: Style, energy: Energy) -> None:
        """Draws the first player on the left, and the second, or a lone player of the red team, on the right."""
        alive = {unit.player for unit in snapshot.units}
        right = RIGHT - PLAYER_WIDTH - (0 if snapshot.status.score is None else SCORE_WIDTH)
        in_order = sorted(self._players.values(), key=lambda unit: (unit.team, unit.player))
        for index, unit in enumerate(in_order):
            on_right = index > 0 or (unit.team == "red" and len(in_order) == 1)
            own, color = pen.moved((right if on_right else LEFT, 0)), style.palette.team(unit.team, unit.player)
            _draw_player(own, unit, unit.player in alive, style, energy)
            own.text(self.names.get(unit.player, ""), (0, 10), 11, color, "left", 108)

    def _draw_boss(self, pen: Pen, unit: UnitView, boss: BossView, style: Style) -> None:
        color, left, width = style.palette.team(unit.team), MIDDLE - 110, 340
        pen.text(unit.title.upper(), (left - 16, 54), 16, color, "right", 150)
        _draw_meter(pen, (left, 54), width, 14, 1, self._boss_core, style.palette.text, color)
        _draw_meter(pen, (left, 54), width, 14, 1, boss.health, color, None)
        for phase in range(boss.phases):
            pip = regular_polygon((left + width - 8 - 17 * phase, 34), 5, 4)
            pen.polygon(pip, color if phase < boss.phases - boss.phase else fade(color, 0.25))

    def _draw_rivals(self, pen: Pen, snapshot: Snapshot, duel: DuelView, style: Style) -> None:
        """Draws each rival's emblem, core and plates."""
        palette, rivals, units = style.palette, shown_rivals(duel), {unit.id: unit for unit in snapshot.units}
        closing = f"CLOSES IN {duel.closes_in}" if 0 < duel.closes_in <= CLOSING_WARNING else ""
        for index, rival in enumerate(rivals):
            step = min(RIVAL_WIDTH, RIVALS_WIDTH / len(rivals))
            left, color = RIVALS_RIGHT - (len(rivals) - index) * step, tint_of(rival.tint, palette)
            x, width, unit = left + 62, step - 130, units.get(rival.unit)
            draw_emblem(pen, rival.emblem, (left + 26, 40), 24, color, out=unit is None)
            note = "" if index < len(rivals) - 1 else closing or (snapshot.status.title if len(rivals) == 1 else "")
            pen.text(note, (x + width, 26), 12, palette.accent if closing else palette.text, "right", width / 2)
            room = width - min(pen.text_width(note, 12), width / 2) - 14
            pen.text(rival.call_sign.upper(), (x + 4, 25), 17, color, "left", room)
            cells, lagging = min(max(rival.core_bars, 1), MOST_CELLS), self._rival_cores.get(rival.unit, 0.0)
            _draw_meter(pen, (x, 53), width, 14, cells, lagging, palette.text, palette.red)
            _draw_meter(pen, (x, 53), width, 14, cells, rival.core, palette.red, None)
            if unit:
                _draw_armor(pen, (x + width + 34, 40), unit, palette.red, style)

    def _draw_score(self, pen: Pen, status: Status, style: Style) -> None:
        palette = style.palette
        if status.score is not None:
            pen.text(f"{int(self._score):,}", (RIGHT, 29), SCORE_SIZE, palette.text, "right", SCORE_WIDTH - 24)
        lives = status.lives or 0
        spacing = min(22, 80 / max(lives, 1))
        for life in range(lives):
            draw_icon(pen, "life", (RIGHT - 8 - spacing * life, 61), 16, palette.blue)
        if status.multiplier > 1:
            pen.text(f"\N{MULTIPLICATION SIGN}{status.multiplier}", (RIGHT - 134, 61), 16, palette.accent, "right")
            _draw_meter(pen, (RIGHT - 128, 61), 40, 6, 1, status.multiplier_left, palette.accent, palette.accent)


def _draw_player(pen: Pen, unit: UnitView, alive: bool, style: Style, energy: Energy) -> None:
    palette = style.palette
    color = palette.team(unit.team, unit.player)
    pen.text(f"P{unit.player}", (0, 40), 26, color if alive else fade(color, 0.5))
    if not alive:
        pen.text("DOWN", (62, 40), 18, palette.danger)
        return
    _draw_armor(pen, (78, 40), unit, color, style)
    core = mix(palette.danger, WHITE, 0.4 * style.pulse(2)) if unit.core_is_low else color
    rows = [
        ("CORE", unit.core, core, min(unit.gauges.core_bars, MOST_CELLS) or MOST_CELLS),
        ("DASH", unit.gauges.dash, palette.text, 1),
    ]
    if unit.gauges.beam is not None:
        rows.append(("BEAM", unit.gauges.beam, palette.beam, 1))
    count = len(rows) + (unit.gauges.laser is not None)
    spacing = {2: 24, 3: 20, 4: 16}[count]
    top = 40 - (count - 1) / 2 * spacing
    if unit.gauges.laser is not None:
        _draw_laser(pen, top + len(rows) * spacing, unit, style, energy)
    for row, (name, share, shade, cells) in enumerate(rows):
        y = top + row * spacing
        pen.text(name, (114, y), 12, palette.dim_text, max_width=48)
        filling = cells == 1 and share < 1
        _draw_meter(pen, (168, y), 136, 7 if row else 13, cells, share, fade(shade, 0.55) if filling else shade, shade)


def _draw_laser(pen: Pen, y: float, unit: UnitView, style: Style, energy: Energy) -> None:
    """Draws a bar for the next laser charge, and the number of charges that are ready."""
    palette = style.palette
    color = palette.team(unit.team, unit.player)
    ready = mix(color, WHITE, round(4 * style.pulse(2)) / 6)
    pen.text("LASER", (114, y), 12, ready if unit.power_ups.charges else palette.dim_text, max_width=48)
    filling = mix(color, WHITE, round(3 * energy.glow(unit)) / 4)
    _draw_meter(pen, (168, y), 100 if unit.power_ups.charges else 136, 11, 1, energy.meter(unit), filling, color)
    if unit.power_ups.charges:
        _draw_meter(pen, (271, y), 33, 16, 1, 1, ready, None)
        pen.text(str(unit.power_ups.charges), (287, y), 12, palette.background, "center")


def _draw_armor(pen: Pen, center: Point, unit: UnitView, color: Color, style: Style) -> None:
    wear = wear_of(unit)
    alarm = mix(style.palette.danger, WHITE, round(6 * style.pulse(2)) / 20 if 0 in wear else 0)
    pen.add(_armor_sprite(wear, unit.full_plates, color, alarm, pen.scale), center)


@baked(1)
def _armor_sprite(
    wear: tuple[int, ...], full_plates: tuple[float, ...], color: Color, alarm: Color, scale: float
) -> Surface:
    """The four plates, nose up."""
    pen = sprite_pen((28, 28), scale)
    draw_icon(pen, "life", (0, 0), 17, color)
    for side, (steps_left, full) in enumerate(zip(wear, full_plates, strict=True)):
        a, b = place(((20, -14), (20, 14)), (0, 0), (side - 1) * math.pi / 2)
        if steps_left and full:
            pen.line(a, b, mix(color, WHITE, 0.5 * steps_left / WEAR_STEPS), plate_thickness(steps_left, full))
        elif full:
            pen.dashed(a, b, alarm, 2, 8)
    return pen.surface


def _draw_wins(pen: Pen, wins: tuple[int, int], needed: int, style: Style) -> None:
    for count, color, side in ((wins[0], style.palette.blue, -1), (wins[1], style.palette.red, 1)):
        for bout in range(needed):
            center = (MIDDLE + side * (26 + 28 * bout), 58)
            if bout < count:
                pen.polygon(regular_polygon(center, 9, 4), color)
                pen.glow(center, 24, fade(color, 0.5))
            else:
                pen.lines(regular_polygon(center, 9, 4), fade(color, 0.6), 1.5, closed=True)


def _draw_round(pen: Pen, status: Status, style: Style) -> None:
    """The round's number and twist, over a bar with a cell for each wave, or for each task of a goal."""
    palette, twist = style.palette, status.twist
    if twist:
        pen.text(status.title, (MIDDLE - 18, 27), 20, palette.text, "right", 190)
        draw_icon(pen, twist.icon, (MIDDLE + 10, 27), 22, palette.accent)
        pen.text(twist.title.upper(), (MIDDLE + 30, 27), 14, palette.accent, max_width=170)
    else:
        pen.text(status.title, (MIDDLE, 27), 22, palette.text, "center", 440)
    start, width = (MIDDLE - 110, 58), 220
    if twist and twist.tasks:
        _draw_meter(pen, start, width, 9, twist.tasks, twist.done / twist.tasks, palette.accent, palette.text)
        pen.text(f"{int(twist.done)}/{twist.tasks}", (MIDDLE + 122, 58), 13, palette.accent)
    elif status.stragglers:
        pen.text(f"FINISH THEM  {status.stragglers}", (MIDDLE, 58), 15, palette.accent, "center")
    elif status.waves:
        # The present wave's cell is dim, and fills as its time runs out. When it is full, the next wave comes.
        begun, total = status.waves
        _draw_meter(pen, start, width, 9, total, begun / total, fade(palette.red, 0.4), palette.text)
        _draw_meter(pen, start, width, 9, total, (begun - 1 + status.wave_progress) / total, palette.red, None)
        pen.text(f"{begun}/{total}", (MIDDLE + 122, 58), 13, palette.dim_text)


def _draw_meter(
    pen: Pen, start: Point, width: float, height: float, cells: int, share: float, color: Color, track: Color | None
) -> None:
    """A slanted bar, lit from the left, over a dim track."""
    x, y = pen.pixel((start[0] - METER_PAD, start[1]))
    layers = [(fade(track, 0.17), 1.0)] if track else []
    for shade, part in (*layers, (color, share)):
        if part > 0:
            sprite = _meter_sprite(width, height, cells, shade, pen.scale)
            shown = sprite.width if part >= 1 else (METER_PAD + width * part) * pen.scale + 1
            corner = (round(x), round(y - sprite.height / 2))
            pen.surface.blit(sprite, corner, (0, 0, shown, sprite.height), pygame.BLEND_PREMULTIPLIED)


@baked(2)
def _meter_sprite(width: float, height: float, cells: int, color: Color, scale: float) -> Surface:
    size = (round((width + 2 * METER_PAD) * scale), round((height + 2 * METER_PAD) * scale))
    pen = Pen(Surface((size[0] * 3, size[1] * 3), pygame.SRCALPHA), scale * 3).moved((METER_PAD, METER_PAD))
    pen.surface.fill((0, 0, 0, 1))
    slant, step = height * 0.35, width / cells
    for cell in range(cells):
        left, right = cell * step, (cell + 1) * step - (0 if cells == 1 else 3.5 - slant)
        outline = [(left + slant, 0), (right, 0), (right - slant, height), (left, height)]
        pygame.draw.polygon(pen.surface, color, pen.pixels(outline))
    sprite = pygame.transform.smoothscale(pen.surface, size)
    glow = blurred(sprite, 5 * scale)
    glow.fill((70, 70, 70, 0), special_flags=pygame.BLEND_RGBA_MULT)
    sprite.blit(glow, (0, 0), special_flags=pygame.BLEND_RGBA_ADD)
    return sprite
