"""The kill-cam: the last blow again, close and slow, then held still with its geometry drawn in."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from game.collision.shapes import SIDES, Point
from game.content.constants import DT, FIELD_HEIGHT, FIELD_WIDTH
from game.sim.events import Struck
from game.sim.vectors import between
from game.storage.settings import Settings
from game.ui.field.stage import Stage
from game.ui.gfx.canvas import VIEW_HEIGHT, VIEW_WIDTH, Canvas
from game.ui.gfx.color import fade
from game.ui.killcam.diagram import BOTTOM_BAR, TOP_BAR, Inquest, glancing_angle, name_of
from game.view.views import ShotTable, ShotView, Snapshot, UnitView

# Seconds of the replay's three parts, and the ticks that the first and last cover.
APPROACH, HOLD, AFTERMATH = 1.1, 1.7, 0.6
TICKS_BEFORE, TICKS_AFTER = 22, 18
CUT = 0.06  # It opens on a few dark frames: the lettering is baked in one, and the floor in the next.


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
        # The last: where nobody moves, an earlier hit can equal the fatal one in every number.
        struck_at = max((i for i, snapshot in enumerate(reel) if blow in snapshot.events), default=len(reel) - 1)
        before = reel[max(0, struck_at - TICKS_BEFORE) : struck_at] or [reel[struck_at]]
        seen = _last_seen(before, blow.target)
        self._target = pose_at_contact(seen, blow) if seen else None
        self._shooter = _last_seen(reel[: struck_at + 1], blow.unit)
        # The held frame is the blow's own tick, with the target and the shot put back.
        standing = [unit for unit in reel[struck_at].units if unit.id != blow.target] + (
            [self._target] if self._target else []
        )
        contact = replace(reel[struck_at], units=tuple(standing), events=())
        if not blow.beam:
            contact = replace(contact, shots=ShotTable.of((*contact.shots, *_final_shot(before[-1], blow))))
        before.append(contact)
        beams = [beam for beam in (*contact.beams, *before[-2].beams) if beam.unit == blow.unit]
        if blow.beam and not any(beam in contact.beams for beam in beams):  # The blow was the last of its burn.
            before[-1] = replace(contact, beams=(*contact.beams, *beams))
        self._corner, self._zoom = _framing(blow, self._target)
        half_width = beams[0].half_width if blow.beam and beams else 0.0
        self._inquest = Inquest(blow, self._target, self._corner, self._zoom)
        standing_shooter = _last_seen([contact], blow.unit)
        self._inquest.place_labels(half_width, standing_shooter or self._shooter, standing_shooter is not None)
        self._hits = _whole_burn(reel[: struck_at + 1], blow)
        after = reel[struck_at + 1 : struck_at + 1 + TICKS_AFTER] or [reel[struck_at]]
        after[0] = replace(after[0], events=reel[struck_at].events)
        self._reel = before + after
        self._held = len(before) - 1
        self._fed = 0
        self._captioned = False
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
        canvas, held = self._canvas, self._seconds - APPROACH
        camera = canvas.moved(self._corner, self._zoom)
        if self._seconds < CUT:
            canvas.clear()
            if self._captioned:
                self._stage.prepare(camera)
        elif 0 <= held < HOLD:
            self._stage.draw_diagram(camera)
            self._inquest.draw_geometry(canvas, min(1.0, held * 4))
        else:
            self._stage.draw(camera, min(1.0, 1 - (self._fed - self._position())), guides=False)
        if self._shooter and CUT <= self._seconds < APPROACH + HOLD:
            now = _last_seen(self._reel[self._fed : self._fed + 1], self._blow.unit)
            self._inquest.draw_shooter(canvas, now or self._shooter, self._stage.style, now is not None)
        self._draw_captions()
        self._captioned = True

    def _position(self) -> float:
        """Where in the reel the replay is, in ticks. It slows to a stop at the blow."""
        if self._seconds < APPROACH:
            return self._held * (1 - (1 - self._seconds / APPROACH) ** 2)
        return self._held + TICKS_AFTER * min(1.0, max(0.0, self._seconds - APPROACH - HOLD) / AFTERMATH)

    def _draw_captions(self) -> None:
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
            color = palette.team(self._target.team, self._target.player)
            canvas.text(f"{name_of(self._target)} DESTROYED", (VIEW_WIDTH / 2, TOP_BAR / 2), 24, color, "center", 700)
        canvas.line((0, bottom), (VIEW_WIDTH * self._seconds / (APPROACH + HOLD + AFTERMATH), bottom), palette.text, 3)
        hit_by = "BANKED HIT BY" if blow.bounces else "HIT BY"
        facts = (
            (250, hit_by, culprit(blow, self._shooter)),
            (620, "STRUCK EDGE", blow.side.upper()),
            (900, "ANGLE TO EDGE", "-" if blow.weapon == "boundary" else f"{glancing_angle(blow):.0f}\N{DEGREE SIGN}"),
            (1310, "DAMAGE", damage_report(self._hits, self._target)),
        )
        for x, name, value in facts:
            canvas.text(name, (x, bottom + 34), 14, palette.dim_text, "center")
            canvas.text(value, (x, bottom + 74), 26, palette.accent, "center", 460)


def culprit(blow: Struck, shooter: UnitView | None) -> str:
    """Such as "SCOUT'S CANNON". A weapon's name may already say whose it is."""
    words = blow.weapon.upper().split("_")
    if shooter is None:
        return " ".join(words)
    weapon = [word for word in words if word not in ("ENEMY", shooter.title.upper())] or words
    return f"{name_of(shooter)}'S {' '.join(weapon)}"


def damage_report(hits: Sequence[Struck], target: UnitView | None) -> str:
    core = round(sum(hit.core_damage for hit in hits), 1)
    plate = round(sum(hit.damage - hit.core_damage for hit in hits), 1)
    if plate:
        return f"{plate:g} PLATE + {core:g} CORE"
    if hits[-1].weapon == "boundary":
        return f"{core:g} CORE"
    never_had_one = target and not target.full_plates[SIDES.index(hits[-1].side)]
    return f"{core:g} CORE, {'NO PLATE THERE' if never_had_one else 'PLATE ALREADY GONE'}"


def _last_seen(reel: Sequence[Snapshot], unit_id: int) -> UnitView | None:
    return next((unit for snapshot in reversed(reel) for unit in snapshot.units if unit.id == unit_id), None)


def _framing(blow: Struck, target: UnitView | None) -> tuple[Point, float]:
    """Where the field's corner lies in the view, and the zoom."""
    zoom = 3.2 if target is None or target.half_length < 40 else 2.0
    focus = between(blow.point, (target.x, target.y), 0.3) if target else blow.point
    # Show no more of the void beyond the border than it takes to keep the blow clear of the captions.
    reach_x, reach_y = VIEW_WIDTH / 2 / zoom - 110, VIEW_HEIGHT / 2 / zoom - 110
    x, y = min(max(focus[0], reach_x), FIELD_WIDTH - reach_x), min(max(focus[1], reach_y), FIELD_HEIGHT - reach_y)
    return (VIEW_WIDTH / 2 - x * zoom, (VIEW_HEIGHT + TOP_BAR - BOTTOM_BAR) / 2 - y * zoom), zoom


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
    return [hit for hit in hits if (hit.unit, hit.target, hit.weapon) == source] or [blow]
