"""The feed: the one strip under the field, where all words go that are not about a spot on it.

It shows one line at a time. News, such as a hint, an unlock or what a rival says, takes turns there for as long as each
takes to read. With no news it shows the standing line, which is a lesson or a boss's hint, and in a lull the keys.
The latest score is at its right end.
"""

from dataclasses import dataclass

from pygame import FRect

from game.sim.events import Announced, DuelStarted, DuelTurned, FinalBlow, PhaseChanged, RoundStarted
from game.ui.effects.scores import ScoreLine
from game.ui.gfx.canvas import FEED_STRIP
from game.ui.gfx.color import WHITE, Palette, mix
from game.ui.gfx.icons import draw_icon
from game.ui.gfx.paths import chamfered
from game.ui.gfx.pen import Pen
from game.ui.hud.duel import shown_rivals
from game.ui.hud.emblems import quoted
from game.view.views import DuelView, Snapshot

SCORE_WIDTH = 360
TEXT_SIZE, SCORE_SIZE, ICON_SIZE = 17, 14, 22
INDENT, GAP = 18, 16
SHORTEST, LONGEST, LETTERS_A_SECOND = 1.0, 6.0, 22  # News shows for SHORTEST seconds, plus the time to read it.
FLASH_SECONDS = 0.6
MOST_WAITING = 6
KEYS_SECONDS = 3.5
LULL = 5.0  # Seconds with no score, after which the keys come back.


@dataclass
class News:
    heading: str
    words: str = ""
    tint: str = "accent"  # The name of its heading's colour in the palette.
    icon: str = ""
    lasting: bool = False  # It outlives its round.
    age: float = 0.0

    @property
    def is_read(self) -> bool:
        return self.age >= min(SHORTEST + len(self.heading + self.words) / LETTERS_A_SECOND, LONGEST)


class Feed:
    """A feed takes its news from the snapshots that it is fed, and from `tell`."""

    def __init__(self, strip: FRect = FEED_STRIP) -> None:
        self._strip = strip
        self._news: list[News] = []  # The first is showing.
        self._boss_hint = ""
        self._advice = ""  # After a lost life. It waits for the next countdown, when there is time to read it.
        self._lives = 0
        self._keys_for = 0.0  # Seconds for which news waits behind the keys.
        self._said: dict[str, str] = {}  # Each rival's last line, by call sign.
        self._standing = News("")  # It is kept, so that a new lesson flashes as news does.

    def lead_with_keys(self) -> None:
        """Shows the keys before any hint, for a player who has just sat down."""
        self._keys_for = KEYS_SECONDS

    def tell(self, news: News, urgent: bool = False) -> None:
        """Adds news to the queue. Urgent news shows at once, and what it interrupts goes on afterwards."""
        self._news.insert(0 if urgent else len(self._news), news)
        if urgent:
            self._keys_for = 0.0
        if len(self._news) > MOST_WAITING and (stale := [each for each in self._news[1:] if not each.lasting]):
            self._news.remove(stale[0])

    def feed(self, snapshot: Snapshot) -> None:
        boss, lives = snapshot.boss, snapshot.status.lives or 0
        life_lost, self._lives = lives < self._lives, lives
        self._boss_hint = boss.boss.hint if boss and boss.boss else ""
        starting = any(isinstance(event, RoundStarted | DuelStarted) for event in snapshot.events)
        if starting:
            self._news, self._said = [news for news in self._news if news.lasting], {}
        if starting and self._advice:
            self.tell(News("TIP", self._advice), urgent=True)
            self._advice = ""
        for event in snapshot.events:
            match event:
                case RoundStarted() if event.detail and event.detail != self._boss_hint:
                    self.tell(News("", event.detail))
                case Announced():
                    news = News(event.title, event.detail, "danger" if life_lost else "accent")
                    self.tell(news, urgent=not starting)
                case PhaseChanged() if boss:
                    self.tell(News(f"PHASE {event.phase + 1}", event.hint), urgent=True)
                case DuelTurned():
                    self.tell(News("SECOND WIND"), urgent=True)
                case FinalBlow():
                    self._advice = event.advice
        if snapshot.status.duel:
            self._hear(snapshot.status.duel)

    def _hear(self, duel: DuelView) -> None:
        """A rival's new line replaces one of theirs that is still unread, since the fight has moved on."""
        for rival in shown_rivals(duel):
            if rival.line and rival.line != self._said.get(rival.call_sign):
                self._news = [news for news in self._news if news.heading != rival.call_sign]
                self.tell(News(rival.call_sign, quoted(rival.line), rival.tint, rival.emblem))
            self._said[rival.call_sign] = rival.line

    def update(self, seconds: float) -> None:
        self._keys_for -= seconds
        self._standing.age += seconds
        if self._news and self._keys_for <= 0:
            self._news[0].age += seconds
            if self._news[0].is_read:
                del self._news[0]

    def draw(self, pen: Pen, palette: Palette, score: ScoreLine, prompt: str, calm: bool) -> bool:
        """Draws the strip, and returns whether it is free for the keys."""
        line = self._line(prompt)
        if line is None or _draw_line(pen, line, self._strip, palette, calm) <= self._strip.right - SCORE_WIDTH:
            _draw_score(pen, score, self._strip, palette)
        return line is None and score.age > LULL

    def _line(self, prompt: str) -> News | None:
        keys_first = self._keys_for > 0
        if self._news and not keys_first:
            return self._news[0]
        standing = prompt or ("" if keys_first else self._boss_hint)
        if standing != self._standing.words:
            self._standing = News("", standing)
        return self._standing if standing else None


