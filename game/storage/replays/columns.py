"""Names the columns of any list of views, and reads them. It follows their types, so a new field needs no code.

A column is named by the way to its field, such as `frame.units.*.x`. Reading goes by those names: a field that the
file lacks takes its default, and a column that no field asks for is left alone.

Most of what a snapshot holds is empty, or is as it was a tick ago. So a column of nothing but `None` or `()` is left
out. And a record that repeats the one above it is only marked as such, in a column whose name ends in `REPEATS`.
"""

from collections.abc import Generator, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Annotated, Any, TypeVar

import msgspec
import numpy as np
from msgspec import Meta, inspect

from game.storage.replays.numbers import Numbers, largest, unpack

MOST_VALUES = 5_000_000  # In all the columns of a chunk together.
MOST_ROWS = 250_000  # In one column.
VALUES_A_STEP = 3000  # Reading and splitting yield after so many.
LONGEST_TEXT = 500
REPEATS = ".="

_STORABLE = (
    inspect.StrType | inspect.LiteralType | inspect.FloatType | inspect.IntType | inspect.BoolType | inspect.BytesType
)
_COMPOUND = inspect.StructType | inspect.TupleType | inspect.VarTupleType | inspect.UnionType
_Words = tuple[Annotated[list[str], Meta(max_length=MOST_ROWS)], bytes]


class MissingField(ValueError):
    """A field has no default, and the file has no column for it."""


def names_in(kind: inspect.Type, name: str) -> Iterator[str]:
    """Every column that values of this type can fill."""
    yield name
    for part, part_name in parts_in(kind, name):
        if may_repeat(kind, part):
            yield part_name + REPEATS
        yield from names_in(part, part_name)


def parts_in(kind: inspect.Type, name: str) -> list[tuple[inspect.Type, str]]:
    """The type and the column name of each thing that a value of this type is made of."""
    match kind:
        case inspect.StructType():
            return [(field.type, f"{name}.{field.name}") for field in kind.fields]
        case inspect.TupleType():
            return [(part, f"{name}.{place}") for place, part in enumerate(kind.item_types)]
        case inspect.VarTupleType():
            return [(kind.item_type, f"{name}.*")]
        case inspect.UnionType():
            words = tuple(word for part in kind.types if isinstance(part, inspect.LiteralType) for word in part.values)
            members = [part for part in kind.types if not isinstance(part, inspect.NoneType | inspect.LiteralType)]
            members += [inspect.LiteralType(words)] if words else []  # Several lists of words share one column.
            return [(part, f"{name}.{tag_of(part)}") for part in members]
    if not isinstance(kind, _STORABLE):
        raise TypeError(f"{name} is of a type that no column can hold: use a tuple, a struct, a number or a string")
    return []


def tag_of(kind: inspect.Type) -> str:
    return str(kind.tag) if isinstance(kind, inspect.StructType) and kind.tag else "?"


def has_ids(kind: inspect.Type) -> bool:
    return isinstance(kind, inspect.StructType) and kind.fields[0].name == "id"


def may_repeat(kind: inspect.Type, part: inspect.Type) -> bool:
    """Repeats are looked for where one row follows another in time: in a snapshot, and in a thing that has an id."""
    lasts = isinstance(kind, inspect.StructType) and kind.fields[0].name in ("id", "tick")
    return lasts and isinstance(part, _COMPOUND)


def by_place(lengths: Numbers) -> Numbers:
    """The order that takes the first item of every list, then the second of each, so that like follows like."""
    places = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
    return np.argsort(places.astype(np.min_scalar_type(lengths.max())), kind="stable")  # Small numbers sort faster.


def _lists_of(items: list[Any], lengths: Numbers) -> list[tuple[Any, ...]]:
    """Puts items that were taken `by_place` back in their lists."""
    count = len(lengths)
    if not items:
        return [()] * count
    if lengths.min() == lengths.max():
        return list(zip(*(items[start : start + count] for start in range(0, len(items), count)), strict=True))
    ordered = tuple(picked(items, np.argsort(by_place(lengths))))
    return [ordered[start:end] for start, end in pairwise([0, *lengths.cumsum().tolist()])]


def picked(values: Sequence[Any], order: Numbers) -> list[Any]:
    return [values[index] for index in order.tolist()]


T = TypeVar("T")
Reading = Generator[None, None, T]  # Work that gives a T. It yields now and then, so it can be spread over frames.


def finished(reading: Reading[T]) -> T:
    """Does all that is left of the work at once."""
    try:
        while True:
            next(reading)
    except StopIteration as end:
        result: T = end.value
        return result


