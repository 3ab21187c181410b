"""Any list of views as named columns, and back. It follows the views' type annotations, so a new field needs no code.

A column is named by the way to its field, such as `frame.units.*.x`. Reading goes by those names: a field that the
file lacks takes its default, and a column that no field asks for is left alone.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain, pairwise
from operator import attrgetter
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta, inspect
from msgspec.structs import astuple
from numpy.typing import NDArray

MOST_VALUES = 5_000_000  # In all the columns of a chunk together.
MOST_ROWS = 250_000  # In one column.
LONGEST_TEXT = 500
FEW = 12  # A column of no more numbers than this is packed without NumPy.
LARGEST_FRACTION = 1e12
MOST_DIFFERENCES = 2  # Smooth motion has second differences near zero.

# How finely a number is stored, and how large it may be, both go by the name of its field.
STEP_PARTS = 64  # A shot's step is rounded to this many parts of a field unit.
_PLACES = "x y drift_x drift_y point points origin path outline wedges bounce mending start end ends boss length speed"
_LEVELS = "thrust slide progress dash beam shift left multiplier_left wave_progress seconds_left"
_PARTS = dict.fromkeys(_PLACES.split(), 8) | dict.fromkeys(_LEVELS.split(), 120) | {"dx": STEP_PARTS, "dy": STEP_PARTS}
_FINEST = 1000
_UNLIMITED = 2**63 - 1

# Drawing loops over these or makes a picture of their size, so a damaged file must not make them huge.
_COUNTS = "charges phase phases pellets level lives wins wins_needed waves tasks multiplier shots bounces act player"
_SIZES = "half_length half_width half_size radius size fuse damage dx dy"
_LARGEST = dict.fromkeys(_COUNTS.split(), 1000) | dict.fromkeys(_SIZES.split(), 2000)
_LARGEST |= dict.fromkeys(_PLACES.split(), 20_000) | {"thrust": 10, "slide": 10}

Numbers = NDArray[np.int64]
Column = tuple[str, bytes]
_STORABLE = (
    inspect.StrType | inspect.LiteralType | inspect.FloatType | inspect.IntType | inspect.BoolType | inspect.BytesType
)
_Split = tuple[bytes | None, Iterable[tuple["ColumnWriter", Sequence[Any]]]]
_ID = attrgetter("id")
_Words = tuple[Annotated[list[str], Meta(max_length=MOST_ROWS)], bytes]


class MissingField(ValueError):
    """A field has no default, and the file has no column for it."""


@cache
def parts_of(column: str) -> int:
    """The precision of a column: its numbers are stored as whole multiples of 1 / `parts_of(column)`."""
    return _PARTS.get(_field(column), _FINEST)


@cache
def largest(column: str) -> int:
    """The largest size that a number in this column is given when it is read."""
    if column.endswith(".scored.points"):  # A score, where any other `points` are places.
        return _UNLIMITED
    return _LARGEST.get(_field(column), _UNLIMITED)


def _field(column: str) -> str:
    return next(word for word in reversed(column.split(".")) if word.isidentifier())


def pack(numbers: Numbers) -> bytes:
    """Turns whole numbers into bytes that compress well.

    The numbers are replaced by their first or second differences if those are smaller. Two bytes say which, and how
    many bytes each number takes. Then come the lowest bytes of all the numbers, then the next lowest, and so on.
    """
    if not np.count_nonzero(numbers):
        return bytes(2)
    forms = np.empty((MOST_DIFFERENCES + 1, len(numbers)), np.int64)
    forms[:] = numbers
    for level in range(MOST_DIFFERENCES):
        np.subtract(forms[level, 1:], forms[level, :-1], out=forms[level + 1, 1:])
    differences = int(np.log2(np.abs(forms.astype(np.float32)) + 1).sum(axis=1).argmin())
    best: Numbers = forms[differences]
    folded = ((best << 1) ^ (best >> 63)).astype("<u8")  # 0, -1, 1, -2 become 0, 1, 2, 3.
    width = (int(folded.max()).bit_length() + 7) // 8
    return bytes((differences, width)) + folded.view(np.uint8).reshape(-1, 8)[:, :width].T.tobytes()


def unpack(data: bytes, count: int) -> Numbers:
    """Undoes `pack`. Data of the wrong length raises ValueError."""
    if len(data) < 2 or data[0] > MOST_DIFFERENCES or data[1] > 8 or len(data) != 2 + data[1] * count:
        raise ValueError("a column has the wrong length")
    wide = np.zeros((count, 8), np.uint8)
    wide[:, : data[1]] = np.frombuffer(data, np.uint8, offset=2).reshape(data[1], count).T
    folded = wide.view("<u8").ravel()
    numbers: Numbers = (folded >> 1).astype(np.int64) ^ -(folded & 1).astype(np.int64)
    for _ in range(data[0]):
        numbers = numbers.cumsum()
    return numbers


def names_in(kind: inspect.Type, name: str) -> Iterator[str]:
    """Every column that values of this type can fill."""
    yield name
    for part, part_name in _parts(kind, name):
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
            return [(part, f"{name}.{_tag(part)}") for part in kind.types if not isinstance(part, inspect.NoneType)]
    if not isinstance(kind, _STORABLE):
        raise TypeError(f"{name} is of a type that no column can hold: use a tuple, a struct, a number or a string")
    return []


def _tag(kind: inspect.Type) -> str:
    return str(kind.tag) if isinstance(kind, inspect.StructType) and kind.tag else "?"


def _has_ids(kind: inspect.Type) -> bool:
    return isinstance(kind, inspect.StructType) and kind.fields[0].name == "id"


def _by_place(lengths: Numbers) -> Numbers:
    """The order that takes the first item of every list, then the second of each, so that like follows like."""
    places = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
    return np.argsort(places, kind="stable")


def _items_by_place(lists: Sequence[Any], lengths: list[int]) -> list[Any]:
    if min(lengths) == max(lengths):  # As with plates. This halves the longest step of packing.
        return list(chain.from_iterable(zip(*lists, strict=True)))
    return _picked(list(chain.from_iterable(lists)), _by_place(np.array(lengths)))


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
    """Yields the columns of these values one at a time, so that the caller can spread the work over many frames."""
    return ColumnWriter(kind, name).one_by_one(values)


class ColumnWriter:
    """Writes the values of one type. It remembers the last of them, which pays when it is given many short series."""

    def __init__(self, kind: inspect.Type, name: str) -> None:
        self.kind, self.name = kind, name
        self._last_values: Sequence[Any] = ()
        self._last_columns: list[Column] = []

    @cached_property
    def _parts(self) -> list["ColumnWriter"]:
        return [ColumnWriter(*part) for part in _parts(self.kind, self.name)]

    def one_by_one(self, values: Sequence[Any]) -> Iterator[Column]:
        if values:
            data, parts = self._split(values)
            if data is not None:
                yield self.name, data
            for part, part_values in parts:
                yield from part.one_by_one(part_values)

    def columns(self, values: Sequence[Any]) -> list[Column]:
        """Returns the same columns all at once. Those whose values are as they were last time are not packed again."""
        data, parts = self._split(values)
        columns = [] if data is None else [(self.name, data)]
        for part, part_values in parts:
            if part_values:
                if part_values != part._last_values:
                    part._last_values, part._last_columns = part_values, part.columns(part_values)
                columns += part._last_columns
        return columns

    @cached_property
    def _split(self) -> Callable[[Sequence[Any]], _Split]:
        """The function that returns this type's own column, if it has one, and the values of each of its parts."""
        match self.kind:
            case inspect.FloatType():
                precision = parts_of(self.name)
                return lambda values: (_pack_fractions(values, precision), ())
            case inspect.IntType() | inspect.BoolType():
                return lambda values: (_pack_whole(values), ())
            case inspect.StrType() | inspect.LiteralType():
                return lambda values: (_pack_words(values), ())
            case inspect.TupleType():
                return lambda values: (None, self._fields(values))
            case inspect.StructType() if _has_ids(self.kind):
                return self._split_by_id
            case inspect.StructType():
                return lambda values: (None, self._fields(map(astuple, values)))
            case inspect.VarTupleType():
                return self._split_lists
            case inspect.UnionType():
                return self._split_union
        return lambda values: (None, ())  # Packed shots, which are stored as straight runs.

    def _fields(self, rows: Iterable[Sequence[Any]]) -> Iterable[tuple["ColumnWriter", Sequence[Any]]]:
        return zip(self._parts, zip(*rows, strict=True), strict=True)

    def _split_by_id(self, values: Sequence[Any]) -> _Split:
        """In the order of their ids, the rows of one unit lie together and differ little."""
        return _pack_whole(list(map(_ID, values))), self._fields(map(astuple, sorted(values, key=_ID)))

    def _split_lists(self, values: Sequence[Any]) -> _Split:
        lengths = list(map(len, values))
        return _pack_whole(lengths), [(self._parts[0], _items_by_place(values, lengths))]

    def _split_union(self, values: Sequence[Any]) -> _Split:
        tags = ["" if value is None else _tag_of(value) for value in values]
        members: dict[str, list[Any]] = {tag: [] for tag in tags}
        for tag, value in zip(tags, values, strict=True):
            members[tag].append(value)
        return _pack_words(tags), [(part, members[tag]) for tag, part in self._members if tag in members]

    @cached_property
    def _members(self) -> list[tuple[str, "ColumnWriter"]]:
        return [(_tag(part.kind), part) for part in self._parts]


