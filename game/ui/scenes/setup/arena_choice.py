"""The menu row that picks an arena. A full folder takes seconds to read, so the row fills while the menu runs."""

from time import perf_counter

from game.content.specs import ArenaSpec, Content
from game.storage.store import ARENAS, Store
from game.ui.widgets.cards import elided
from game.ui.widgets.items import Choice

READING_TIME = 0.005  # Seconds in a frame after which no further file is begun.
TITLE_LENGTH = 18


class ArenaChoice(Choice[ArenaSpec]):
    def __init__(self, content: Content, store: Store, first: str) -> None:
        self._arenas = {arena: elided(arena.title, TITLE_LENGTH) for arena in content.arenas.values()}
        self._unread = store.player_arenas()
        self._folder_hint = f"Your own arenas go in {elided(str(store.folder / ARENAS), 110)}"
        super().__init__("Arena", self._arenas, content.arenas[first], hint=self._folder_hint)
        self.read_more()  # A small folder is complete at once.

    def read_more(self) -> None:
        """Add the next few of the player's own arenas."""
        stop_at = perf_counter() + READING_TIME
        for arena in self._unread:
            if arena:
                self._arenas[arena] = elided(arena.title, TITLE_LENGTH)
            if perf_counter() >= stop_at:
                self.hint = f"Reading your arenas: {len(self._arenas)} to choose from so far."
                return
        self.hint = self._folder_hint
