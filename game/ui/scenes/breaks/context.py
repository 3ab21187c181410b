"""What the battle screen shares with its input and with the screens that open over it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from pygame import FRect

from game.files.errors import DataError, sentence
from game.modes.setup import Setup, SetupError
from game.play.session import Session
from game.storage.reel import Highlight
from game.storage.tactics import SavedBattle
from game.ui.input.players import Player
from game.ui.navigation import Action, Close, Move, Replace, Scene
from game.ui.scenes.breaks.last_turn import LastTurn
from game.ui.scenes.common.menu import AFTER_FIGHT, MenuScene
from game.ui.scenes.common.presenter import Presenter
from game.ui.scenes.common.replacing import ask_before_replacing_battle
from game.ui.scenes.common.rereading import reread
from game.ui.scenes.common.services import Services
from game.ui.steps import Steps
from game.ui.widgets.items import Button


@dataclass(frozen=True, kw_only=True)
class BattleContext:
    """One battle, for the screens that it opens. They cannot import `BattleScene`, because it imports them."""

    services: Services
    session: Session
    scene: Scene  # The battle screen itself, to name in a move.
    presenter: Presenter
    players: Sequence[Player]  # The people who fly by hand. A battle of turns has none.
    last_turn: LastTurn  # It stays empty unless the battle is in turns.
    above_setup: bool  # The set-up screen that started the battle lies below it.
    given_up: SavedBattle | None  # The saved battle that the player agreed to lose for this one.
    pause: Action
    pause_word: str  # What the help on keys calls it.
    new_scene: Callable[[Services, Session, bool], Scene]  # The class `BattleScene`.
    reel: list[Highlight] = field(default_factory=list)  # The best shots of a run, with the very best last.
    interludes_seen: set[tuple[str, int]] = field(default_factory=set)  # Each by its name and its stage.

    def name_of(self, player: int) -> str:
        """Returns what a heading calls a player. On the network they have a name."""
        return self.services.party.names.get(player, f"Player {player}").upper()

    def rematch(self, old: Scene) -> Move | None:
        """Starts the same match again in place of the screen `old`, with its files read afresh."""
        setup = self.session.setup.again(self.services.new_seed())
        return self._once_agreed(setup, partial(self._restart, old, setup), self.given_up)

    def start_next(self, old: Scene, setup: Setup, agreed: SavedBattle | None = None) -> Move | None:
        """Starts another match of this mode in place of the screen `old`. It may take over this match's save."""
        return self._once_agreed(setup, partial(self._start, old, setup), agreed)

    def to_lobby(self) -> Move | None:
        """Closes all that lies over the lobby of a match on the network."""
        lobby = self.services.party.lobby
        return Replace(lobby, lobby) if lobby else None

    def _once_agreed(self, setup: Setup, start: Action, agreed: SavedBattle | None) -> Move | None:
        party = self.services.party
        if party.lobby and not party.partner:  # Only a host starts a match, and only with a guest.
            return self.to_lobby()
        if self.session.info.in_turns:
            return ask_before_replacing_battle(self.services, setup, start, agreed)
        return start()

    def _restart(self, old: Scene, setup: Setup) -> Move | None:
        try:
            return self._start(old, reread(self.services, setup))
        except (DataError, SetupError) as error:
            cause = f"{error.path.name}: {error.detail}" if isinstance(error, DataError) else str(error)
            self.services.notices.add([sentence(f"The match cannot start again. {cause}")])
            return None

    def _start(self, old: Scene, setup: Setup) -> Move:
        # If the same run goes on, its score still counts as slowed if it did before.
        session = self.services.new_session(setup, self.session.owns_save, self.session.earnings().slowed)
        return Replace(old, self.new_scene(self.services, session, self.above_setup))


class OverBattle(MenuScene):
    """A menu that has the frozen battle for its background."""

    def __init__(self, battle: BattleContext) -> None:
        super().__init__(battle.services.hardware)
        self.battle = battle
        self.session: Session = battle.session
        self.content = battle.services.content
        self.facts = battle.session.facts()

    @property
    def preparation(self) -> Steps:
        return self.battle.presenter.view.preparation

    def draw_background(self) -> None:
        self.battle.presenter.draw_backdrop(self.session.alpha)


class Interlude(OverBattle):
    """A screen that asks nothing, such as the bracket. One press of Enter or Esc leaves it.

    It comes up by itself before a pick, and `then` opens that pick. Without `then`, the player has asked to see it.
    """

    doing = "reading"

    def __init__(self, battle: BattleContext, then: Action | None) -> None:
        super().__init__(battle)
        self._then = then
        self.deaf_for, self.back_word = (AFTER_FIGHT, "skip") if then else (0.0, "back")
        self.onward = Button("Go on" if then else "Back", self.back, primary=True)
        self.onward.rect = FRect(650, 748, 300, 52)

    def back(self) -> Move:
        return Close(then=self._then() if self._then else None)
