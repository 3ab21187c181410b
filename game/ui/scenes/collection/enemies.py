"""Every enemy and boss, and how to beat those that the player has met."""

from functools import cache, partial

from pygame import FRect

from game.content.specs import Content, UnitSpec
from game.play.career.unlocks import enemies
from game.storage.profile import Profile
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.scenes.collection.gallery import Gallery
from game.ui.widgets.cards import draw_paragraph
from game.ui.widgets.portraits import Portrait

COLUMNS = 7
STAGE = 200  # The room for the large picture.
CLOSE_UP = 2.6


class EnemiesPage(Gallery[UnitSpec]):
    def __init__(self, content: Content, profile: Profile) -> None:
        super().__init__(content, profile)
        self._portrait = cache(partial(Portrait, content))  # Posing a boss takes a moment, so each waits until shown.
        self.lay_out_in_columns([(spec.title, spec) for spec in enemies(content)], COLUMNS)
        self.summary = f"{sum(self._met(tile.thing) for tile in self.tiles)} of {len(self.tiles)} enemies met"

    def draw_tile(self, canvas: Canvas, thing: UnitSpec, rect: FRect) -> None:
        palette, stage = canvas.palette, (rect.centerx, rect.centery - 12)
        if self._met(thing):
            self._portrait(thing.name).draw(canvas, stage, min(rect.w, rect.h - 24) - 30, 0.0)
        else:
            canvas.text("?", stage, 26, fade(palette.danger if thing.boss else palette.dim_text, 0.6), "center")
        name, ink = (thing.title, palette.text) if self._met(thing) else (_kind(thing), palette.dim_text)
        canvas.text(name.upper(), (rect.centerx, rect.bottom - 16), 10, ink, "center", rect.w - 8)

    def draw_detail(self, canvas: Canvas, thing: UnitSpec, rect: FRect, seconds: float) -> None:
        palette, middle = canvas.palette, rect.centerx
        stage = (middle, rect.y + 140)
        canvas.text(_kind(thing).upper(), (middle, rect.y + 318), 12, palette.danger, "center", rect.w)
        if not self._met(thing):
            canvas.text("?", stage, 60, palette.dim_text, "center")
            canvas.text("NOT MET YET", (middle, rect.y + 284), 22, palette.dim_text, "center", rect.w)
            return
        self._portrait(thing.name).draw(canvas, stage, STAGE, seconds, CLOSE_UP)
        canvas.text(thing.title.upper(), (middle, rect.y + 284), 22, palette.text, "center", rect.w)
        draw_paragraph(canvas, thing.blurb, (middle, rect.y + 358), rect.w, 14, palette.text, 4, centered=True)
        if thing.boss:
            for index, hint in enumerate([thing.hint, *(phase.hint for phase in thing.phases)][:3]):
                at = (rect.x, rect.y + 448 + 42 * index)
                draw_paragraph(canvas, f"{index + 1}. {hint}", at, rect.w, 11, palette.good, 2)
        elif thing.must_fall and not thing.fodder:
            self._draw_plates(canvas, thing, rect)

    def _draw_plates(self, canvas: Canvas, spec: UnitSpec, rect: FRect) -> None:
        palette, plates = canvas.palette, spec.plates
        sides = {"FRONT": plates.front, "LEFT": plates.left, "RIGHT": plates.right, "REAR": plates.rear}
        for index, (side, armor) in enumerate(sides.items()):
            x = rect.x + (index + 0.5) * rect.w / len(sides)
            ink = palette.good if armor == min(sides.values()) else palette.text
            canvas.text(side, (x, rect.bottom - 70), 11, palette.dim_text, "center")
            canvas.text(f"{armor:g}", (x, rect.bottom - 40), 20, ink, "center")

    def _met(self, spec: UnitSpec) -> bool:
        return spec.name in self.profile.seen_units


def _kind(spec: UnitSpec) -> str:
    if spec.boss:
        return f"Act {spec.act} boss"
    return "Fodder" if spec.fodder else "Plated" if spec.must_fall else "Hazard"
