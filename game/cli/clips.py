"""`replay FILE --clip OUT`, which draws with pygame but opens no window."""

from functools import partial
from pathlib import Path

from game.cli.arguments import UsageError
from game.cli.progress import show_progress
from game.content.constants import TICK_RATE, ticks
from game.files.errors import escaped
from game.files.output import Output
from game.storage.replays.reading import Replay
from game.storage.settings import Settings
from game.ui.scenes.common.clip import LONGEST_SECONDS, USUAL_SECONDS, Clip
from game.ui.scenes.replays.playback import ReplayFootage, use_art_of


class ClipFile(Output):
    kind = "clip"

    def is_own_kind(self, start: bytes) -> bool:
        return start.startswith(b"GIF8") or start[8:12] == b"WEBP"

    def save(self, data: bytes) -> None:
        self._append(data)
        self.close()
        if self.fault:
            raise self.fault


def write_clip(file: Path, out: Path, start: float | None, end: float | None) -> str:
    """Writes the clip, and returns what to tell the user. It has the default settings, so it is the same for all."""
    replay, output = Replay(file), ClipFile(out)
    start, end = _stretch(replay.frames / TICK_RATE, start, end)
    output.check()
    use_art_of(replay)
    footage = partial(ReplayFootage, replay, ticks(start), 1.0)
    clip = Clip(footage, Settings(), end - start, webp=out.suffix.lower() == ".webp")
    try:
        while clip.progress < 1:
            show_progress(f"Drawing the clip: {clip.progress:.0%}")
            clip.draw_next()
        show_progress("Packing the clip")
        data = clip.finish()
    finally:
        show_progress("")
    output.save(data)
    return escaped(f"Wrote {out}: from {start:.1f} s to {end:.1f} s, {len(data) / 1e6:.2f} MB")


def _stretch(length: float, start: float | None, end: float | None) -> tuple[float, float]:
    """Fills in an end that was not given, to make a clip of the usual length."""
    if start is None:
        start = 0.0 if end is None else max(0.0, min(end, length) - USUAL_SECONDS)
    if start >= length:
        raise UsageError(f"--from {start:g} is past the end of the replay, which lasts {length:.1f} s")
    end = min(start + USUAL_SECONDS if end is None else end, length)
    if end <= start:
        raise UsageError(f"--to {end:g} must come after the start of the clip, at {start:g} s")
    if end - start > LONGEST_SECONDS:
        raise UsageError(f"that clip would last {end - start:.1f} s; the limit is {LONGEST_SECONDS}")
    return start, end
