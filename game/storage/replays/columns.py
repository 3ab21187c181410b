"""Any list of views as named columns, and back. It follows the views' type annotations, so a new field needs no code.

A column is named by the way to its field, such as `frame.units.*.x`. Reading goes by those names: a field that the
file lacks takes its default, and a column that no field asks for is left alone.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, pairwise
from operator import attrgetter, itemgetter
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta, inspect

from game.storage.replays.numbers import Numbers, pack, unpack
from game.storage.replays.precision import largest, parts_of

MOST_VALUES = 5_000_000  # In all the columns of a chunk together.
MOST_ROWS = 250_000  # In one column.
LONGEST_TEXT = 500

Column = tuple[str, bytes]
_Words = tuple[Annotated[list[str], Meta(max_length=MOST_ROWS)], bytes]


class MissingField(ValueError):
    """A field has no default, and the file has no column for it."""


def names_in(kind: inspect.Type, name: str) -> Iterator[str]:
    """Every column that values of this type can fill."""
    yield name
    for part, part_name in _parts(kind, name):
        yield from names_in(part, part_name)


def _parts(kind: inspect.Type, name: str) -> list[tuple[inspect.Type, str]]:
    match kind:
        case inspect.StructType():
            return [(field.type, f"{name}.{field.name}") for field in kind.fields]
        case inspect.TupleType():
            return [(part, f"{name}.{place}") for place, part in enumerate(kind.item_types)]
        case inspect.VarTupleType():
            return [(kind.item_type, f"{name}.*")]
        case inspect.UnionType():
            return [(part, f"{name}.{_tag(part)}") for part in kind.types if not isinstance(part, inspect.NoneType)]
    return []


def _tag(kind: inspect.Type) -> str:
    return str(kind.tag) if isinstance(kind, inspect.StructType) and kind.tag else "?"


def _has_ids(kind: inspect.Type) -> bool:
    return isinstance(kind, inspect.StructType) and kind.fields[0].name == "id"


def _by_place(lengths: Numbers) -> Numbers:
    """The order that takes the first item of every list, then the second of each, so that like follows like."""
    places = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
    return np.argsort(places, kind="stable")


def _items_by_place(lists: Sequence[Any], lengths: Numbers) -> list[Any]:
    if lengths.min() == lengths.max():  # As with plates. This halves the longest step of packing.
        return list(chain.from_iterable(zip(*lists, strict=True)))
    return _picked(list(chain.from_iterable(lists)), _by_place(lengths))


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


def write_columns(kind: inspect.Type, name: str, values: Sequence[Any]) -> Iterator[Column]:
    """One at a time, so that the caller can spread the work over many frames."""
    if not values:
        return
    parts = _parts(kind, name)
    match kind:
        case inspect.StructType() | inspect.TupleType():
            rows = values
            if _has_ids(kind):  # The rows of one unit then lie together, and differ little.
                ids = np.array([value.id for value in values], np.int64)
                yield name, pack(ids)
                rows = _picked(values, np.argsort(ids, kind="stable"))
            for place, part in enumerate(parts):
                get = attrgetter(kind.fields[place].name) if isinstance(kind, inspect.StructType) else itemgetter(place)
                yield from write_columns(*part, list(map(get, rows)))
        case inspect.VarTupleType():
            lengths = np.fromiter(map(len, values), np.int64)
            yield name, pack(lengths)
            yield from write_columns(*parts[0], _items_by_place(values, lengths))
        case inspect.UnionType():
            tags = ["" if value is None else _tag_of(value) for value in values]
            yield name, _pack_words(tags)
            for member, at in parts:
                tag = _tag(member)
                yield from write_columns(member, at, [v for v, t in zip(values, tags, strict=True) if t == tag])
        case inspect.StrType() | inspect.LiteralType():
            yield name, _pack_words(values)
        case inspect.FloatType():
            fractions = np.nan_to_num(np.array(values, float)).clip(-1e12, 1e12)
            yield name, pack(np.rint(fractions * parts_of(name)).astype(np.int64))
        case inspect.IntType() | inspect.BoolType():
            yield name, pack(np.array(values, np.int64))


def _tag_of(value: object) -> str:
    return str(value.__struct_config__.tag or "?") if isinstance(value, msgspec.Struct) else "?"


def _pack_words(values: Sequence[str]) -> bytes:
    places = {word: place for place, word in enumerate(dict.fromkeys(values))}
    return msgspec.msgpack.encode((list(places), pack(np.fromiter(map(places.__getitem__, values), np.int64))))


class ColumnReader:
    """Every fault is a ValueError. `known` has the file's columns, each with the parts that it divides one into."""

    def __init__(self, known: Mapping[str, int], columns: Mapping[str, bytes]) -> None:
        self._known, self._columns = known, columns
        self.values = 0  # Read so far.

    def read(self, kind: inspect.Type, name: str, count: int) -> list[Any]:
        self.values += count
        if count > MOST_ROWS or self.values > MOST_VALUES:
            raise ValueError(f"it holds more than the limit of {MOST_ROWS:,} rows or {MOST_VALUES:,} values")
        if name not in self._known:
            raise MissingField(f"it lacks {name}")
        if not count:
            return []
        match kind:
            case inspect.StructType():
                return self._structs(kind, name, count)
            case inspect.TupleType():
                return list(zip(*(self.read(*part, count) for part in _parts(kind, name)), strict=True))
            case inspect.VarTupleType():
                return self._lists(kind, name, count)
            case inspect.UnionType():
                tags = self._words(name, count)
                parts = [part for part in _parts(kind, name) if _tag(part[0]) in tags]
                found = {_tag(part): iter(self.read(part, at, tags.count(_tag(part)))) for part, at in parts}
                return [next(found[tag]) if tag in found else None for tag in tags]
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
        return [b""] * count  # Packed shots, which are stored as flights.

    def _structs(self, kind: inspect.StructType, name: str, count: int) -> list[Any]:
        columns = []
        for field, (part, part_name) in zip(kind.fields, _parts(kind, name), strict=True):
            if part_name in self._known or field.required:
                columns.append(self.read(part, part_name, count))
            else:
                factory = field.default_factory
                columns.append([field.default if factory is msgspec.NODEFAULT else factory()] * count)
        rows = list(map(kind.cls, *columns))
        if _has_ids(kind):
            return _picked(rows, np.argsort(np.argsort(self._numbers(name, count), kind="stable")))
        return rows

    def _lists(self, kind: inspect.VarTupleType, name: str, count: int) -> list[Any]:
        lengths = self._numbers(name, count)
        if lengths.min() < 0 or lengths.max() > MOST_ROWS:
            raise ValueError(f"it holds a list of more than the limit of {MOST_ROWS:,} rows")
        lists = _lists_of(self.read(kind.item_type, f"{name}.*", int(lengths.sum())), lengths)
        if isinstance(kind.item_type, inspect.UnionType):  # An event of an unknown kind was read as None.
            return [tuple(filter(None, each)) for each in lists]
        return lists

    def _numbers(self, name: str, count: int) -> Numbers:
        return unpack(self._columns.get(name, b""), count)

    def _words(self, name: str, count: int) -> list[str]:
        words, data = msgspec.msgpack.decode(self._columns.get(name, b""), type=_Words)
        if len(words) > count:
            raise ValueError("a column has more words than rows")
        places = unpack(data, count)
        if places.min() < 0 or places.max() >= len(words):
            raise ValueError("a column names a word that it lacks")
        return _picked([word[:LONGEST_TEXT] for word in words], places)
