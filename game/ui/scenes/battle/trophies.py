"""The word that a challenge is won. It keeps to a corner, since the fight goes on."""

from collections.abc import Sequence

from game.content.specs import Content
from game.content.specs.challenges import ChallengeSpec
from game.ui.gfx.canvas import VIEW_WIDTH
from game.ui.scenes.common.services import Devices
from game.ui.widgets.challenges import draw_reward, reward_title

SECONDS, FADE = 4.5, 0.3
Y = 790


class Trophies:
    def __init__(self, devices: Devices, content: Content, won: Sequence[ChallengeSpec]) -> None:
        """`won` grows as the match goes on."""
        self._devices = devices
        self._content = content
        self._won = won
        self._told = 0
        self._age = 0.0

    @property
    def showing(self) -> ChallengeSpec | None:
        return self._won[self._told] if self._told < len(self._won) else None

    def update(self, seconds: float) -> None:
        if self.showing and seconds:
            if not self._age:
                self._devices.audio.cue("unlock")
            self._age += seconds
            if self._age > SECONDS:
                self._told, self._age = self._told + 1, 0.0

    def draw(self) -> None:
        if (challenge := self.showing) is None:
            return
        canvas, shown = self._devices.canvas, min(1.0, self._age / FADE, (SECONDS - self._age) / FADE)
        lines = (
            f"CHALLENGE WON: {challenge.title.upper()}",
            f"{reward_title(self._content, challenge)} is unlocked for new runs",
        )
        width = max(canvas.text_width(line, 14) for line in lines)
        x = VIEW_WIDTH - 70 - width / 2
        # Outlined words and no panel, so that no threat can hide behind it.
        canvas.caption(lines[0], (x, Y), 14, canvas.palette.gold, shown)
        canvas.caption(lines[1], (x, Y + 27), 14, canvas.palette.text, shown)
        if shown > 0.5:
            draw_reward(canvas, self._content, challenge, (x - width / 2 - 38, Y + 13), 40)
