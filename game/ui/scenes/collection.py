"""The Collection screen, with a page each for the challenges, the cards and the enemies."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import Generic, TypeVar

from pygame import FRect

from game.content.specs import CardSpec, Content, UnitSpec
from game.content.specs.challenges import ChallengeSpec
from game.play.career.unlocks import enemies, is_won, locked_cards, reached, with_mods_seen
from game.storage.profile import Profile
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.gfx.icons import draw_icon
from game.ui.scenes.common.menu import BODY, Page, PagedScene
from game.ui.scenes.common.services import Hardware
from game.ui.widgets.builds.marks import color_of, draw_medal, grade_of
from game.ui.widgets.challenges import draw_bar, draw_padlock, draw_reward, draw_task, reward_title
from game.ui.widgets.items import Item, draw_panel
from game.ui.widgets.portraits import portrait_of
from game.ui.widgets.text import draw_paragraph

T = TypeVar("T")

TILES = FRect(BODY.x, BODY.y, 920, BODY.h)
DETAIL = FRect(TILES.right + 24, BODY.y, BODY.w - TILES.w - 24, BODY.h)
GAP = 8

CHALLENGE_COLUMNS = 3

NAME_WIDTH = 104
NO_FAMILY = "Basic"

ENEMY_COLUMNS = 7
PORTRAIT_SIZE = 200  # The room for the large picture.
CLOSE_UP = 2.6


class CollectionScene(PagedScene):
    heading = "Collection"

    def __init__(self, hardware: Hardware, content: Content, profile: Profile) -> None:
        profile = with_mods_seen(content, profile)
        pages: dict[str, Page] = {
            "Challenges": ChallengesPage(content, profile),
            "Cards": CardsPage(content, profile),
            "Enemies": EnemiesPage(content, profile),
        }
        super().__init__(hardware, pages)


class Tile(Item, Generic[T]):
    """A tile is the menu item for one thing in a gallery."""

    def __init__(self, gallery: "Gallery[T]", thing: T, label: str, rect: FRect) -> None:
        super().__init__(label)
        self.thing = thing
        self.rect = rect
        self._gallery = gallery

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        self.draw_frame(canvas, self.rect)  # Tiles do not slide in, as so many would take too long.
        self._gallery.draw_tile(canvas, self.thing, self.rect)


class Gallery(Page, ABC, Generic[T]):
    """A gallery is a page with a grid of tiles on the left, and the details of the one in focus on the right."""

    def __init__(self, content: Content, profile: Profile) -> None:
        self.content = content
        self.profile = profile
        self.tiles: list[Tile[T]] = []
        self._shown: Tile[T] | None = None

    def lay_out(self, rows: Sequence[Sequence[tuple[str, T]]], area: FRect = TILES) -> None:
        """Fills `area` with tiles. Each row is a list of labels paired with their things."""
        width, height = (area.w + GAP) / max(map(len, rows), default=1), (area.h + GAP) / (len(rows) or 1)
        self.tiles = [
            Tile(self, thing, label, FRect(area.x + x * width, area.y + y * height, width - GAP, height - GAP))
            for y, row in enumerate(rows)
            for x, (label, thing) in enumerate(row)
        ]

    def lay_out_in_columns(self, things: Sequence[tuple[str, T]], columns: int) -> None:
        self.lay_out([things[start : start + columns] for start in range(0, len(things), columns)])

    def items(self) -> Sequence[Item]:
        return self.tiles

    def draw(self, canvas: Canvas, focus: Item, seconds: float) -> None:
        self._shown = next((tile for tile in self.tiles if tile is focus), self._shown)
        draw_panel(canvas, DETAIL, fade(canvas.palette.wall, 0.55))
        for tile in [self._shown] if self._shown else self.tiles[:1]:
            self.draw_detail(canvas, tile.thing, DETAIL.inflate(-56, 0), seconds)

    @abstractmethod
    def draw_tile(self, canvas: Canvas, thing: T, rect: FRect) -> None: ...

    @abstractmethod
    def draw_detail(self, canvas: Canvas, thing: T, rect: FRect, seconds: float) -> None: ...


class ChallengesPage(Gallery[ChallengeSpec]):
    """This page shows how far each challenge has come, what it teaches and what it unlocks."""

    def __init__(self, content: Content, profile: Profile) -> None:
        super().__init__(content, profile)
        challenges = content.challenges.values()
        self.lay_out_in_columns([(each.title, each) for each in challenges], CHALLENGE_COLUMNS)
        self.summary = f"{sum(is_won(each, profile) for each in challenges)} of {len(challenges)} challenges won"

    def draw_tile(self, canvas: Canvas, thing: ChallengeSpec, rect: FRect) -> None:
        palette, won = canvas.palette, is_won(thing, self.profile)
        color, left, width = palette.good if won else palette.gold, rect.x + 60, rect.w - 78
        draw_reward(canvas, self.content, thing, (rect.x + 31, rect.centery), 25)
        canvas.text(thing.title.upper(), (left, rect.centery - 6), 12, palette.text, "left", width - 44)
        canvas.text("WON" if won else "", (left + width, rect.centery - 6), 10, color, "right")
        draw_bar(canvas, (left, rect.centery + 10), width, reached(thing, self.profile) / thing.goal, color, 4)

    def draw_detail(self, canvas: Canvas, thing: ChallengeSpec, rect: FRect, seconds: float) -> None:
        content, palette, middle = self.content, canvas.palette, rect.centerx
        draw_task(canvas, thing, reached(thing, self.profile), FRect(rect.x, rect.y + 28, rect.w, 100))
        draw_paragraph(canvas, thing.lesson, (rect.x, rect.y + 152), rect.w, 13, palette.good, 4)
        canvas.line((rect.x, rect.y + 256), (rect.right, rect.y + 256), fade(palette.wall, 0.35), 1.5)
        word = "UNLOCKED" if is_won(thing, self.profile) else "UNLOCKS"
        canvas.text(word, (middle, rect.y + 280), 11, palette.dim_text, "center")
        draw_reward(canvas, content, thing, (middle, rect.y + 346), 76)
        canvas.text(reward_title(content, thing).upper(), (middle, rect.y + 420), 19, palette.text, "center", rect.w)
        blurb = content.units[thing.hull].blurb if thing.hull else content.cards[thing.card].blurb
        draw_paragraph(canvas, blurb, (middle, rect.y + 458), rect.w, 13, palette.text, 4, centered=True)


class CardsPage(Gallery[CardSpec]):
    """This page shows every card, with a row for each family. A card counts as found once it has been offered."""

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


class EnemiesPage(Gallery[UnitSpec]):
    """This page shows every enemy and boss, and how to beat those that the player has met."""

    def __init__(self, content: Content, profile: Profile) -> None:
        super().__init__(content, profile)
        self._portrait = partial(portrait_of, content)
        self.lay_out_in_columns([(spec.title, spec) for spec in enemies(content, profile)], ENEMY_COLUMNS)
        self.summary = f"{sum(self._met(tile.thing) for tile in self.tiles)} of {len(self.tiles)} enemies met"

    def draw_tile(self, canvas: Canvas, thing: UnitSpec, rect: FRect) -> None:
        palette, stage = canvas.palette, (rect.centerx, rect.centery - 12)
        if self._met(thing):
            self._portrait(thing.name).draw(canvas, stage, min(rect.w, rect.h - 24) - 30, 0.0)
        else:
            canvas.text("?", stage, 26, fade(palette.danger if thing.role.boss else palette.dim_text, 0.6), "center")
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
        self._portrait(thing.name).draw(canvas, stage, PORTRAIT_SIZE, seconds, CLOSE_UP)
        canvas.text(thing.title.upper(), (middle, rect.y + 284), 22, palette.text, "center", rect.w)
        draw_paragraph(canvas, thing.blurb, (middle, rect.y + 358), rect.w, 14, palette.text, 4, centered=True)
        if thing.role.boss:
            for index, hint in enumerate(
                [thing.boss_fight.hint, *(phase.hint for phase in thing.boss_fight.phases)][:3]
            ):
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
    if spec.role.boss:
        return f"Act {spec.boss_fight.act} boss"
    return "Fodder" if spec.fodder else "Plated" if spec.must_fall else "Hazard"