def _draw_line(pen: Pen, line: News, strip: FRect, palette: Palette, calm: bool) -> float:
    """Draws a line on a tinted bar, which is brighter at first to catch the eye. Returns the x at which it ends.

    The bar lies in the middle, or as far to the left of that as it must to leave room for the score.
    """
    color, heading = getattr(palette, line.tint), line.heading.upper()
    heading_at = INDENT + (ICON_SIZE + GAP) * bool(line.icon)
    words_at = heading_at + min(pen.text_width(heading, TEXT_SIZE), strip.w / 3) + GAP * bool(heading and line.words)
    width = min(words_at + pen.text_width(line.words, TEXT_SIZE) + INDENT, strip.w)
    left = max(strip.left, min(strip.centerx - width / 2, strip.right - SCORE_WIDTH - width - 1))
    bar, half = pen.moved((left, strip.centery)), strip.h / 2
    flash = 0.0 if calm else max(0.0, 1 - line.age / FLASH_SECONDS)
    bar.fill(chamfered((0, -half, width, strip.h), 6), mix(palette.background, color, 0.16 + 0.3 * flash))
    if line.icon:
        draw_icon(bar, line.icon, (INDENT + ICON_SIZE / 2, 0), ICON_SIZE, color)
    bar.text(heading, (heading_at, 0), TEXT_SIZE, color, "left", strip.w / 3)
    bar.text(line.words, (words_at, 0), TEXT_SIZE, palette.text, "left", strip.w - INDENT - words_at)
    return left + width


def _draw_score(pen: Pen, score: ScoreLine, strip: FRect, palette: Palette) -> None:
    points = f"+{score.points:,}" if score.points else ""
    width = pen.text_width(points, TEXT_SIZE) + GAP * bool(points)
    color = mix(WHITE, palette.accent, score.age * 6)
    pen.text(points, (strip.right, strip.centery), TEXT_SIZE, color, "right", alpha=score.opacity)
    at, room = (strip.right - width, strip.centery), SCORE_WIDTH - GAP - width
    pen.text(", ".join(score.labels), at, SCORE_SIZE, palette.text, "right", room, score.opacity)
