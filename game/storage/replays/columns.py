"""Any list of views as named columns, and back. It follows the views' type annotations, so a new field needs no code.

A column is named by the way to its field, such as `frame.units.*.x`. Reading goes by those names: a field that the
file lacks takes its default, and a column that no field asks for is left alone.

Most of what a snapshot holds is empty, or is as it was a tick ago. So a column of nothing but `None` or `()` is left
out. And a record that repeats the one above it is only marked as such, in a column whose name ends in `REPEATS`.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, compress, pairwise, zip_longest
from operator import attrgetter, itemgetter, ne
from typing import Annotated, Any, Literal, TypeVar

import msgspec
import numpy as np
from msgspec import Meta, inspect
from msgspec.structs import astuple

from game.storage.replays.numbers import Numbers, as_numbers, largest, pack_fractions, pack_whole, parts_of, unpack

MOST_VALUES = 5_000_000  # In all the columns of a chunk together.
MOST_ROWS = 250_000  # In one column.
VALUES_A_STEP = 3000  # Reading yields after so many.
LONGEST_TEXT = 500
REPEATS = ".="
MANY = 200  # More records than this are taken apart a field at a time, so that no step of the work is long.

Holds = Literal["fractions", "whole numbers", "words"]
_STORABLE = (
    inspect.StrType | inspect.LiteralType | inspect.FloatType | inspect.IntType | inspect.BoolType | inspect.BytesType
)
_COMPOUND = inspect.StructType | inspect.TupleType | inspect.VarTupleType | inspect.UnionType
_Pieces = Iterable[tuple["Column | Splitter", Sequence[Any]]]
_ID = attrgetter("id")
_NOTHING = object()
_Words = tuple[Annotated[list[str], Meta(max_length=MOST_ROWS)], bytes]


class MissingField(ValueError):
    """A field has no default, and the file has no column for it."""


def names_in(kind: inspect.Type, name: str) -> Iterator[str]:
    """Every column that values of this type can fill."""
    yield name
    for part, part_name in _parts(kind, name):
        if _may_repeat(kind, part):
            yield part_name + REPEATS
        yield from names_in(part, part_name)


def _parts(kind: inspect.Type, name: str) -> list[tuple[inspect.Type, str]]:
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
            return [(part, f"{name}.{_tag(part)}") for part in members]
    if not isinstance(kind, _STORABLE):
        raise TypeError(f"{name} is of a type that no column can hold: use a tuple, a struct, a number or a string")
    return []


def _tag(kind: inspect.Type) -> str:
    return str(kind.tag) if isinstance(kind, inspect.StructType) and kind.tag else "?"


def _has_ids(kind: inspect.Type) -> bool:
    return isinstance(kind, inspect.StructType) and kind.fields[0].name == "id"


def _may_repeat(kind: inspect.Type, part: inspect.Type) -> bool:
    """Repeats are looked for where one row follows another in time: in a snapshot, and in a thing that has an id."""
    lasts = isinstance(kind, inspect.StructType) and kind.fields[0].name in ("id", "tick")
    return lasts and isinstance(part, _COMPOUND)


def _by_place(lengths: Numbers) -> Numbers:
    """The order that takes the first item of every list, then the second of each, so that like follows like."""
    places = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
    return np.argsort(places, kind="stable")


def _items_by_place(lists: Sequence[Any], lengths: list[int]) -> Sequence[Any]:
    if lengths.count(lengths[0]) == len(lengths):
        return list(chain.from_iterable(zip(*lists, strict=True)))
    if len(lists) > MANY or max(lengths) > MANY:
        return _picked(list(chain.from_iterable(lists)), _by_place(as_numbers(lengths)))
    # A report has only a few short lists, for which this is done before NumPy has started.
    places = zip_longest(*filter(None, lists), fillvalue=_NOTHING)
    return [item for items in places for item in items if item is not _NOTHING]


def _lists_of(items: list[Any], lengths: Numbers) -> list[tuple[Any, ...]]:
    """Undoes `_items_by_place`."""
    count = len(lengths)
    if not items:
        return [()] * count
    if lengths.min() == lengths.max():
        return list(zip(*(items[start : start + count] for start in range(0, len(items), count)), strict=True))
    ordered = tuple(_picked(items, np.argsort(_by_place(lengths))))
    return [ordered[start:end] for start, end in pairwise([0, *lengths.cumsum().tolist()])]


def _picked(values: Sequence[Any], order: Numbers) -> list[Any]:
    return [values[index] for index in order.tolist()]


class Column:
    """A place for plain values, all of one kind."""

    __slots__ = ("holds", "name", "parts")

    def __init__(self, name: str, holds: Holds) -> None:
        self.name, self.holds, self.parts = name, holds, parts_of(name)

    def pack(self, values: Sequence[Any]) -> bytes:
        """Returns the values as a replay has them."""
        if self.holds == "fractions":
            return pack_fractions(values, self.parts)
        if self.holds == "whole numbers":
            return pack_whole(values)
        places = {word: place for place, word in enumerate(dict.fromkeys(values))}
        return msgspec.msgpack.encode((list(places), pack_whole(list(map(places.__getitem__, values)))))


class Splitter:
    """Takes values of one compound type apart. `split` gives each part's values, with a column or another splitter."""

    __slots__ = ("blank", "split")

    def __init__(self, split: Callable[[Sequence[Any]], _Pieces], blank: object = _NOTHING) -> None:
        self.split, self.blank = split, blank

    def needs_columns(self, values: Sequence[Any]) -> bool:
        """Whether there is anything in these values that a reader would not assume."""
        return bool(values) and not (values[0] is self.blank and values.count(self.blank) == len(values))

    def one_by_one(self, values: Sequence[Any]) -> Iterator[tuple[Column, Sequence[Any]]]:
        """Yields the columns one at a time, so that the caller can spread the work over many frames."""
        for part, part_values in self.split(values):
            if isinstance(part, Column):
                yield part, part_values
            elif part.needs_columns(part_values):
                yield from part.one_by_one(part_values)


