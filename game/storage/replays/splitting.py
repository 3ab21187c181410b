"""Takes views apart into the columns that `columns.py` names and reads."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, compress, islice, zip_longest
from operator import attrgetter, itemgetter, ne
from typing import Any, Literal

import msgspec
from msgspec import inspect
from msgspec.structs import astuple

from game.storage.replays.columns import REPEATS, VALUES_A_STEP, by_place, has_ids, may_repeat, parts_in, tag_of
from game.storage.replays.numbers import as_numbers, pack_fractions, pack_whole, parts_of

MANY = 200  # More records than this are taken apart a field at a time, so that no step of the work is long.

Holds = Literal["fractions", "whole numbers", "words"]
_Pieces = Iterable[tuple["Column | Splitter", Sequence[Any]]]
_ID = attrgetter("id")
_NOTHING = object()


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

    def one_by_one(self, values: Sequence[Any]) -> Iterator[tuple[Column, Sequence[Any]] | None]:
        """Yields the columns one at a time, and None within a long one, so that the work can be spread over frames."""
        for part, part_values in self.split(values):
            if isinstance(part, Column):
                yield part, part_values
            elif part is _PAUSE:
                yield None
            elif part.needs_columns(part_values):
                yield from part.one_by_one(part_values)


_PAUSE = Splitter(lambda values: ())  # It comes with no values, and only marks a place where the work can stop.


def write_columns(kind: inspect.Type, name: str, values: Sequence[Any]) -> Iterator[tuple[str, bytes]]:
    """Yields the name and the bytes of each column that these values fill."""
    if values:
        for column, column_values in filter(None, splitter_of(kind, name).one_by_one(values)):
            yield column.name, column.pack(column_values)


def splitter_of(kind: inspect.Type, name: str) -> Splitter:
    """Works out once how to take a compound type apart, down to its columns."""
    parts = [_writer_of(*part) for part in parts_in(kind, name)]
    match kind:
        case inspect.VarTupleType():
            return Splitter(partial(_split_lists, Column(name, "whole numbers"), parts[0]), blank=())
        case inspect.UnionType():
            tags = {getattr(part, "cls", None): tag_of(part) for part, _ in parts_in(kind, name)}
            tag_by_type = defaultdict(lambda: "?", {**tags, type(None): ""})
            members = dict(zip(tags.values(), parts, strict=True))
            return Splitter(partial(_split_union, Column(name, "words"), tag_by_type, members), blank=None)
        case inspect.StructType():
            for place, (part, part_name) in enumerate(parts_in(kind, name)):
                if isinstance(inner := parts[place], Splitter) and may_repeat(kind, part):
                    marks = Column(part_name + REPEATS, "whole numbers")
                    parts[place] = Splitter(partial(_split_repeats, marks, inner), inner.blank)
            fields = partial(_split_fields, parts, [attrgetter(field.name) for field in kind.fields])
            return Splitter(partial(_split_by_id, Column(name, "whole numbers"), fields) if has_ids(kind) else fields)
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
        return _field_by_field(parts, getters, values)
    rows = values if not values or isinstance(values[0], tuple) else map(astuple, values)
    return zip(parts, zip(*rows))  # noqa: B905 (The keyword doubles what a short column costs.)


def _field_by_field(parts: list[Column | Splitter], getters: list[Any], values: Sequence[Any]) -> _Pieces:
    for part, getter in zip(parts, getters, strict=True):
        yield part, (yield from _listed_in_steps(map(getter, values)))


def _listed_in_steps(values: Iterator[Any]) -> Generator[tuple[Splitter, Sequence[Any]], None, list[Any]]:
    listed: list[Any] = []
    while some := list(islice(values, VALUES_A_STEP)):
        listed += some
        yield _PAUSE, ()
    return listed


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
        if len(values) > MANY or max(lengths) > MANY:
            items = yield from _listed_in_steps(chain.from_iterable(values))
            order = by_place(as_numbers(lengths)).data  # This gives plain numbers, one at a time.
            yield item, (yield from _listed_in_steps(map(items.__getitem__, order)))
        else:
            yield item, _few_by_place(values, lengths)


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


def _few_by_place(lists: Sequence[Any], lengths: list[int]) -> Sequence[Any]:
    """A report has only a few short lists, for which this is done before NumPy has started."""
    if lengths.count(lengths[0]) == len(lengths):
        return list(chain.from_iterable(zip(*lists, strict=True)))
    places = zip_longest(*filter(None, lists), fillvalue=_NOTHING)
    return [item for items in places for item in items if item is not _NOTHING]
