"""The battle screen, and the screens that it opens: the pause menu, the picks and the results."""

from typing import Protocol

import pygame

from game.play.session import Session
from game.ui.garbage import collect_garbage
from game.ui.gfx.sprites import drop_sprites
from game.ui.input.players import Player
from game.ui.navigation import Move, Open, Replace, Scene
from game.ui.scenes.battle.flying import FlyingInput
from game.ui.scenes.battle.turns import TurnInput
from game.ui.scenes.breaks.context import BattleContext
from game.ui.scenes.breaks.last_turn import LastTurn
from game.ui.scenes.breaks.pause import PauseScene
from game.ui.scenes.breaks.results import ResultsScene
from game.ui.scenes.common.menu import AFTER_FIGHT, Question
from game.ui.scenes.common.presenter import Presenter
from game.ui.scenes.common.replacing import describe_run
from game.ui.scenes.common.services import Services
from game.ui.scenes.pick.screens import next_pick
from game.ui.steps import Steps


class BattleInput(Protocol):
    """A way to take part in a battle. It reads the controls, decides when time passes, and draws its own aids."""

    @property
    def at_rest(self) -> bool:
        """Whether the player has seen enough of the field, so that a pick or the results may cover it."""

    def enter(self) -> None:
        """The battle has come to the top, for the first time or again."""

    def suspend(self) -> None:
        """The player has turned away, so keys that are held now may never be seen to go up."""

    def handle(self, event: pygame.Event) -> Move | None: ...

    def update(self, seconds: float) -> Move | None: ...

    def draw(self) -> None: ...


class BattleScene(Scene):
    """Shows one match of any mode. Its `input` plays the match, until the match waits for another screen."""

    session: Session
    pause_word = "pause"

    def __init__(self, services: Services, session: Session, above_setup: bool = False) -> None:
        hardware, settings, in_turns = services.hardware, services.settings, session.info.in_turns
        self.session = session
        self.pointer = in_turns
        numbers = [] if in_turns else session.local_players
        self.players = [Player(number, len(numbers), settings, hardware.pads) for number in numbers]
        presenter = Presenter(hardware, settings, session.snapshot(), in_turns)
        self.feed_strip = presenter.view.feed_strip
        self._services = services
        self._asked_to_save = False
        self._is_new = True
        self._battle = BattleContext(
            services=services,
            session=session,
            scene=self,
            presenter=presenter,
            players=self.players,
            last_turn=LastTurn(services),
            above_setup=above_setup,
            given_up=None if session.facts().continued else services.store.tactics.battle,
            pause=self._pause,
            pause_word=self.pause_word,
            new_scene=BattleScene,
        )
        self.input: BattleInput = TurnInput(self._battle) if in_turns else FlyingInput(self._battle)

    @property
    def confines_mouse(self) -> bool:
        return any(player.aims_with_mouse for player in self.players)

    @property
    def preparation(self) -> Steps:
        return self._battle.presenter.view.preparation

    def enter(self) -> None:
        self._services.hardware.canvas.forget_backdrop()  # It only takes up memory while the fight goes on.
        self.input.enter()

    def interrupt(self) -> Move | None:
        if self.session.online:
            return None  # A glance at another window must not stop the match for everybody.
        if not self.session.info.in_turns:
            return self._pause()
        self.input.suspend()  # No pause is needed: a turn ends by itself, and then time stands still.
        return None

    def keep_progress(self) -> None:
        self.session.keep_score()

    def leave(self) -> None:
        self.session.close()
        drop_sprites()

    def handle(self, event: pygame.Event) -> Move | None:
        return self.input.handle(event)

    def update(self, seconds: float) -> Move | None:
        if self._is_new:
            self._is_new = False
            collect_garbage()  # The battle that this one has replaced still holds its floor and its footage.
        move = self.input.update(seconds)
        if move or not self.input.at_rest:
            return move
        if outcome := self.session.outcome:
            return Replace(self, ResultsScene(self._battle, outcome))
        if self.session.picks:
            return self._ask_which_run_to_keep() or next_pick(self._battle)
        return None

    def draw(self) -> None:
        self.input.draw()

    def _pause(self) -> Move | None:
        if self.session.outcome:
            return None
        self._services.store.retry_saves()
        self.keep_progress()
        self.input.suspend()
        return Open(PauseScene(self._battle))

    def _ask_which_run_to_keep(self) -> Move | None:
        """Asks before the first save of a run that began on the command line, where no set-up screen could ask."""
        session, setup = self.session, self.session.setup
        slot = self._services.store.slot_for((setup.resume or setup).day)
        savable = session.info.saved and not setup.practice and not session.online
        if slot.run is None or session.owns_save or self._asked_to_save or not savable:
            return None
        self._asked_to_save = True
        text = f"A {slot.title} is saved already. {describe_run(slot.run)} Which run do you want to keep?"
        answers = {"The saved one": None, "This one": session.take_over_save}
        question = Question(self._services.hardware, "Save this run?", text, answers)
        question.deaf_for = AFTER_FIGHT
        return Open(question)