class ColumnReader:
    """Builds values from columns, and raises ValueError for any damage.

    `known` gives the precision of every column that the writer knew, including those that it had no values for.
    """

    def __init__(self, known: Mapping[str, int], columns: Mapping[str, Any], most_values: int = MOST_VALUES) -> None:
        self._known, self._columns, self._most_values = known, columns, most_values
        self.values = 0  # Read so far, with each repeat counted in full.
        self._in_this_step = 0

    def read(self, kind: inspect.Type, name: str, count: int, copies: Numbers | None = None) -> Reading[list[Any]]:
        """Reads `count` values of a type from the column `name` and the columns below it.

        Within a record that is repeated, `copies` says how many times each value will be shown.
        """
        self.values += count if copies is None else int(copies.sum())
        if count > MOST_ROWS or self.values > self._most_values:
            raise ValueError(f"it holds more than the limit of {MOST_ROWS:,} rows or {self._most_values:,} values")
        if name not in self._known:
            raise MissingField(f"it lacks {name}")
        if not count:
            return []
        self._in_this_step += count
        if self._in_this_step > VALUES_A_STEP:
            self._in_this_step = 0
            yield
        match kind:
            case inspect.StructType():
                return (yield from self._structs(kind, name, count, copies))
            case inspect.TupleType():
                columns = []
                for part in parts_in(kind, name):
                    columns.append((yield from self.read(*part, count, copies)))
                return list(zip(*columns, strict=True))
            case inspect.VarTupleType() | inspect.UnionType() if name not in self._columns:
                return [() if isinstance(kind, inspect.VarTupleType) else None] * count
            case inspect.VarTupleType():
                return (yield from self._lists(kind, name, count, copies))
            case inspect.UnionType():
                return (yield from self._members(kind, name, count, copies))
            case inspect.StrType():
                return self._words(name, count)
            case inspect.LiteralType():  # A look that this release lacks falls back to one that it has.
                return [word if word in kind.values else kind.values[0] for word in self._words(name, count)]
            case inspect.FloatType():
                return list(
                    (self._numbers(name, count) / self._known[name]).clip(-largest(name), largest(name)).tolist()
                )
            case inspect.IntType():
                return list(self._numbers(name, count).clip(-largest(name), largest(name)).tolist())
            case inspect.BoolType():
                return list(self._numbers(name, count).astype(bool).tolist())
        return [b""] * count  # Packed shots, which are stored as straight runs.

    def has(self, name: str) -> bool:
        return name in self._columns

    def _structs(self, kind: inspect.StructType, name: str, count: int, copies: Numbers | None) -> Reading[list[Any]]:
        by_id = np.argsort(self._numbers(name, count), kind="stable") if has_ids(kind) else None
        if copies is not None and by_id is not None:
            copies = copies[by_id]
        rows = list(map(kind.cls, *(yield from self.fields(kind, name, count, copies))))
        return rows if by_id is None else picked(rows, np.argsort(by_id))

    def fields(
        self, kind: inspect.StructType, name: str, count: int, copies: Numbers | None = None
    ) -> Reading[list[list[Any]]]:
        """Reads `count` structs as a list for each of their fields."""
        columns = []
        for field, (part, part_name) in zip(kind.fields, parts_in(kind, name), strict=True):
            if part_name not in self._known and not field.required:
                factory = field.default_factory
                columns.append([field.default if factory is msgspec.NODEFAULT else factory()] * count)
            elif part_name + REPEATS in self._columns:
                columns.append((yield from self._repeated(part, part_name, count, copies)))
            else:
                columns.append((yield from self.read(part, part_name, count, copies)))
        return columns

    def _repeated(self, kind: inspect.Type, name: str, count: int, copies: Numbers | None) -> Reading[list[Any]]:
        is_new = self._numbers(name + REPEATS, count) != 0
        if not is_new[0]:
            raise ValueError("a column begins with a repeat")
        which = is_new.cumsum() - 1
        copies = np.bincount(which, copies).astype(np.int64)
        return picked((yield from self.read(kind, name, len(copies), copies)), which)

    def _lists(self, kind: inspect.VarTupleType, name: str, count: int, copies: Numbers | None) -> Reading[list[Any]]:
        lengths = self._numbers(name, count)
        if lengths.min() < 0 or lengths.max() > MOST_ROWS or (total := int(lengths.sum())) > MOST_ROWS:
            raise ValueError(f"it holds a list of more than the limit of {MOST_ROWS:,} rows")
        if copies is not None:
            copies = copies.repeat(lengths)[by_place(lengths)]
        lists = _lists_of((yield from self.read(kind.item_type, f"{name}.*", total, copies)), lengths)
        if isinstance(kind.item_type, inspect.UnionType):  # An event of an unknown kind was read as None.
            return [tuple(filter(None, each)) for each in lists]
        return lists

    def _members(self, kind: inspect.UnionType, name: str, count: int, copies: Numbers | None) -> Reading[list[Any]]:
        tags, found = self._words(name, count), {}
        for part, part_name in parts_in(kind, name):
            if (tag := tag_of(part)) in tags:
                its_copies = None if copies is None else copies[[each == tag for each in tags]]
                found[tag] = iter((yield from self.read(part, part_name, tags.count(tag), its_copies)))
        return [next(found[tag]) if tag in found else None for tag in tags]

    def _numbers(self, name: str, count: int) -> Numbers:
        return unpack(self._columns.get(name, b""), count)

    def _words_and_places(self, name: str, count: int) -> tuple[list[str], Numbers]:
        words, data = msgspec.msgpack.decode(self._columns.get(name, b""), type=_Words)
        if len(words) > count:
            raise ValueError("a column has more words than rows")
        return words, unpack(data, count)

    def _words(self, name: str, count: int) -> list[str]:
        words, places = self._words_and_places(name, count)
        if places.min() < 0 or places.max() >= len(words):
            raise ValueError("a column names a word that it lacks")
        clipped = {place: words[place][:LONGEST_TEXT] for place in set(places.tolist())}
        return [clipped[place] for place in places.tolist()]
