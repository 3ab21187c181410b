"""A rival as the menus show it: its report for scouting, and the player's score against it."""

from pygame import FRect

from game.collision.shapes import SIDES, Point
from game.content.specs import Content
from game.content.specs.rivals import CHAMPION
from game.modes.rivals.bracket import defending, spec_of, usable
from game.modes.rivals.duel import plates_of, rival_traits
from game.modes.standings import Contender, Past
from game.play.career.unlocks import with_mods_seen
from game.storage.profile import Profile
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade, mix
from game.ui.hud.emblems import draw_emblem, eased, quoted, tint_of
from game.ui.widgets.builds.fitted import FittedHull
from game.ui.widgets.items import draw_panel
from game.ui.widgets.text import draw_paragraph

HEADER, FOOTER = 104, 50
OUTWARD = ((0, -1), (1, 0), (0, 1), (-1, 0))  # From a hull that points up, in the order of SIDES.
THICKEST_PLATE = 16


def score_against(profile: Profile, rival: str) -> str:
    won, lost = profile.duels_won.get(rival, 0), profile.duels_lost.get(rival, 0)
    if won == lost:
        return f"Level at {won}-{lost}" if won else "Never fought"
    return f"You lead {won}-{lost}" if won > lost else f"You trail {won}-{lost}"


def rivals_met(content: Content, profile: Profile) -> dict[str, Contender]:
    """Returns those who can be fought on their own, as they are before any draft. The last champion comes last."""
    profile = with_mods_seen(content, profile)
    met = {
        name: Contender(rival=name, hull=rival.hull, cards=())
        for name, rival in content.rivals.items()
        if name in profile.rivals_met
    }
    holders = usable(content, Past(holders=profile.champions[0].seats)).holders if profile.champions else ()
    if holders and CHAMPION in profile.rivals_met:
        met[CHAMPION] = defending(holders[0])
    return met


class RivalReport:
    """A panel with all that can be known of a rival but its cards: who it is, its plates, and its habit."""

    def __init__(
        self, content: Content, profile: Profile, contender: Contender, stage: int, difficulty: str, tier: int = 0
    ) -> None:
        self.spec = spec = spec_of(content, contender)
        self.plates = plates_of(content, contender, stage, rival_traits(content, difficulty, tier))
        self._contender = contender
        self._score = score_against(profile, contender.rival)
        self._hull = FittedHull(content, contender.hull, contender.cards, 0, rival=spec)
        family = content.families.get(spec.family)
        likes = f", likes {family.title} cards" if family and not contender.holder else ""
        self._kind = f"{content.units[contender.hull].title}{likes}"

    def draw(self, canvas: Canvas, rect: FRect, seconds: float) -> None:
        palette, spec = canvas.palette, self.spec
        color, left, right = tint_of(spec.tint, palette), rect.x + 28, rect.right - 28
        draw_panel(canvas, rect, fade(color, 0.8))
        draw_emblem(canvas, spec.emblem, (left + 34, rect.y + 54), 34, color)
        canvas.text(spec.title.upper(), (left + 88, rect.y + 42), 30, color, "left", rect.w - 320)
        canvas.text(self._kind, (left + 88, rect.y + 79), 13, palette.dim_text, "left", rect.w - 150)
        canvas.text(self._score, (right, rect.y + 42), 14, palette.text, "right", 160)
        body = FRect(left, rect.y + HEADER, right - left, rect.h - HEADER - FOOTER)
        for y in (body.top, body.bottom):
            canvas.line((left, y), (right, y), fade(color, 0.3), 1.2)
        picture = FRect(body.x, body.y, body.w * 0.5, body.h)
        self._draw_plates(canvas, picture.center, min(picture.w / 2 - 76, picture.h / 2 - 46), seconds)
        self._draw_notes(canvas, FRect(picture.right + 20, body.y, body.w - picture.w - 20, body.h))
        line = self._contender.line(spec.lines.back if self._contender.grudge else spec.lines.entrance, -1)
        canvas.text(quoted(line), (rect.centerx, body.bottom + FOOTER / 2), 15, color, "center", body.w)

    def notes(self) -> dict[str, str]:
        """Returns what a scout would report, by heading."""
        contender, notes = self._contender, {"HABIT": self.spec.scouting}
        if contender.grudge:
            moved = f", and has moved armor to its {contender.braced}" if contender.braced else ""
            notes["GRUDGE"] = f"It knocked you out{moved}."
        elif contender.holder:
            notes["TITLE HOLDER"] = "It flies the hull and the build of your last win."
        return notes

    def _draw_notes(self, canvas: Canvas, rect: FRect) -> None:
        palette, notes = canvas.palette, self.notes()
        size = 17 if rect.h > 300 else 12
        heights = [26 + len(canvas.wrap(note, size, rect.w)) * size * 1.85 for note in notes.values()]
        y = max(rect.y + 18, rect.centery - sum(heights) / 2 + 8)
        for (heading, note), height, most in zip(notes.items(), heights, (7, 3), strict=False):
            canvas.text(heading, (rect.x, y), 12, palette.accent if heading == "HABIT" else palette.danger)
            draw_paragraph(canvas, note, (rect.x, y + 10 + size), rect.w, size, palette.text, most)
            y += height + size - 8

    def _draw_plates(self, canvas: Canvas, center: Point, reach: float, seconds: float) -> None:
        """Draws the hull inside four bars that are as thick as its plates.

        The thinnest has the colour of a good hit.
        """
        palette, grown = canvas.palette, eased(seconds, 0.6)
        zoom = 0.95 if self._contender.cards else 1.35  # A hull with cards needs room for its escorts.
        self._hull.draw(canvas, center, reach * zoom, seconds)
        for side, armor, (dx, dy) in zip(SIDES, self.plates, OUTWARD, strict=True):
            color = mix(palette.red, palette.text, 0.6)
            if side == self._contender.braced:
                color = palette.danger
            elif armor == min(self.plates) < max(self.plates):
                color = palette.good
            thickness, half = 2 + THICKEST_PLATE * armor / (max(self.plates) or 1), reach * 0.75 * grown + 1
            x, y = center[0] + dx * (reach + thickness / 2), center[1] + dy * (reach + thickness / 2)
            canvas.line((x - dy * half, y - dx * half), (x + dy * half, y + dx * half), color, thickness)
            if dx:
                x = center[0] + dx * (reach + 50)
                canvas.text(side.upper(), (x, y - 11), 11, color, "center")
                canvas.text(f"{armor:,.0f}", (x, y + 11), 14, color, "center", 52)
            else:
                canvas.text(f"{side.upper()} {armor:,.0f}", (x, center[1] + dy * (reach + 31)), 12, color, "center")
