"""Mixes the music, and makes each change land on a beat.

Decoded whole, one piece would take 100 MB. So each layer is read from its file a moment at a time, and the sum is
recorded on the tape. Everything is counted in samples and nothing in frames or seconds, which is why the layers cannot
drift apart, whatever the game does meanwhile.
"""

import logging
import math
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.files.errors import DataError
from game.files.sounds import RATE, open_sound, read_sound
from game.ui.audio.decoding import Decoding
from game.ui.audio.pieces import PHRASE, PIECES, PieceName
from game.ui.audio.tape import Tape

if TYPE_CHECKING:
    from soundfile import SoundFile

# All of these are numbers of samples.
AHEAD = 2 * RATE  # How much is kept recorded, which is the longest frame that the music outlasts.
TOO_LATE = RATE // 10  # What is this near the playhead may have gone to the device, and is left alone.
SOON = 2 * TOO_LATE  # What is this near cannot wait for the thread.
BLOCK = RATE // 10  # The least that the thread records at a time.
MOST = RATE // 2  # The most, since a change of the music has to wait for it.
ATTACK = RATE // 200  # A layer fades in just before its beat, and quickly enough to keep the drum on it.
CUT = RATE // 8  # A piece fades out just before the next one's first beat.

NEVER = math.inf


class Band(NamedTuple):
    """What should be playing: a piece, and how many of its layers."""

    piece: PieceName
    layers: int = 1


@dataclass(slots=True, eq=False)
class Take:
    """A take is one layer, from the place on the tape where it comes in to the place where it has faded out."""

    piece: PieceName
    layer: int
    file: "SoundFile"
    origin: int  # The place at which the file's first sample would be. All the layers of a piece share it.
    start: int
    fades_from: float = NEVER
    end: float = NEVER

    def next_line(self, place: int, spacing: float) -> int:
        """Returns the first beat or bar line from a place on, given the samples between such lines."""
        into_loop = (place - self.origin) % self.file.frames
        return int(place - into_loop + round(math.ceil(into_loop / spacing) * spacing))

    def add_to(self, wave: NDArray[np.float32], place: int) -> None:
        """Adds its share to a wave that begins at a place."""
        at, end = max(place, self.start - ATTACK), int(min(place + len(wave), self.end))
        while at < end:
            samples = read_sound(self.file, (at - self.origin) % self.file.frames, end - at)
            if not len(samples):
                raise DataError(Path(self.file.name), "", "is damaged")
            if at < self.start or end > self.fades_from:
                places = np.arange(at, at + len(samples))[:, None]
                samples *= np.interp(places, (self.start - ATTACK, self.start), (0, 1))
                samples *= np.interp(places, (self.fades_from, self.end), (1, 0)) if self.end < NEVER else 1
            wave[at - place :][: len(samples)] += samples
            at += len(samples)


