"""Every challenge: how far it has come, what it teaches and what it unlocks."""

from pygame import FRect

from game.content.specs import Content
from game.content.specs.challenges import ChallengeSpec
from game.play.career.unlocks import is_won, reached
from game.storage.profile import Profile
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.scenes.collection.gallery import Gallery
from game.ui.widgets.cards import draw_paragraph
from game.ui.widgets.challenges import draw_bar, draw_reward, draw_task, reward_title

COLUMNS = 3


class ChallengesPage(Gallery[ChallengeSpec]):
    def __init__(self, content: Content, profile: Profile) -> None:
        super().__init__(content, profile)
        challenges = content.challenges.values()
        self.lay_out_in_columns([(each.title, each) for each in challenges], COLUMNS)
        self.summary = f"{sum(is_won(each, profile) for each in challenges)} of {len(challenges)} challenges won"

    def draw_tile(self, canvas: Canvas, thing: ChallengeSpec, rect: FRect) -> None:
        palette, won = canvas.palette, is_won(thing, self.profile)
        color, left, width = palette.good if won else palette.gold, rect.x + 60, rect.w - 78
        draw_reward(canvas, self.content, thing, (rect.x + 31, rect.centery), 30)
        canvas.text(thing.title.upper(), (left, rect.centery - 9), 12, palette.text, "left", width - 44)
        canvas.text("WON" if won else "", (left + width, rect.centery - 9), 10, color, "right")
        draw_bar(canvas, (left, rect.centery + 13), width, reached(thing, self.profile) / thing.goal, color, 4)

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