def _pack_fractions(values: Sequence[float], parts: int) -> bytes:
    if len(values) <= FEW and sum(map(abs, values)) < LARGEST_FRACTION:
        return _pack_whole([round(value * parts) for value in values])
    fractions = np.fromiter(values, float, len(values))
    if not np.abs(fractions).max() < LARGEST_FRACTION:
        fractions = np.nan_to_num(fractions).clip(-LARGEST_FRACTION, LARGEST_FRACTION)
    return pack(np.rint(fractions * parts).astype(np.int64))


def _pack_whole(values: Sequence[int]) -> bytes:
    """Does as `pack` does. A few numbers gain little by differences, and NumPy would take longer to start on them."""
    if not any(values):
        return bytes(2)
    if len(values) > FEW:
        return pack(np.fromiter(values, np.int64, len(values)))
    folded = [(value << 1) ^ (value >> 63) for value in values]
    width = (max(folded).bit_length() + 7) // 8
    if width == 1:
        return bytes((0, 1, *folded))
    return bytes((0, width, *[(value >> shift) & 255 for shift in range(0, 8 * width, 8) for value in folded]))


def _tag_of(value: object) -> str:
    return str(value.__struct_config__.tag or "?") if isinstance(value, msgspec.Struct) else "?"


def _pack_words(values: Sequence[str]) -> bytes:
    places = {word: place for place, word in enumerate(dict.fromkeys(values))}
    return msgspec.msgpack.encode((list(places), _pack_whole(list(map(places.__getitem__, values)))))


class ColumnReader:
    """Builds values from columns, and raises ValueError for any damage.

    `known` gives the precision of every column that the writer knew, including those that it had no values for.
    """

    def __init__(self, known: Mapping[str, int], columns: Mapping[str, bytes], most_values: int = MOST_VALUES) -> None:
        self._known, self._columns, self._most_values = known, columns, most_values
        self.values = 0  # Read so far.

    def read(self, kind: inspect.Type, name: str, count: int) -> list[Any]:
        """Reads `count` values of a type from the column `name` and the columns below it."""
        self.values += count
        if count > MOST_ROWS or self.values > self._most_values:
            raise ValueError(f"it holds more than the limit of {MOST_ROWS:,} rows or {self._most_values:,} values")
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
        return [b""] * count  # Packed shots, which are stored as straight runs.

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
