"""The kill-cam: the last blow again, close and slow, then held still with its geometry drawn in."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from game.collision.shapes import SIDES, Point
from game.sim.constants import DT, FIELD_HEIGHT, FIELD_WIDTH
from game.sim.events import Struck
from game.sim.vectors import ahead, bearing, between
from game.sim.views import ShotView, Snapshot, UnitView
from game.storage.settings import Settings
from game.ui.render.canvas import VIEW_HEIGHT, VIEW_WIDTH, Canvas
from game.ui.render.color import WHITE, Color, fade
from game.ui.render.paths import box_corners, strip
from game.ui.render.pen import Pen
from game.ui.render.stage import Stage
from game.ui.render.units import draw_unit

# Seconds of the replay's three parts, and the ticks that the first and last cover.
APPROACH, HOLD, AFTERMATH = 1.1, 1.7, 0.6
TICKS_BEFORE, TICKS_AFTER = 22, 18
TOP_BAR, BOTTOM_BAR = 76, 124


def glancing_angle(blow: Struck) -> float:
    """Between the blow's path and the struck edge, in degrees: 90 is square on."""
    into = abs(math.cos(blow.angle) * blow.normal[0] + math.sin(blow.angle) * blow.normal[1])
    return math.degrees(math.asin(min(into, 1.0)))


def pose_at_contact(target: UnitView, blow: Struck) -> UnitView:
    """A snapshot has the target as it was a moment earlier. The blow's point and normal place the struck edge."""
    if blow.weapon == "boundary":
        return target
    side, (nx, ny) = SIDES.index(blow.side), blow.normal
    gap = (blow.point[0] - target.x) * nx + (blow.point[1] - target.y) * ny
    gap -= target.half_width if side % 2 else target.half_length
    return replace(target, x=target.x + gap * nx, y=target.y + gap * ny, angle=math.atan2(ny, nx) - side * math.pi / 2)


