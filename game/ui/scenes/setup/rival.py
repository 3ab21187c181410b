"""The set-up of a duel on its own, against any rival that the player has met."""

from pygame import FRect

from game.content.specs.rivals import STAGES
from game.modes.info import ModeInfo
from game.modes.rivals.bracket import spec_of
from game.modes.setup import Seat, Setup
from game.play.career.unlocks import locked_hulls
from game.ui.gfx.color import fade
from game.ui.navigation import Move
from game.ui.scenes.common.menu import TOP
from game.ui.scenes.common.services import Services
from game.ui.scenes.setup.base import SetupScene
from game.ui.scenes.setup.squad import NOBODY
from game.ui.widgets.items import Choice, draw_panel
from game.ui.widgets.rivals import RivalReport, rivals_met
from game.ui.widgets.text import draw_paragraph

REPORT = FRect(760, TOP, 720, 610)
NONE_MET = "You have met no rival yet. The first waits in the quarter-final of a Tournament."


class RivalSetup(SetupScene):
    """This screen picks the rival and the stage, beside the report on that rival."""

    def __init__(self, services: Services, mode: ModeInfo, rival: str = "") -> None:
        super().__init__(services, mode)
        content, profile = self.content, services.store.profile
        self._met = rivals_met(content, profile)
        self._report: RivalReport | None = None
        names = {name: spec_of(content, each).title for name, each in self._met.items()}
        self._rival = Choice("Rival", names or {"": "None met"}, rival, self._scout, "Any that you have met in a run.")
        stage_hint = "Both sides are dealt a build for this stage. The pause menu shows yours and the rival's."
        self._stage = Choice("Stage", dict(enumerate(STAGES)), 0, self._scout, stage_hint)
        locked = locked_hulls(content, profile)
        hulls = {name: title for name, title in self.hulls().items() if name not in locked}
        self._hull = Choice("Hull", hulls, "fighter", hint="What player 1 flies.")
        self._difficulty = Choice("Difficulty", {name: name for name in content.difficulties}, "normal", self._scout)
        self._partner = Choice("Player 2", NOBODY | hulls, "", hint="If a friend joins, so does a second rival.")
        self.show_rows([self._rival, self._stage, self._hull, self._difficulty, self._partner])

    def enter(self) -> None:
        """Makes the report again, since the duel that was just flown has changed the score."""
        super().enter()
        self._scout()

    def _scout(self, _choice: object = None) -> None:
        if rival := self._met.get(self._rival.value):
            profile = self.services.store.profile
            self._report = RivalReport(self.content, profile, rival, self._stage.value, self._difficulty.value)

    def launch(self) -> Move | None:
        if not self._met:
            self.audio.cue("denied")
            return None
        partner = (Seat(self._partner.value, "p2"),) if self._partner.value else ()
        setup = Setup(
            mode=self.mode.name,
            blue=(Seat(self._hull.value, "p1"), *partner),
            difficulty=self._difficulty.value,
            seed=self.services.new_seed(),
            rivals=(self._rival.value,),
            stage=self._stage.value,
        )
        return self.begin(setup)

    def draw_body(self) -> None:
        canvas = self.canvas
        if self._report:
            self._report.draw(canvas, REPORT, self.age)
        else:
            draw_panel(canvas, REPORT, fade(canvas.palette.wall, 0.55))
            draw_paragraph(canvas, NONE_MET, REPORT.center, 520, 17, canvas.palette.text, 3, centered=True)
