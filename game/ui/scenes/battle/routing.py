"""Which screen breaks in on a battle, and when."""

from collections.abc import Callable, Sequence
from functools import partial

from game.pilots.controller import Answer, Pick
from game.play.loop import Loop
from game.play.progress import describe_run
from game.sim.events import Struck
from game.ui.killcam.playback import KillCam
from game.ui.navigation import Close, Move, Open, Replace, Scene
from game.ui.scenes.breaks.halted import HaltedBattle
from game.ui.scenes.breaks.killcam import KillCamScene
from game.ui.scenes.breaks.pause import PauseScene
from game.ui.scenes.breaks.results import ResultsScene
from game.ui.scenes.common.menu import AFTER_FIGHT, Question
from game.ui.scenes.common.services import Devices, Services
from game.ui.scenes.pick.scene import CardScene
from game.ui.scenes.replays.offer import ReplayOffer
from game.ui.scenes.route.scene import RouteScene
from game.view.views import Snapshot

# The screen for each kind of pick. It calls its last argument with the chosen option, and returns that move.
PICK_SCREENS: dict[str, Callable[[Devices, HaltedBattle, Pick, Callable[[str], Move]], Scene]] = {
    "upgrade": CardScene,
    "route": RouteScene,
}


class Router:
    def __init__(self, services: Services, loop: Loop, battle: HaltedBattle) -> None:
        self._devices = services.devices
        self._preferences = services.preferences
        self._loop = loop
        self._replay = ReplayOffer(services, loop.recorder)
        self._battle = battle
        self._asked_to_save = False

    def pause(self) -> Move:
        return Open(PauseScene(self._devices, self._preferences, self._battle))

    def kill_cam(self, snapshots: Sequence[Snapshot], blow: Struck) -> Move:
        cam = KillCam(self._devices.canvas, self._preferences.settings, snapshots, blow)
        return Open(KillCamScene(self._devices, cam, self._battle.pause))

    def next_screen(self) -> Move | None:
        """The screen that the match waits for, if it waits."""
        match = self._battle.match
        if match.outcome:
            return Replace(self._battle.scene, ResultsScene(self._devices, self._battle, match.outcome, self._replay))
        if match.picks:
            return self._ask_which_run_to_keep() or self._next_pick()
        return None

    def _ask_which_run_to_keep(self) -> Move | None:
        """A run begun from the command line skipped the set-up screen's question, and now has something to save."""
        progress, saved = self._battle.progress, self._battle.progress.slot.run
        savable = self._battle.match.info.saved and not self._battle.match.setup.practice
        if saved is None or progress.owns_save or self._asked_to_save or not savable:
            return None
        self._asked_to_save = True
        text = f"A {progress.slot.title} is saved already. {describe_run(saved)} Which run do you want to keep?"
        answers = {"The saved one": None, "This one": progress.take_over_save}
        question = Question(self._devices, "Save this run?", text, answers)
        question.deaf_for = AFTER_FIGHT
        return Open(question)

    def _next_pick(self) -> Move | None:
        peoples = [pick for pick in self._battle.match.picks if pick.player]  # A bot needs no screen.
        if not peoples:
            return None
        pick = min(peoples, key=lambda each: each.player)
        return Open(PICK_SCREENS[pick.kind](self._devices, self._battle, pick, partial(self._answer, pick)))

    def _answer(self, pick: Pick, option: str) -> Move:
        self._loop.tick({pick.player: Answer(option)})
        return Close(then=self._next_pick())
