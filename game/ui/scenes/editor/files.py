"""Saving and leaving, and the questions that they raise. Nothing is overwritten or given up unasked."""

from collections.abc import Callable
from functools import partial

from game.content.layout import ARENAS
from game.editing.document import NEW_TITLE, ChangedElsewhereError
from game.editing.editor import Editor
from game.editing.survey import faults_of
from game.files.errors import DataError, reason, sentence
from game.ui.navigation import Action, Close, Move, Open
from game.ui.scenes.common.menu import Question
from game.ui.scenes.common.services import Services
from game.ui.scenes.editor.entry import EntryScene
from game.ui.widgets.text import elided


class Files:
    """The editor's dealings with the disk. It reports through `say`, whose second argument is true for bad news."""

    def __init__(self, services: Services, editor: Editor, say: Callable[[str, bool], None]) -> None:
        self._services = services
        self._editor = editor
        self._document = editor.document
        self._say = say
        self._own_arenas = services.store.folder / ARENAS
        self._last_complaint = ""

    def save(self, then: Action = lambda: None) -> Move | None:
        """Saves, and only if that works goes on with `then`."""
        if self._document.path:
            return self._try(self._document.save, then)
        if self._document.layout.title != NEW_TITLE:
            return self._save_as_own(then)

        def save_as(title: str) -> Move | None:
            self._editor.set_details("renaming", title=title)
            return self._save_as_own(then)

        return Open(EntryScene(self._services.hardware, "Name it", "", NEW_TITLE, save_as))

    def _save_as_own(self, then: Action) -> Move | None:
        return self._try(partial(self._document.save_in, self._own_arenas), then)

    def _try(self, write: Callable[[], None], then: Action) -> Move | None:
        try:
            write()
        except ChangedElsewhereError:
            return self._ask_about_change(then)
        except DataError as error:
            self._say(sentence(str(error)), True)
            in_own_arenas = self._document.path is None or self._document.path.parent == self._own_arenas
            return None if in_own_arenas else self._offer_own_folder(error, then)
        path = self._document.path
        if faults_of(self._services.content, self._document.layout.arena()):
            self._say(f"Saved as {path}, but it cannot be played until the red faults are mended.", True)
        else:
            offered = " Skirmish and Versus offer it." if path and path.parent == self._own_arenas else ""
            self._say(f"Saved as {elided(str(path), 90)}.{offered}", False)
        return then()

    def _ask(self, title: str, text: str, answers: dict[str, Action | None]) -> Move:
        return Open(Question(self._services.hardware, title, text, answers))

    def _offer_own_folder(self, error: DataError, then: Action) -> Move:
        text = f"{elided(error.path.name, 40)} {error.cause}. Save it among your own arenas instead?"
        return self._ask("Not saved", text, {"Save it there": partial(self._save_as_own, then), "Cancel": None})

    def _ask_about_change(self, then: Action) -> Move:
        document, path = self._document, self._document.path
        assert path
        answers: dict[str, Action | None] = {
            "Keep both": partial(self._try, partial(document.save_in, path.parent), then),
            "Keep mine": partial(self._try, partial(document.save, overwrite=True), then),
            "Take the file": self._reload,
        }
        text = (
            f"Another program has changed {elided(path.name, 40)}. Keeping both saves yours beside it, as a new file."
        )
        return self._ask("Changed elsewhere", text, answers)

    def follow_file(self) -> None:
        """Takes up a change that was made elsewhere, if no work here would be displaced."""
        if not self._document.changed_elsewhere():
            self._last_complaint = ""
        elif self._document.unsaved:
            self._complain("The file was changed elsewhere. Saving will ask which to keep.")
        else:
            self._reload()

    def _reload(self) -> None:
        try:
            self._document.reload()
            self._editor.selected = []
            self._say("The file was changed elsewhere, and is shown as it stands. Undo goes back.", False)
        except DataError as error:
            self._complain(sentence(f"The file was changed elsewhere, and cannot be read. {error.detail}"))

    def _complain(self, text: str) -> None:
        if text != self._last_complaint:
            self._last_complaint = text
            self._say(text, True)

    def keep_draft(self) -> bool:
        try:
            self._document.keep_draft()
        except OSError as error:
            self._complain(f"Unsaved work cannot be kept in {self._services.store.folder}: {reason(error)}.")
            return False
        return True

    def leave(self) -> Move:
        if not self._document.unsaved:
            return Close()
        answers: dict[str, Action | None] = {
            "Save": partial(self.save, Close),
            "Later": lambda: Close() if self.keep_draft() else None,
            "Discard": self._discard,
        }
        text = "Leave it for later, and your work waits among the editor's arenas."
        return self._ask(f"Save {elided(self._document.layout.title, 30)}?", text, answers)

    def _discard(self) -> Move:
        self._document.discard()
        return Close()
