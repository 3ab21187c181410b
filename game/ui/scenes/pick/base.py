"""What the screens of all picks share."""

from game.pilots.controller import Answer, Pick
from game.ui.navigation import Action, Close, Move
from game.ui.scenes.breaks.context import BattleContext, OverBattle


class PickScene(OverBattle):
    """A menu that answers one pick. A pick cannot be left unanswered, so Esc opens the pause menu."""

    back_word = "pause"

    def __init__(self, battle: BattleContext, pick: Pick, next_pick: Action) -> None:
        super().__init__(battle)
        self.pick = pick
        self._next_pick = next_pick

    def answer(self, option: str) -> Move:
        """Sends the answer. Returns the move to the next pick, or back to the battle if there is none."""
        self.session.send(self.pick.player, Answer(option))
        return Close(then=self._next_pick())

    def back(self) -> Move | None:
        return self.battle.pause()
