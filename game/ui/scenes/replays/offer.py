"""The buttons and keys that lead from the end of a match into its replay."""

import pygame

from game.play.session import ReplayFacts
from game.ui.input.bindings import Legend
from game.ui.navigation import Move
from game.ui.scenes.common.services import Services
from game.ui.scenes.replays.controls import pressed
from game.ui.widgets.items import Button


class ReplayOffer:
    def __init__(self, services: Services, replay: ReplayFacts | None) -> None:
        self._services, self._replay = services, replay

    @property
    def has_death(self) -> bool:
        return bool(self._replay and self._replay.has_death)

    def buttons(self) -> list[Button]:
        return [Button("Replay", self._watch, "Watch the match again, hit by hit.")] if self._replay else []

    def death_buttons(self) -> list[Button]:
        hint = "The blow that last destroyed you, in the kill-cam."
        return [Button("What killed me", lambda: self._watch(at_death=True), hint)] if self.has_death else []

    def keys(self) -> Legend:
        return {"what killed me": ("X" if self._services.hardware.on_pad else "K",)} if self.has_death else {}

    def handle(self, event: pygame.Event) -> Move | None:
        return self._watch(at_death=True) if self.has_death and pressed(event) == "kill-cam" else None

    def _watch(self, at_death: bool = False) -> Move | None:
        from game.ui.scenes.replays.viewer import watch

        assert self._replay
        return watch(self._services, self._services.store.replays.now_at(self._replay.path), at_death)