def write_columns(kind: inspect.Type, name: str, values: Sequence[Any]) -> Iterator[tuple[str, bytes]]:
    """Yields the name and the bytes of each column that these values fill."""
    if values:
        for column, column_values in splitter_of(kind, name).one_by_one(values):
            yield column.name, column.pack(column_values)


def splitter_of(kind: inspect.Type, name: str) -> Splitter:
    """Works out once how to take a compound type apart, down to its columns."""
    parts = [_writer_of(*part) for part in _parts(kind, name)]
    match kind:
        case inspect.VarTupleType():
            return Splitter(partial(_split_lists, Column(name, "whole numbers"), parts[0]), blank=())
        case inspect.UnionType():
            tags = {getattr(part, "cls", None): _tag(part) for part, _ in _parts(kind, name)}
            tag_by_type = defaultdict(lambda: "?", {**tags, type(None): ""})
            members = dict(zip(tags.values(), parts, strict=True))
            return Splitter(partial(_split_union, Column(name, "words"), tag_by_type, members), blank=None)
        case inspect.StructType():
            for place, (part, part_name) in enumerate(_parts(kind, name)):
                if isinstance(inner := parts[place], Splitter) and _may_repeat(kind, part):
                    marks = Column(part_name + REPEATS, "whole numbers")
                    parts[place] = Splitter(partial(_split_repeats, marks, inner), inner.blank)
            fields = partial(_split_fields, parts, [attrgetter(field.name) for field in kind.fields])
            return Splitter(partial(_split_by_id, Column(name, "whole numbers"), fields) if _has_ids(kind) else fields)
    return Splitter(partial(_split_fields, parts, list(map(itemgetter, range(len(parts))))))


def _writer_of(kind: inspect.Type, name: str) -> Column | Splitter:
    match kind:
        case inspect.FloatType():
            return Column(name, "fractions")
        case inspect.IntType() | inspect.BoolType():
            return Column(name, "whole numbers")
        case inspect.StrType() | inspect.LiteralType():
            return Column(name, "words")
        case inspect.BytesType():  # Packed shots, which are stored as straight runs.
            return Splitter(lambda values: ())
    return splitter_of(kind, name)


