"""A good shot played again as a celebration, and the reel that strings several together."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from game.sim.events import CoverBroke, Destroyed, PlateBroke, Struck
from game.storage.reel import Highlight
from game.storage.settings import Settings
from game.ui.audio.player import Cue
from game.ui.gfx.canvas import VIEW_HEIGHT, VIEW_WIDTH, Canvas
from game.ui.gfx.color import Color, fade
from game.ui.gfx.paths import box_corners, place
from game.ui.gfx.sprites import drop_sprites
from game.ui.hud.emblems import eased
from game.ui.killcam.captions import draw_bars, name_of
from game.ui.killcam.footage import BOTTOM, TOP, footage_around, frame_points
from game.ui.killcam.projector import Projector
from game.ui.moments.billiards import BilliardDiagram, feats_of
from game.ui.moments.highlights import FOLLOW_THROUGH, Take
from game.ui.moments.show import fade_at_ends, share
from game.ui.steps import Steps
from game.view.ratings import RatedShot
from game.view.views import ShotTable, Snapshot

# The seconds at which the shot is fired, at which it hits, at which the picture moves again, and at which it ends.
FIRED, HIT, RELEASED, DURATION = 0.4, 1.55, 1.8, 3.2
MARGIN = 60  # Field units around the path and the target.
STARS = 5
STAR = [
    (math.sin(i * math.pi / 5) * (0.45 if i % 2 else 1), -math.cos(i * math.pi / 5) * (0.45 if i % 2 else 1))
    for i in range(10)
]
HOUSE_LIGHTS = 0.25  # How much the floor is dimmed.


class BestShot:
    """Follows a shot along its path in slow motion, stops for a beat as it hits, and names it over the explosion."""

    duration = DURATION

    def __init__(self, canvas: Canvas, settings: Settings, take: Take, heading: str) -> None:
        shot = take.shot
        frames = [_uncluttered(frame, shot) for frame in take.frames]
        self._canvas, self._shot, self._heading = canvas, shot, heading
        self._footage = footage = footage_around(frames, take.hit_index, shot.hit, len(frames), FOLLOW_THROUGH)
        target = footage.target
        corners = (
            box_corners((target.x, target.y), target.half_length, target.half_width, target.angle) if target else ()
        )
        framing = frame_points([*corners, *(waypoint.point for waypoint in shot.path)], MARGIN)
        self._projector = Projector(canvas, settings, footage.snapshots, framing)
        self.preparation = self._projector.preparation
        self._diagram = BilliardDiagram(shot, framing)
        # A beam swings as it burns, so its line is drawn only as it reaches the place of the hit.
        self._line_begins = HIT - 0.3 if shot.hit.beam else FIRED
        flight = max(shot.path[-1].tick - shot.path[0].tick, 4)
        self._fired_index = max(footage.contact_index - flight, 0)
        self._seconds = 0.0
        self.cues: list[tuple[float, Cue]] = [(0.0, "replay"), (RELEASED, "pocket")]
        for flown in self._diagram.shares[1:]:
            self.cues.append((self._line_begins + (HIT - self._line_begins) * flown, "cushion"))

    def update(self, seconds: float) -> None:
        if self._seconds < RELEASED <= self._seconds + seconds:
            decor, point, gold = self._projector.stage.decor, self._shot.hit.point, self._canvas.palette.gold
            decor.sparks.burst(point, 70, 620, 0.7, gold)
            decor.ring(point, 20, 240, 0.5, gold)
        self._seconds = now = self._seconds + seconds
        fired, contact = self._fired_index, self._footage.contact_index
        position = fired * share(now, 0, FIRED) + (contact - fired) * share(now, FIRED, HIT)
        self._projector.play_to(position + FOLLOW_THROUGH * share(now, RELEASED, DURATION))

    def draw(self) -> None:
        canvas, now = self._canvas, self._seconds
        palette, shooter = self._projector.stage.style.palette, self._footage.shooter
        color = palette.team(shooter.team, shooter.player) if shooter else palette.blue
        self._projector.draw(lambda: canvas.dim(HOUSE_LIGHTS))
        self._diagram.draw(canvas, palette, color, share(now, self._line_begins, HIT), now - HIT)
        draw_bars(canvas)
        canvas.polygon(place(STAR, (52, TOP / 2), 0, 15), palette.gold)
        canvas.text(self._heading, (82, TOP / 2), 24, palette.text, "left", 640)
        self._draw_verdict(color)

    def _draw_verdict(self, color: Color) -> None:
        canvas, palette, since = self._canvas, self._canvas.palette, self._seconds - HIT
        middle, (title, *others) = (BOTTOM + VIEW_HEIGHT) / 2, feats_of(self._shot)
        status, target, shooter = self._footage.contact.status, self._footage.target, self._footage.shooter
        canvas.text(status.title, (60, middle - 18), 14, palette.dim_text, "left", 340)
        if target and shooter:
            who, deed = name_of(shooter), "DESTROYS" if self._shot.path[-1].kind == "kill" else "HITS"
            whom = "ITSELF" if target.id == shooter.id else name_of(target)
            canvas.text(f"{who} {deed} {whom}", (60, middle + 14), 17, color, "left", 360)
        arrived = eased(since, 0.25)
        y = middle - (14 if others else 0) + 24 * (1 - arrived)
        canvas.text(title, (VIEW_WIDTH / 2, y), 50, palette.gold, "center", 700, arrived)
        canvas.text("  +  ".join(others), (VIEW_WIDTH / 2, middle + 42), 17, palette.text, "center", 700, arrived)
        earned = math.ceil(self._shot.rating * STARS)
        for star in range(STARS):
            center, lit = (1290 + 56 * star, middle), eased(since - 0.25 - 0.1 * star, 0.2) if star < earned else 0.0
            canvas.lines(place(STAR, center, 0, 22), fade(palette.gold, 0.35), 1.5, closed=True)
            if lit:
                canvas.glow(center, 44, fade(palette.gold, 0.3 * lit))
                canvas.polygon(place(STAR, center, 0, 22 * (1.6 - 0.6 * lit)), palette.gold)


def _uncluttered(frame: Snapshot, shot: RatedShot) -> Snapshot:
    """Leaves out the rest of the volley and what cards add, which in a late round would bury the one shot."""
    hit = shot.hit
    events = tuple(
        event
        for event in frame.events
        if isinstance(event, Destroyed | PlateBroke | CoverBroke)
        or (isinstance(event, Struck) and (event.unit, event.shot, event.beam) == (hit.unit, hit.shot, hit.beam))
    )
    shots = frame.shots.columns
    threats = ShotTable(shots[shots["red"] == (hit.team == "red")].tobytes())
    warnings = tuple(replace(each, wedges=()) for each in frame.warnings if each.kind != "armed")
    beams = tuple(beam for beam in frame.beams if hit.beam or beam.unit != hit.unit)
    return replace(frame, shots=threats, events=events, warnings=warnings, beams=beams, devices=(), burns=(), lures=())


class Reel:
    """Plays a run's best shots one after another, and counts down to the best. Only one is unpacked at a time."""

    def __init__(self, canvas: Canvas, settings: Settings, highlights: Sequence[Highlight]) -> None:
        self.duration = DURATION * len(highlights)
        self.cues: list[tuple[float, Cue]] = []  # It grows as each shot begins.
        self._canvas, self._settings, self._highlights = canvas, settings, highlights
        self._seconds = 0.0
        self._index = 0
        self._playing = self._begin()

    @property
    def preparation(self) -> Steps:
        return self._playing.preparation

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        if (index := min(int(self._seconds / DURATION), len(self._highlights) - 1)) > self._index:
            self._index = index
            drop_sprites()  # Each shot has a zoom of its own.
            self._playing, seconds = self._begin(), self._seconds - index * DURATION
        self._playing.update(seconds)

    def draw(self) -> None:
        self._playing.draw()
        if DURATION / 2 < self._seconds < self.duration - DURATION / 2:  # A clip should begin and end on a picture.
            fade_at_ends(self._canvas, self._seconds - self._index * DURATION, DURATION)

    def _begin(self) -> BestShot:
        highlight, rank = self._highlights[self._index], len(self._highlights) - self._index
        heading = f"BEST SHOTS: NUMBER {rank}" if rank > 1 else "SHOT OF THE RUN"
        take = Take(highlight.shot, highlight.frames(), highlight.hit_index)
        shot = BestShot(self._canvas, self._settings, take, heading)
        self.cues += [(self._index * DURATION + second, cue) for second, cue in shot.cues]
        return shot
