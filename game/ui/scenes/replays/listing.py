"""The list of recorded matches."""

from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from game.files.errors import DataError
from game.modes.catalog import MODES
from game.storage.replays.reading import Replay
from game.ui.navigation import Close, Move
from game.ui.scenes.common.menu import LEFT, RIGHT, TOP, MenuScene
from game.ui.scenes.common.services import Services
from game.ui.scenes.replays.controls import clock
from game.ui.scenes.replays.viewer import watch
from game.ui.widgets.items import Button, Item
from game.ui.widgets.menu import column, row

ROWS, KEEP_WIDTH = 10, 200
STAGE_MARKS = ("round", "boss", "rival")  # The marks that say how far a match came.


class ReplaysScene(MenuScene):
    heading = "Replays"
    subheading = "Your latest matches, your wins, and all that you keep. Drop a file here to watch it."

    def __init__(self, services: Services) -> None:
        super().__init__(services.hardware)
        self._services, self._replays = services, services.store.replays
        self._start = 0
        self._paths: list[Path] = []
        self._focus = 0
        self._lay_out()

    def enter(self) -> None:
        self._lay_out()  # The viewer may have moved a file.
        self.audio.music("menu")

    def draw_body(self) -> None:
        if not self._paths:
            recording = self._services.settings.record_replays
            text = "No match has been played yet." if recording else "Recording is switched off in Options."
            self.canvas.text(text, (800, 440), 18, self.canvas.palette.dim_text, "center")

    def _lay_out(self) -> None:
        self._paths = self._replays.listed()
        paths = self._paths[self._start : self._start + ROWS]
        replays = [
            Button(_summary(path), partial(self._watch, place, path), path.name) for place, path in enumerate(paths)
        ]
        keeps = [
            Button("Kept" if self._replays.is_kept(path) else "Keep", partial(self._keep, len(paths) + place, path))
            for place, path in enumerate(paths)
        ]
        turns = [Button("Newer", partial(self._turn, -ROWS))] if self._start else []
        turns += [Button("Older", partial(self._turn, ROWS))] if self._start + ROWS < len(self._paths) else []
        items: list[Item] = [
            *column(replays, LEFT, TOP, RIGHT - LEFT - KEEP_WIDTH - 12, 48, 8),
            *column(keeps, RIGHT - KEEP_WIDTH, TOP, KEEP_WIDTH, 48, 8),
            *row([*turns, Button("Back", Close)], 736, 260, 48),
        ]
        self.show(items, items[min(self._focus, len(items) - 1)])

    def _watch(self, place: int, path: Path) -> Move | None:
        self._focus = place
        return watch(self._services, path)

    def _keep(self, place: int, path: Path) -> None:
        self._replays.toggle_kept(path)
        self._focus = place
        self._lay_out()

    def _turn(self, rows: int) -> None:
        self._start, self._focus = self._start + rows, 0
        self._lay_out()


def _summary(path: Path) -> str:
    try:
        replay = Replay(path)
    except DataError as error:
        return f"{path.name}: {error.detail}"
    header, mode = replay.header, MODES.get(replay.header.mode)
    started = datetime.fromtimestamp(header.started_at, UTC).astimezone()
    title, is_run = (mode.title, bool(mode.round_word)) if mode else (header.mode, False)
    # The last round of a run, or the mission. A free battle's one round only repeats the mode's title.
    rounds = [mark.text for mark in replay.marks if mark.kind in STAGE_MARKS and mark.text != title.upper()]
    place = rounds[-1:] if is_run or (mode and mode.in_turns) else []
    return "   -   ".join([f"{started:%Y-%m-%d %H:%M}", title, *place, clock(replay.ticks), _result(replay, is_run)])


def _result(replay: Replay, is_run: bool) -> str:
    if not replay.winner:
        return "drawn" if replay.ended else "unfinished"
    if is_run:
        return "won" if replay.winner == "blue" else "knocked out"
    return f"{replay.winner} won"