class KillCam:
    def __init__(self, canvas: Canvas, settings: Settings, snapshots: Sequence[Snapshot], blow: Struck) -> None:
        self._canvas, self._blow = canvas, blow
        self._stage = Stage(canvas, replace(settings, reduced_flashing=True))  # This close, a flash fills the view.
        reel = list(snapshots)
        struck_at = next((i for i, snapshot in enumerate(reel) if blow in snapshot.events), len(reel) - 1)
        before = reel[max(0, struck_at - TICKS_BEFORE) : struck_at] or [reel[struck_at]]
        seen = [unit for snapshot in before for unit in snapshot.units if unit.id == blow.target]
        self._target = pose_at_contact(seen[-1], blow) if seen else None
        # The held frame is the blow's own tick, with the target and the shot put back.
        standing = [unit for unit in reel[struck_at].units if unit.id != blow.target] + (
            [self._target] if self._target else []
        )
        contact = replace(reel[struck_at], units=tuple(standing), events=())
        if not blow.beam:
            contact = replace(contact, shots=(*contact.shots, *_final_shot(before[-1], blow)))
        before.append(contact)
        beams = [beam for beam in (*contact.beams, *before[-2].beams) if beam.unit == blow.unit]
        self._beam_half_width = beams[0].half_width if beams else 0.0
        self._hits = _whole_burn(reel[: struck_at + 1], blow)
        after = reel[struck_at + 1 : struck_at + 1 + TICKS_AFTER] or [reel[struck_at]]
        after[0] = replace(after[0], events=reel[struck_at].events)
        self._reel = before + after
        self._held = len(before) - 1
        self._fed = 0
        self._seconds = 0.0
        self._stage.feed(self._reel[0])

    @property
    def done(self) -> bool:
        return self._seconds >= APPROACH + HOLD + AFTERMATH

    def update(self, seconds: float) -> None:
        was = self._position()
        self._seconds += seconds
        now = self._position()
        while self._fed < min(math.ceil(now), len(self._reel) - 1):
            self._fed += 1
            self._stage.feed(self._reel[self._fed])
        self._stage.update((now - was) * DT)

    def draw(self) -> None:
        camera = self._camera()
        self._stage.draw(camera, min(1.0, 1 - (self._fed - self._position())), guides=False)
        held = self._seconds - APPROACH
        if 0 <= held < HOLD:
            self._canvas.dim(0.5 * min(1.0, held * 6, (HOLD - held) * 6))
            self._draw_geometry(camera, min(1.0, held * 4))
        self._draw_captions(min(1.0, held * 4))

    def _position(self) -> float:
        """Where in the reel the replay is, in ticks. It slows to a stop at the blow."""
        if self._seconds < APPROACH:
            return self._held * (1 - (1 - self._seconds / APPROACH) ** 2)
        return self._held + TICKS_AFTER * min(1.0, max(0.0, self._seconds - APPROACH - HOLD) / AFTERMATH)

    def _camera(self) -> Pen:
        target, focus = self._target, self._blow.point
        zoom = 3.6 if target is None or target.half_length < 40 else 2.0
        if target:
            focus = between(focus, (target.x, target.y), 0.3)
        # Show no more of the void beyond the border than it takes to keep the blow clear of the captions.
        reach_x, reach_y = VIEW_WIDTH / 2 / zoom - 110, VIEW_HEIGHT / 2 / zoom - 110
        x, y = min(max(focus[0], reach_x), FIELD_WIDTH - reach_x), min(max(focus[1], reach_y), FIELD_HEIGHT - reach_y)
        return self._canvas.moved(
            (VIEW_WIDTH / 2 - x * zoom, (VIEW_HEIGHT + TOP_BAR - BOTTOM_BAR) / 2 - y * zoom), zoom
        )

    def _draw_geometry(self, pen: Pen, shown: float) -> None:
        blow, target, palette = self._blow, self._target, self._canvas.palette
        fine = self._canvas.scale / pen.scale  # One view unit.
        outward = bearing((0, 0), blow.normal)
        if target:
            corners = box_corners((target.x, target.y), target.half_length, target.half_width, target.angle)
            side = SIDES.index(blow.side)
            a, b = corners[side], corners[(side + 1) % 4]
            draw_unit(pen, target, self._stage.style)
            pen.lines(corners, palette.good, 2.5 * fine, closed=True)
            pen.dashed(between(a, b, -0.9), between(a, b, 1.9), fade(palette.accent, 0.7), 2 * fine, 14 * fine)
            pen.line(a, b, palette.accent, 7 * fine)
            far = max(corners, key=lambda corner: math.dist(corner, blow.point))
            self._call_out(pen, far, bearing((target.x, target.y), far), "HIT BOX", palette.good, shown)
        if blow.weapon == "boundary":
            return
        end = ahead(blow.origin, blow.angle, blow.length)
        pen.dashed(ahead(blow.point, blow.angle, -110), blow.point, palette.dim_text, 2 * fine, 14 * fine)
        if blow.beam:
            pen.lines(strip(blow.origin, end, self._beam_half_width), WHITE, 2.5 * fine, closed=True)
        else:
            pen.line(blow.origin, end, palette.background, 12 * fine)
            pen.line(blow.origin, end, WHITE, 5 * fine)
            for tip in (blow.origin, end):
                pen.circle(tip, 6 * fine, WHITE, 0)
        back = blow.angle + math.pi
        lean = math.copysign(1, math.remainder(back - outward, math.tau))
        sweep = lean * math.radians(glancing_angle(blow))
        pen.arc(blow.point, 100 * fine, back, sweep * shown, palette.accent, 2.5 * fine)
        name = "BEAM STRIP" if blow.beam else "RAM" if blow.weapon == "ram" else "SHOT'S SEGMENT"
        anchor = ahead(blow.point, back, 130 * fine) if blow.beam else blow.origin
        self._call_out(pen, anchor, back - lean * math.pi / 2.6, name, WHITE, shown)
        label = ahead(blow.point, back + sweep / 2 if abs(sweep) > 0.5 else back - lean * 0.3, 146 * fine)
        pen.text(f"{glancing_angle(blow):.0f}\N{DEGREE SIGN}", label, 26 * fine, palette.accent, "center", alpha=shown)
        pen.glow(blow.point, 46 * fine, fade(palette.danger, 0.7))
        pen.circle(blow.point, 10 * fine, palette.danger, 3 * fine)

    def _call_out(self, pen: Pen, anchor: Point, angle: float, name: str, color: Color, shown: float) -> None:
        fine = self._canvas.scale / pen.scale
        x, y = elbow = ahead(anchor, angle, 90 * fine * shown)
        side = math.copysign(fine, math.cos(angle))
        pen.lines((anchor, elbow, (x + 18 * side, y)), fade(color, 0.7), 1.5 * fine)
        pen.text(name, (x + 28 * side, y), 17 * fine, color, "left" if side > 0 else "right", alpha=shown)

    def _draw_captions(self, shown: float) -> None:
        canvas, palette, blow = self._canvas, self._canvas.palette, self._blow
        bottom = VIEW_HEIGHT - BOTTOM_BAR
        for top, height, edge in ((0, TOP_BAR, TOP_BAR), (bottom, BOTTOM_BAR, bottom)):
            canvas.surface.fill(
                palette.background, (*canvas.pixel((0, top)), canvas.surface.width, height * canvas.scale + 1)
            )
            canvas.line((0, edge), (VIEW_WIDTH, edge), fade(palette.wall, 0.7))
        canvas.circle((52, TOP_BAR / 2), 8, palette.danger, 0)
        canvas.text("KILL-CAM", (74, TOP_BAR / 2), 24, palette.text)
        if self._target:
            name = f"P{self._target.player}" if self._target.player else self._target.title.upper()
            color = palette.team(self._target.team, self._target.player)
            canvas.text(f"{name} DESTROYED", (VIEW_WIDTH / 2, TOP_BAR / 2), 24, color, "center", 700)
        canvas.line((0, bottom), (VIEW_WIDTH * self._seconds / (APPROACH + HOLD + AFTERMATH), bottom), palette.text, 3)
        core = sum(hit.core_damage for hit in self._hits)
        plate = sum(hit.damage for hit in self._hits) - core
        weapon = blow.weapon.replace("_", " ").upper()
        facts = {
            "BANKED HIT BY" if blow.bounces else "HIT BY": weapon,
            "STRUCK EDGE": blow.side.upper(),
            "ANGLE TO EDGE": "-" if blow.weapon == "boundary" else f"{glancing_angle(blow):.0f}\N{DEGREE SIGN}",
            "ARMOR LOST": f"{round(plate, 1):g} PLATE + {round(core, 1):g} CORE",
        }
        for x, (name, value) in zip((230, 570, 890, 1300), facts.items(), strict=True):
            canvas.text(name, (x, bottom + 34), 14, palette.dim_text, "center")
            canvas.text(value, (x, bottom + 74), 26, palette.accent, "center", 400, shown)


def _final_shot(before: Snapshot, blow: Struck) -> list[ShotView]:
    """The shot that struck, moved on to the point of contact. There is none for a ram, or at point-blank range."""
    x, y = blow.point
    return [replace(shot, x=x, y=y) for shot in before.shots if math.dist((shot.x, shot.y), blow.origin) < 1e-6]


def _whole_burn(reel: Sequence[Snapshot], blow: Struck) -> list[Struck]:
    """A beam wears armor down over many ticks, and its last tick alone would say little."""
    if not blow.beam:
        return [blow]
    source = (blow.unit, blow.target, blow.weapon)
    hits = [e for snapshot in reel for e in snapshot.events if isinstance(e, Struck)]
    return [hit for hit in hits if (hit.unit, hit.target, hit.weapon) == source]
