"""Every card, a family to a row. One is found once it has been offered."""

from pygame import FRect

from game.content.specs import CardSpec, Content
from game.play.career.unlocks import locked_cards, reached
from game.storage.profile import Profile
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.scenes.collection.gallery import TILES, Gallery
from game.ui.widgets.builds.marks import color_of, draw_medal, grade_of
from game.ui.widgets.cards import draw_paragraph
from game.ui.widgets.challenges import draw_padlock, draw_task
from game.ui.widgets.emblems import draw_icon
from game.ui.widgets.items import Item

NAME_WIDTH = 104
NO_FAMILY = "Basic"


class CardsPage(Gallery[CardSpec]):
    def __init__(self, content: Content, profile: Profile) -> None:
        super().__init__(content, profile)
        self._locked = locked_cards(content, profile)
        self._found = {*profile.seen_cards, *profile.unlocked_cards} & content.cards.keys() - self._locked.keys()
        cards = content.cards.values()
        rows = [[(card.title, card) for card in cards if card.family == name] for name in (*content.families, "")]
        self.lay_out([row for row in rows if row], FRect(TILES.x + NAME_WIDTH, TILES.y, TILES.w - NAME_WIDTH, TILES.h))
        self.summary = f"{len(self._found)} of {len(cards)} cards found, {len(self._locked)} still locked"

    def draw(self, canvas: Canvas, focus: Item, seconds: float) -> None:
        super().draw(canvas, focus, seconds)
        for tile in {tile.thing.family: tile for tile in self.tiles}.values():
            title, color = self._family_of(tile.thing).upper(), color_of(tile.thing, canvas.palette)
            canvas.text(title, (TILES.x, tile.rect.centery), 14, color, "left", NAME_WIDTH - 14)

    def draw_tile(self, canvas: Canvas, thing: CardSpec, rect: FRect) -> None:
        size, color = min(rect.w, rect.h) * 0.58, color_of(thing, canvas.palette)
        if thing.name in self._found:
            draw_icon(canvas, thing.icon, rect.center, size, color)
        elif thing.name in self._locked:
            draw_padlock(canvas, rect.center, size * 0.6, fade(canvas.palette.gold, 0.55))
        else:
            canvas.text("?", rect.center, 18, fade(color, 0.45), "center")
        if thing.capstone:
            canvas.line((rect.x + 14, rect.bottom - 7), (rect.right - 14, rect.bottom - 7), canvas.palette.gold, 2)

    def draw_detail(self, canvas: Canvas, thing: CardSpec, rect: FRect, seconds: float) -> None:
        palette, color, middle = canvas.palette, color_of(thing, canvas.palette), rect.centerx
        challenge = self._locked.get(thing.name)
        kind = f"{self._family_of(thing)} {grade_of(thing)}"
        canvas.text(kind.upper(), (middle, rect.y + 206), 12, color, "center", rect.w)
        canvas.glow((middle, rect.y + 86), 90, fade(color, 0.25))
        if challenge is None and thing.name not in self._found:
            canvas.text("?", (middle, rect.y + 86), 60, color, "center")
            canvas.text("NOT FOUND YET", (middle, rect.y + 172), 22, palette.dim_text, "center", rect.w)
            text = "It can be offered in any run."
        else:
            draw_medal(canvas, thing, (middle, rect.y + 86), 58)
            canvas.text(thing.title.upper(), (middle, rect.y + 172), 22, palette.text, "center", rect.w)
            text = thing.blurb
        draw_paragraph(canvas, text, (middle, rect.y + 250), rect.w, 14, palette.text, 4, centered=True)
        needs = " and ".join(self.content.cards[name].title for name in thing.needs)
        if needs or thing.name in self._found or challenge:
            note, ink = (f"Offered once you hold {needs}.", palette.gold) if needs else (thing.drawback, palette.danger)
            draw_paragraph(canvas, note, (middle, rect.y + 366), rect.w, 12, ink, 2, centered=True)
        if challenge:
            canvas.line((rect.x, rect.y + 418), (rect.right, rect.y + 418), fade(palette.wall, 0.35), 1.5)
            canvas.text("LOCKED UNTIL YOU WIN", (rect.x, rect.y + 440), 11, palette.dim_text)
            draw_task(canvas, challenge, reached(challenge, self.profile), FRect(rect.x, rect.y + 460, rect.w, 100))

    def _family_of(self, card: CardSpec) -> str:
        return self.content.families[card.family].title if card.family else NO_FAMILY
