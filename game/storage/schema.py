"""From plain tables to typed data, led by the type's own annotations.

msgspec alone would refuse `Kind = "Mirror"` and `stack = 2.0`, and its messages hide the keys of a dict. So one walk
over the type respells what people write and words each mistake for them; msgspec then builds the result.
"""

import math
import re
import unicodedata
from collections.abc import Callable, Collection
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from game.storage.errors import DataError, clipped, flag_advice, misplaced, shown, unknown
from game.storage.syntax import Table

T = TypeVar("T")

_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)


class _Mistake(Exception):
    """Its arguments are the key and the cause."""


class _UnknownKey(_Mistake):
    """Its arguments are the table's key, the cause, and the key as it was written."""


def convert(path: Path, value: object, kind: type[T], where: str = "") -> T:
    """`value`, read from the key `where` of the file `path`, as a `kind`. Raises DataError."""
    try:
        return msgspec.convert(_conform(value, _type_info(kind), where), kind)
    except _UnknownKey as mistake:
        table, cause, key = mistake.args
        top = _type_info(kind)
        if not where and isinstance(top, inspect.StructType) and spelled(key, [field.name for field in top.fields]):
            cause = misplaced(key)
        raise DataError(path, table, cause) from None
    except _Mistake as mistake:
        raise DataError(path, *mistake.args) from None
    except msgspec.ValidationError as error:
        raise DataError(path, where, str(error)) from None


def folded(name: str) -> str:
    """The one spelling of a key or a name: `Twin Stick` and `twin-stick` are `twin_stick`."""
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", name).strip().casefold())


def spelled(name: str, valid: Collection[str]) -> str | None:
    """The valid name that `name` is a spelling of."""
    if name in valid:
        return name
    wanted = folded(name).replace("_", "")
    return next((each for each in valid if folded(each).replace("_", "") == wanted), None)


def below(where: str, key: str) -> str:
    return f"{where}.{clipped(key)}" if where else clipped(key)


def _conform(value: Any, kind: inspect.Type, where: str) -> Any:
    match kind:
        case inspect.Metadata():
            return _conform(value, kind.type, where)
        case inspect.UnionType():
            return _union(value, kind, where)
        case inspect.StructType():
            return _struct(value, kind, where)
        case inspect.DictType():
            return _dict(value, kind, where)
        case inspect.TupleType():
            _require(isinstance(value, list) and len(value) == len(kind.item_types), value, kind, where)
            return [_conform(value[index], item, f"{where}[{index}]") for index, item in enumerate(kind.item_types)]
        case inspect.CollectionType():
            _require(isinstance(value, list), value, kind, where)
            _check_length(len(value), kind, "entries", where)
            return [_conform(item, kind.item_type, f"{where}[{index}]") for index, item in enumerate(value)]
        case inspect.IntType() | inspect.FloatType():
            return _number(value, kind, where)
        case inspect.LiteralType() if isinstance(value, str):
            return _name(value, [str(each) for each in kind.values], "name", where)
        case inspect.LiteralType():
            _require(value in kind.values, value, kind, where)
        case inspect.StrType():
            _require(isinstance(value, str), value, kind, where)
            _check_length(len(value), kind, "characters", where)
        case inspect.BoolType():
            _require(isinstance(value, bool), value, kind, where)
    return value


def _union(value: Any, kind: inspect.UnionType, where: str) -> Any:
    options = [each for each in kind.types if not isinstance(each, inspect.NoneType)]
    if value is None and kind.includes_none:
        return None
    if len(options) == 1:
        return _conform(value, options[0], where)
    tagged = {str(each.tag): each for each in options if isinstance(each, inspect.StructType) and each.tag_field}
    if len(tagged) < len(options):
        return value  # A mixed union is left to msgspec.
    first = next(iter(tagged.values()))
    _require(isinstance(value, dict), value, first, where)
    for key, tag in value.items():
        if folded(key) == first.tag_field and isinstance(tag, str):
            return _struct(value, tagged[_name(tag, tagged, "name", below(where, key))], where)
    raise _Mistake(where, f'needs the key "{first.tag_field}", one of {", ".join(tagged)}')


