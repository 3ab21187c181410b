"""The whole run as a line of rounds, with the rivals and the bosses that wait along it."""

import math
from collections.abc import Sequence

from game.collision.shapes import Point
from game.content.specs import Content
from game.content.specs.rivals import STAGES, RivalSpec
from game.modes.rivals.bracket import round_after, spec_of, stage_title
from game.modes.rounds.plans import boss_of
from game.modes.setup import Run
from game.modes.standings import Bracket
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.gfx.icons import draw_icon
from game.ui.gfx.paths import regular_polygon
from game.ui.hud.emblems import draw_emblem, tint_of
from game.ui.scenes.common.menu import LEFT, RIGHT
from game.ui.widgets.portraits import portrait_of

Y = 196
STOP_RADIUS, BOSS_RADIUS = 17, 34
FORK_Y = 252  # Where the line from the next round branches out to the cards.


def _duels_of(content: Content, bracket: Bracket, next_stage: int) -> dict[int, RivalSpec | None]:
    """Returns the players' rival by stage, for the stages that a track can show. Later ones are not known yet."""
    known = {stage: bouts[0].sides[1] for stage, bouts in enumerate(bracket.stages)}
    known |= {next_stage: bracket.next_duel.rivals[0]} if bracket.next_duel else {}
    stages = range(max(next_stage - len(STAGES), 0), next_stage + len(STAGES))
    return {stage: spec_of(content, rival) if (rival := known.get(stage)) else None for stage in stages}


class RunMap:
    """Draws a stop for each round, and shows which are cleared and what they paid."""

    def __init__(self, content: Content, run: Run, bracket: Bracket | None) -> None:
        self._content = content
        self._next = run.cleared + 1
        length = len(content.rounds)
        first = run.cleared // length * length + 1  # Past the last round, the track starts over.
        self._bosses = {number: boss_of(content, run.seed, number) for number in range(first, first + length)}
        self.portraits = {boss: portrait_of(content, boss) for boss in self._bosses.values() if boss}
        step = (RIGHT - LEFT - 100) / max(length - 1, 1)
        self._x = {number: LEFT + 30 + (number - first) * step for number in self._bosses}
        rewards = content.tournament.rewards
        self._earned = {route.plan.number: rewards[route.reward].icon for route in run.route if route.reward}
        self._duels = _duels_of(content, bracket, run.standing.stage) if bracket else {}
        self._stage = run.standing.stage

    def way_to_boss(self) -> str:
        ahead = ((number, boss) for number, boss in self._bosses.items() if boss and number > self._next)
        number, boss = next(ahead, (0, ""))
        rounds = number - self._next
        return f"{self._content.units[boss].title} in {rounds} round{'s' * (rounds > 1)}" if boss else ""

    def draw(self, canvas: Canvas, seconds: float) -> None:
        palette = canvas.palette
        for number in list(self._x)[1:]:
            start = (self._x[number - 1] + self._radius(number - 1) + 6, Y)
            end = (self._x[number] - self._radius(number) - 6, Y)
            if number <= self._next:
                canvas.line(start, end, palette.good, 3)
            else:
                canvas.dashed(start, end, fade(palette.wall, 0.7), 1.5, 10)
        canvas.glow((self._x[self._next], Y), 70, fade(palette.accent, 0.4 + 0.15 * math.sin(seconds * 4)))
        for number in self._x:
            self._draw_stop(canvas, number, seconds)
        for stage, rival in self._duels.items():
            self._draw_duel(canvas, stage, rival)

    def draw_fork(self, canvas: Canvas, tops: Sequence[Point], chosen: Point, seconds: float) -> None:
        """Draws a line from the next round down to each card. Dashes flow along the line to the `chosen` one."""
        x, palette = self._x[self._next], canvas.palette
        start = (x, Y + self._radius(self._next) + 4)
        for top in tops:
            canvas.lines([start, (x, FORK_Y), (top[0], FORK_Y), top], fade(palette.wall, 0.45), 1.5)
        path = [start, (x, FORK_Y), (chosen[0], FORK_Y), chosen]
        canvas.lines(path, fade(palette.accent, 0.5), 3)
        if abs(chosen[0] - x) > 1:
            canvas.dashed(path[1], path[2], palette.accent, 3, 22, seconds * 60)

    def _radius(self, number: int) -> float:
        return BOSS_RADIUS if self._bosses[number] else STOP_RADIUS

    def _draw_duel(self, canvas: Canvas, stage: int, rival: RivalSpec | None) -> None:
        """Draws a ball on the line before a boss, with the rival's emblem if it is known who that will be."""
        if (boss := round_after(self._content, stage) or 0) not in self._x or boss - 1 not in self._x:
            return
        palette, won = canvas.palette, stage < self._stage
        x = (self._x[boss - 1] + self._radius(boss - 1) + self._x[boss] - BOSS_RADIUS) / 2
        color = palette.good if won else tint_of(rival.tint, palette) if rival else palette.dim_text
        canvas.circle((x, Y), 23, palette.background, 0)
        if rival:
            draw_emblem(canvas, rival.emblem, (x, Y), 18, color, out=won)
        else:
            canvas.circle((x, Y), 18, color, 1.5)
            canvas.text("VS", (x, Y), 11, color, "center")
        name = rival.title if rival else stage_title(stage)
        canvas.text(name.upper(), (x + 20, Y - 30), 10, color, "right", 150)

    def _draw_stop(self, canvas: Canvas, number: int, seconds: float) -> None:
        palette, center, boss = canvas.palette, (self._x[number], Y), self._bosses[number]
        cleared = number < self._next
        ahead = palette.danger if boss else palette.wall
        color = palette.good if cleared else palette.accent if number == self._next else ahead
        outline = regular_polygon(center, self._radius(number), 6)
        canvas.polygon(outline, palette.background)
        canvas.lines(outline, color, 3 if number == self._next else 1.5, closed=True)
        if boss:
            canvas.text(self._content.units[boss].title.upper(), (center[0], Y - 47), 12, color, "center", 200)
            if not cleared:
                self.portraits[boss].draw(canvas, center, 44, seconds)
                return
        if cleared and number in self._earned:
            draw_icon(canvas, self._earned[number], center, self._radius(number), color)
        else:
            canvas.text(str(number), center, 12, color if cleared else palette.text, "center")
