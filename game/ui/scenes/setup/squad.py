"""The set-up of a run, for one player or for two on the same side."""

from game.modes.catalog import MODES, SAVED_MODE
from game.modes.info import ModeInfo
from game.modes.setup import Seat, Setup
from game.play.progress import describe_run, is_locked
from game.ui.navigation import Move, Open
from game.ui.scenes.common.menu import LEFT
from game.ui.scenes.common.question import Question
from game.ui.scenes.common.services import Services
from game.ui.scenes.records.scores import draw_best_scores
from game.ui.scenes.setup.base import LOWER_PANEL, SetupScene
from game.ui.widgets.cards import draw_paragraph
from game.ui.widgets.items import Choice, draw_chevron

NOBODY = {"": "Not playing"}


class SquadSetup(SetupScene):
    def __init__(self, services: Services, mode: ModeInfo) -> None:
        super().__init__(services, mode)
        hulls = self.hulls()
        self._hull = Choice("Hull", hulls, "fighter", hint="What player 1 flies.")
        self._difficulty = Choice("Difficulty", {name: name for name in self.content.difficulties}, "normal")
        self._partner = Choice("Player 2", NOBODY | hulls, "", hint="A friend can join, and be revived.")
        self.show_rows([self._hull, self._difficulty, self._partner, self.scheme_choice()])

    def enter(self) -> None:
        super().enter()
        hulls = {name: f"{title} (locked)" if self._locked(name) else title for name, title in self.hulls().items()}
        self._hull.titles, self._partner.titles = hulls, NOBODY | hulls

    def _locked(self, hull: str) -> bool:
        return is_locked(hull, self.services.store.profile)

    def _locked_choice(self) -> Choice[str] | None:
        return next((choice for choice in (self._hull, self._partner) if self._locked(choice.value)), None)

    def hint(self) -> str:
        if locked := self._locked_choice():
            free = " and ".join(each.title for each in MODES.values() if each.setup_screen and not each.scored)
            return f"Beat the {SAVED_MODE.title}'s first boss to unlock the {locked.value}. It is open in {free}."
        if self.menu.focus is self._difficulty:
            level = self.content.difficulties[self._difficulty.value]
            lives = "One life" if level.lives == 1 else f"{level.lives} lives"
            return f"{lives}, and points count x{level.score:g}."
        return super().hint()

    def launch(self) -> Move | None:
        if locked := self._locked_choice():
            self.audio.cue("denied")
            self.menu.focus = locked
            return None
        if self.mode.saved and (run := self.services.store.run):
            text = f"A {SAVED_MODE.title} is saved. {describe_run(run)} A new run replaces it."
            answers = {"Keep it": None, "Start a new run": self._fly}
            return Open(Question(self.devices, "Replace your run?", text, answers))
        return self._fly()

    def _fly(self) -> Move | None:
        partner = (Seat(self._partner.value, "p2"),) if self._partner.value else ()
        seats, seed = (Seat(self._hull.value, "p1"), *partner), self.services.new_seed()
        return self.begin(Setup(mode=self.mode.name, blue=seats, difficulty=self._difficulty.value, seed=seed))

    def draw_body(self) -> None:
        canvas = self.canvas
        second = self.menu.focus is self._partner and bool(self._partner.value)
        hull = self._partner.value if second else self._hull.value
        self.draw_hull_card(hull, note="LOCKED" if self._locked(hull) else "P2" if second else "P1")
        profile = self.services.store.profile
        draw_best_scores(canvas, self.content, profile, self.mode, "BEST SCORES", LOWER_PANEL, self._difficulty.value)
        for index, tip in enumerate(self.mode.tips):
            y = 445 + index * 60
            draw_chevron(canvas, (LEFT + 32, y), 1, canvas.palette.accent)
            draw_paragraph(canvas, tip, (LEFT + 52, y), 530, 14, canvas.palette.dim_text, 2)