def _struct(value: Any, kind: inspect.StructType, where: str) -> Any:
    if kind.array_like:
        return value
    _require(isinstance(value, dict), value, kind, where)
    fields = {field.encode_name: field.type for field in kind.fields}
    if kind.tag_field and kind.tag is not None:
        fields[kind.tag_field] = inspect.LiteralType((str(kind.tag),))
    table: Table = {}
    for key, item in value.items():
        if name := spelled(key, fields):
            _put(table, name, _conform(item, fields[name], below(where, name)), where)
        elif kind.forbid_unknown_fields:
            raise _UnknownKey(where, unknown("key", key, fields), key)
    for field in kind.fields:
        if field.required and field.encode_name not in table:
            raise _Mistake(where, f'the key "{field.encode_name}" is missing')
    return table


def _dict(value: Any, kind: inspect.DictType, where: str) -> Table:
    _require(isinstance(value, dict), value, kind, where)
    _check_length(len(value), kind, "entries", where)
    table: Table = {}
    for key, item in value.items():
        name = _conform(key, kind.key_type, where)
        _put(table, name, _conform(item, kind.value_type, below(where, name)), where)
    return table


def _number(value: Any, kind: inspect.IntType | inspect.FloatType, where: str) -> float:
    fits = (
        type(value) in (int, float)
        and abs(value) < 1e300  # False for NaN too.
        and (isinstance(kind, inspect.FloatType) or value == math.floor(value))
        and (kind.ge is None or value >= kind.ge)
        and (kind.gt is None or value > kind.gt)
        and (kind.le is None or value <= kind.le)
        and (kind.lt is None or value < kind.lt)
    )
    _require(fits, value, kind, where)
    return int(value) if isinstance(kind, inspect.IntType) else float(value)


def _name(value: str, valid: Collection[str], what: str, where: str) -> str:
    name = spelled(value, valid)
    if name is None:
        raise _Mistake(where, unknown(what, value, valid))
    return name


def _put(table: Table, key: str, value: object, where: str) -> None:
    if key in table:
        raise _Mistake(below(where, key), "is given twice")
    table[key] = value


def _check_length(
    length: int, kind: inspect.CollectionType | inspect.DictType | inspect.StrType, things: str, where: str
) -> None:
    if kind.max_length is not None and length > kind.max_length:
        raise _Mistake(where, f"has {length} {things}; the limit is {kind.max_length}")
    if kind.min_length is not None and length < kind.min_length:
        raise _Mistake(where, f"has {length} {things}; it needs at least {kind.min_length}")


def _require(fits: bool, value: object, kind: inspect.Type, where: str) -> None:
    if not fits:
        quoted = isinstance(value, str) and re.fullmatch(r"(?i)-?[\d.]+|true|false", value)
        advice = "; remove the quotes" if quoted else ""
        if isinstance(kind, inspect.BoolType):
            advice = flag_advice(shown(value).strip('"')) or advice
        raise _Mistake(where, f"must be {_described(kind)}, not {shown(value)}{advice}")


def _described(kind: inspect.Type) -> str:
    match kind:
        case inspect.IntType() | inspect.FloatType():
            noun = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
            if kind.ge is not None and kind.le is not None:
                return f"{noun} from {kind.ge:g} to {kind.le:g}"
            limits = {"at least": kind.ge, "above": kind.gt, "at most": kind.le, "below": kind.lt}
            bounds = " and ".join(f"{words} {limit:g}" for words, limit in limits.items() if limit is not None)
            return f"{noun} that is {bounds}" if bounds else noun
        case inspect.LiteralType():
            return f"one of {', '.join(map(str, kind.values))}"
        case inspect.TupleType():
            return f"a list of {len(kind.item_types)}"
        case inspect.CollectionType():
            return "a list"
        case inspect.StrType():
            return "text in quotes"
        case inspect.BoolType():
            return "true or false"
        case inspect.StructType() if needed := [field.encode_name for field in kind.fields if field.required]:
            return f"a table like {{ {', '.join(f'{name} = ...' for name in needed[:3])} }}"
    return "a table"