class Music:
    """Set `wanted` at any time, and call `update` in each frame."""

    def __init__(self, folder: Path, tape: Tape) -> None:
        self.wanted: Band | None = None
        self.takes: list[Take] = []
        self._folder = folder
        self._tape = tape
        self._planned: Band | None = None
        self._recorded = 0  # The tape is right up to this place.
        self._reached: dict[PieceName, int] = {}  # Where in its file each piece was last heard.
        self._unplayable: set[Path] = set()
        self._decoding = Decoding()

    def update(self) -> None:
        """Records what is soon to be heard at once, and leaves what lies further ahead to the thread."""
        playhead = self._tape.playhead()
        if self._decoding.busy and self.wanted == self._planned and self._recorded > playhead + SOON:
            return
        self._decoding.finish()
        self._tape.wipe_behind(playhead)
        soonest = playhead + TOO_LATE
        self._drop([take for take in self.takes if take.end < playhead])
        if self.wanted != self._planned:
            self._planned = self.wanted
            self._recorded = min(self._recorded, self._plan(soonest))
        if not playhead <= self._recorded <= playhead + 2 * AHEAD:
            self._recorded = playhead  # The game has hung, or the computer has slept.
        if self._recorded < playhead + SOON:
            self._record(playhead + SOON - self._recorded)
        if (missing := playhead + AHEAD - self._recorded) >= BLOCK:
            self._decoding.start(partial(self._record, min(missing, MOST)))

    def close(self) -> None:
        self._decoding.finish()
        self._drop(self.takes)

    def _plan(self, soonest: int) -> int:
        """Starts and ends takes so that what is wanted will play, and returns the first place that sounds different."""
        changes = [soonest + AHEAD, *self._call_off(soonest)]
        playing = next((take for take in self.takes if take.end == NEVER), None)
        if playing and self.wanted and playing.piece == self.wanted.piece:
            changes += self._change_layers(playing, self.wanted.layers, soonest)
        else:
            changes += self._change_piece(self.takes[-1] if self.takes else None, soonest)
        return min(changes)

    def _call_off(self, soonest: int) -> list[int]:
        """Undoes the changes that have not yet begun, and returns their places."""
        unheard = [take for take in self.takes if take.start - ATTACK >= soonest]
        places = [take.start - ATTACK for take in unheard]
        self._drop(unheard)
        for take in self.takes:
            if soonest <= take.fades_from < NEVER:
                places.append(int(take.fades_from))
                take.fades_from = take.end = NEVER
        return places

    def _change_layers(self, latest: Take, layers: int, soonest: int) -> list[int]:
        """A layer fades out over the next whole beat, and comes in on the next bar line."""
        piece = PIECES[latest.piece]
        beat = latest.next_line(soonest, piece.beat)
        for take in self.takes:
            if take.layer > layers and take.end == NEVER:
                take.fades_from, take.end = beat, beat + round(piece.beat) - ATTACK
        playing = [take.layer for take in self.takes if take.end == NEVER]
        fading = [int(take.end) for take in self.takes if take.end < NEVER]
        bar = latest.next_line(max([soonest, *fading]) + ATTACK, piece.bar)
        for layer in range(2, min(layers, piece.layers) + 1):
            if layer not in playing:
                self._start(latest.piece, layer, latest.origin, bar)
        return [beat, bar - ATTACK]

    def _change_piece(self, latest: Take | None, soonest: int) -> list[int]:
        """The new piece's first beat falls where the old one's next would have been."""
        start = soonest + ATTACK
        if latest:
            old = PIECES[latest.piece]
            start = latest.next_line(soonest + CUT + ATTACK, old.beat)
            for take in self.takes:
                if take.end == NEVER:
                    take.fades_from, take.end = start - ATTACK - CUT, start - ATTACK
            if old.resumes:
                phrase = PHRASE * old.bar
                self._reached[latest.piece] = round((start - latest.origin) % latest.file.frames // phrase * phrase)
        if self.wanted:
            name, layers = self.wanted
            for layer in range(1, min(layers, PIECES[name].layers) + 1):
                self._start(name, layer, start - self._reached.get(name, 0), start)
        return [max(soonest, start - ATTACK - CUT)]

    def _start(self, piece: PieceName, layer: int, origin: int, start: int) -> None:
        path = self._folder / piece / f"{layer}.ogg"
        if path not in self._unplayable:
            try:
                self.takes.append(Take(piece, layer, open_sound(path), origin, start))
            except DataError as error:
                self._give_up(error)

    def _record(self, length: int) -> None:
        wave = np.zeros((length, 2), np.float32)
        for take in self.takes.copy():
            try:
                take.add_to(wave, self._recorded)
            except DataError as error:
                self._give_up(error)
                self._drop([take])
        self._tape.record(self._recorded, wave)
        self._recorded += length

    def _give_up(self, error: DataError) -> None:
        logging.warning("%s cannot be played: it %s", error.path, error.cause)
        self._unplayable.add(error.path)

    def _drop(self, takes: list[Take]) -> None:
        for take in takes:
            take.file.close()
        self.takes = [take for take in self.takes if take not in takes]