def _split_fields(parts: list[Column | Splitter], getters: list[Any], values: Sequence[Any]) -> _Pieces:
    """Takes structs or tuples apart."""
    if len(values) > MANY:
        return ((part, list(map(getter, values))) for part, getter in zip(parts, getters, strict=True))
    rows = values if not values or isinstance(values[0], tuple) else map(astuple, values)
    return zip(parts, zip(*rows))  # noqa: B905 (The keyword doubles what a short column costs.)


def _split_by_id(ids: Column, fields: Callable[[Sequence[Any]], _Pieces], values: Sequence[Any]) -> _Pieces:
    """In the order of their ids, the rows of one unit lie together and differ little."""
    yield ids, list(map(_ID, values))
    yield from fields(sorted(values, key=_ID))


def _split_repeats(marks: Column, inner: Splitter, values: Sequence[Any]) -> _Pieces:
    is_new = [True, *map(ne, values[1:], values)]
    if not all(is_new):
        yield marks, is_new
        values = list(compress(values, is_new))
    yield from inner.split(values)


def _split_lists(own: Column, item: Column | Splitter, values: Sequence[Any]) -> _Pieces:
    lengths = list(map(len, values))
    if any(lengths):
        yield own, lengths
        yield item, _items_by_place(values, lengths)


def _split_union(
    own: Column, tag_by_type: Mapping[Any, str], members: Mapping[str, Column | Splitter], values: Sequence[Any]
) -> _Pieces:
    tags = list(map(tag_by_type.__getitem__, map(type, values)))
    if len(members) == 1:
        (member,) = members.values()
        return (own, tags), (member, list(compress(values, tags)))
    by_tag = defaultdict(list)
    for tag, value in zip(tags, values, strict=True):
        by_tag[tag].append(value)
    return [(own, tags), *[(members[tag], found) for tag, found in by_tag.items() if tag]]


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
                for part in _parts(kind, name):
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

    def _structs(self, kind: inspect.StructType, name: str, count: int, copies: Numbers | None) -> Reading[list[Any]]:
        by_id = np.argsort(self._numbers(name, count), kind="stable") if _has_ids(kind) else None
        if copies is not None and by_id is not None:
            copies = copies[by_id]
        columns = []
        for field, (part, part_name) in zip(kind.fields, _parts(kind, name), strict=True):
            if part_name not in self._known and not field.required:
                factory = field.default_factory
                columns.append([field.default if factory is msgspec.NODEFAULT else factory()] * count)
            elif part_name + REPEATS in self._columns:
                columns.append((yield from self._repeated(part, part_name, count, copies)))
            else:
                columns.append((yield from self.read(part, part_name, count, copies)))
        rows = list(map(kind.cls, *columns))
        return rows if by_id is None else _picked(rows, np.argsort(by_id))

    def _repeated(self, kind: inspect.Type, name: str, count: int, copies: Numbers | None) -> Reading[list[Any]]:
        is_new = self._numbers(name + REPEATS, count) != 0
        if not is_new[0]:
            raise ValueError("a column begins with a repeat")
        which = is_new.cumsum() - 1
        copies = np.bincount(which, copies).astype(np.int64)
        return _picked((yield from self.read(kind, name, len(copies), copies)), which)

    def _lists(self, kind: inspect.VarTupleType, name: str, count: int, copies: Numbers | None) -> Reading[list[Any]]:
        lengths = self._numbers(name, count)
        if lengths.min() < 0 or lengths.max() > MOST_ROWS or (total := int(lengths.sum())) > MOST_ROWS:
            raise ValueError(f"it holds a list of more than the limit of {MOST_ROWS:,} rows")
        if copies is not None:
            copies = copies.repeat(lengths)[_by_place(lengths)]
        lists = _lists_of((yield from self.read(kind.item_type, f"{name}.*", total, copies)), lengths)
        if isinstance(kind.item_type, inspect.UnionType):  # An event of an unknown kind was read as None.
            return [tuple(filter(None, each)) for each in lists]
        return lists

    def _members(self, kind: inspect.UnionType, name: str, count: int, copies: Numbers | None) -> Reading[list[Any]]:
        tags, found = self._words(name, count), {}
        for part, part_name in _parts(kind, name):
            if (tag := _tag(part)) in tags:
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
