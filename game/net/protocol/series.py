"""The few snapshots of one report as bytes, and back. They are cut into the same columns as a replay's.

A replay packs each column by itself, which pays when it holds two seconds. Here a column holds a handful of values, and
there are hundreds. So they are laid end to end, and are rounded and turned into differences all at once.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from itertools import accumulate, count
from operator import iadd
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta, Struct

from game.storage.replays.coder import COLUMNS, PLACES, Decoded, frame_splitter, frames_from
from game.storage.replays.columns import MOST_VALUES, ColumnReader, finished
from game.storage.replays.numbers import Numbers, as_fractions, as_numbers, differences_of, rounded
from game.storage.replays.shots import run_columns, runs_of
from game.storage.replays.splitting import Column, Holds, Splitter
from game.view.views import Snapshot

_NAMES, _PARTS = list(COLUMNS), np.array(list(COLUMNS.values()))
_Found = dict[Holds, dict[str, Sequence[Any]]]  # The values of each column, by what it holds and by its name.
_Number = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]


class _Series(Struct, array_like=True):
    words: list[str]  # A column of words holds their places in this list.
    places: Annotated[list[Annotated[int, Meta(ge=0, lt=len(COLUMNS))]], Meta(max_length=len(COLUMNS))]  # In `COLUMNS`.
    lengths: list[Annotated[int, Meta(ge=1, le=MOST_VALUES)]]
    numbers: list[_Number]  # Of each column, the first number and then the differences.


def pack_series(frames: Sequence[Snapshot]) -> bytes:
    found: _Found = {"fractions": {}, "whole numbers": {}, "words": {}}
    for column, array in run_columns(list(filter(None, runs_of([frame.shots for frame in frames])))):
        found[column.holds][column.name] = array.tolist()
    _gather(frame_splitter().split(frames), found)
    fractions, wholes, words = found.values()
    columns = fractions | wholes | words
    places, lengths = list(map(PLACES.__getitem__, columns)), list(map(len, columns.values()))

    said = _joined(words.values())
    word_places = dict(zip(dict.fromkeys(said), count(), strict=False))
    parts = _PARTS.take(places[: len(fractions)]).repeat(lengths[: len(fractions)])
    whole = as_numbers(_joined([*wholes.values(), map(word_places.__getitem__, said)]))
    numbers = np.concatenate((rounded(as_fractions(_joined(fractions.values())), parts), whole))
    starts = as_numbers([0, *accumulate(lengths[:-1])])
    differences = differences_of(numbers)
    differences[starts] = numbers[starts]
    return msgspec.msgpack.encode(_Series(list(word_places), places, lengths, differences.tolist()))


def _gather(pieces: Iterable[tuple[Column | Splitter, Sequence[Any]]], found: _Found) -> None:
    for part, values in pieces:
        if isinstance(part, Column):
            found[part.holds][part.name] = values
        elif part.needs_columns(values):
            _gather(part.split(values), found)


def _joined(columns: Iterable[Iterable[Any]]) -> list[Any]:
    return reduce(iadd, columns, [])


def unpack_series(body: bytes, frames: int, most_values: int) -> Decoded:
    """Undoes `pack_series`. Bytes that are damaged, or past a limit, raise ValueError or msgspec.DecodeError."""
    series = msgspec.msgpack.decode(body, type=_Series)
    numbers, ends = as_numbers(series.numbers), accumulate(series.lengths)
    columns = {
        _NAMES[place]: numbers[end - length : end]
        for place, length, end in zip(series.places, series.lengths, ends, strict=True)
    }
    return finished(frames_from(_SeriesReader(columns, series.words, most_values), frames))


class _SeriesReader(ColumnReader):
    def __init__(self, columns: Mapping[str, Numbers], words: list[str], most_values: int) -> None:
        super().__init__(COLUMNS, columns, most_values)
        self._all_words = words

    def _numbers(self, name: str, count: int) -> Numbers:
        if len(self._columns.get(name, ())) != count:
            raise ValueError("a column has the wrong length")
        numbers: Numbers = self._columns[name].cumsum()
        return numbers

    def _words_and_places(self, name: str, count: int) -> tuple[list[str], Numbers]:
        return self._all_words, self._numbers(name, count)
