"""The editor's first screen: a new arena, unsaved work, the player's own arenas, and the shipped ones to copy."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path

import pygame
from pygame import FRect

from game.content.arena_files import arena_files, read_arena
from game.content.layout import ARENAS
from game.content.specs import ArenaSpec
from game.editing.document import NEW_TITLE, Document
from game.editing.layout import new_layout
from game.files.errors import DataError, sentence
from game.storage.arenas import MAX_PLAYER_ARENAS
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import Color
from game.ui.navigation import Action, Move, Open
from game.ui.scenes.common.menu import LEFT, RIGHT, MenuScene
from game.ui.scenes.common.services import Services
from game.ui.scenes.editor.scene import EditorScene
from game.ui.widgets.items import Button, Pager
from game.ui.widgets.pictures import draw_arena_map
from game.ui.widgets.text import elided

COLUMNS, ROWS, GAP = 4, 3, 14
WIDTH, HEIGHT = (RIGHT - LEFT - (COLUMNS - 1) * GAP) / COLUMNS, 186


class ArenaCard(Button):
    """A button with an arena's map. The arena is read only when its page is shown."""

    def __init__(
        self, name: str, action: Action, hint: str, read: Callable[[], ArenaSpec], tag: str, color: Color | None = None
    ) -> None:
        super().__init__(name, action, hint)
        self.tag = tag
        self.color = color
        self._read = read

    @cached_property
    def arena(self) -> ArenaSpec | None:
        with suppress(DataError):  # Choosing the card says what is wrong.
            return self._read()
        return None

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        self.draw_frame(canvas, rect, self.color)
        if self.arena:
            draw_arena_map(canvas, self.arena, (rect.x + 14, rect.y + 12, rect.w - 28, rect.h - 50))
        title, y = elided(self.arena.title if self.arena else self.label, 26).upper(), rect.bottom - 20
        canvas.text(title, (rect.x + 18, y), 13, self.ink(canvas), "left", rect.w - 130)
        canvas.text(self.tag.upper(), (rect.right - 18, y), 10, self.color or canvas.palette.dim_text, "right")


class GalleryScene(MenuScene):
    heading = "Arena editor"
    subheading = "Start afresh, go on with one of yours, or copy one of the game's."
    still = True

    def __init__(self, services: Services) -> None:
        super().__init__(services.hardware)
        self._services = services
        self._back = Button("Back", self.back)
        self._back.rect = FRect(RIGHT - WIDTH, 748, WIDTH, 46)

    def enter(self) -> None:
        self._cards = self._find_cards()
        self._pager = Pager("Page", len(self._cards), COLUMNS * ROWS, FRect(LEFT, 748, 2 * WIDTH + GAP, 46))
        for index, card in enumerate(self._cards):
            row, column = divmod(index % (COLUMNS * ROWS), COLUMNS)
            card.rect = FRect(LEFT + column * (WIDTH + GAP), 148 + row * (HEIGHT + GAP), WIDTH, HEIGHT)
        self.show(self._cards[:1])
        self._turn_page()

    def handle(self, event: pygame.Event) -> Move | None:
        if event.type == pygame.MOUSEWHEEL and event.y:
            self._pager.adjust(-1 if event.y > 0 else 1)
        return super().handle(event)

    def update(self, seconds: float) -> None:
        self._turn_page()
        super().update(seconds)

    def _turn_page(self) -> None:
        self.menu.items = [*self._pager.shown(self._cards), *self._pager.if_needed(), self._back]
        if self.menu.focus not in self.menu.items:
            self.menu.focus = self.menu.items[0]

    def _find_cards(self) -> list[ArenaCard]:
        folder = self._services.store.folder
        drafts, own_files = Document.drafts(folder), []
        with suppress(DataError):
            own_files = arena_files(folder / ARENAS)[:MAX_PLAYER_ARENAS]
        return [
            self._new_card(),
            *map(self._draft_card, drafts),
            *(self._own_card(path) for path in own_files if all(draft.path != path for draft in drafts)),
            *map(self._shipped_card, self._services.content.arenas.values()),
        ]

    def _new_card(self) -> ArenaCard:
        blank = Document(self._services.store.folder, new_layout(NEW_TITLE))
        edit, hint = partial(self._edit, blank), "An empty floor with both sides' spawns, ready for walls."
        return ArenaCard(NEW_TITLE, edit, hint, blank.layout.arena, "start", self.canvas.palette.good)

    def _draft_card(self, draft: Document) -> ArenaCard:
        edit, hint = partial(self._edit, draft), f"Go on with your unsaved work on {draft.path or 'this arena'}."
        return ArenaCard(draft.layout.title, edit, hint, draft.layout.arena, "not saved", self.canvas.palette.accent)

    def _own_card(self, path: Path) -> ArenaCard:
        edit = partial(edit_file, self._services, path)
        return ArenaCard(path.stem, edit, str(path), partial(read_arena, path), "yours", self.canvas.palette.blue)

    def _shipped_card(self, arena: ArenaSpec) -> ArenaCard:
        return ArenaCard(arena.title, partial(self._edit_copy, arena), elided(arena.blurb, 130), lambda: arena, "copy")

    def _edit(self, document: Document) -> Move:
        return Open(EditorScene(self._services, document))

    def _edit_copy(self, arena: ArenaSpec) -> Move:
        return self._edit(Document.copy_of(self._services.store.folder, arena))


def edit_file(services: Services, path: Path) -> Move | None:
    """Opens a file in the editor, or tells the player why not."""
    try:
        return Open(EditorScene(services, Document.open(services.store.folder, path)))
    except DataError as error:
        services.notices.add([sentence(f"{path.name}: {error.detail}")])
        return None
