"""From plain tables to typed data. msgspec does the checking, and this module adds the two things that it lacks.

It accepts what people write, such as `Kind = "Mirror"` and `stack = 2.0`. And it hands msgspec one value at a time, so
that a mistake can be told with its whole key and in plain words: msgspec's own messages leave out the keys of a dict.
"""

import math
import re
import unicodedata
from collections.abc import Collection
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

import msgspec
from msgspec import Struct

from game.files.errors import DataError, clipped, misplaced, unknown
from game.files.expected import mismatch
from game.files.syntax import Table

T = TypeVar("T")


class _Mistake(Exception):
    def __init__(self, where: str, cause: str, unknown_key: str = "") -> None:
        self.where, self.cause, self.unknown_key = where, cause, unknown_key


def convert(path: Path, value: object, kind: type[T], where: str = "") -> T:
    """`value`, read from the key `where` of the file `path`, as a `kind`. Raises DataError."""
    try:
        return cast(T, _convert(value, kind, where))
    except _Mistake as mistake:
        belongs_at_top = not where and _is_key_of(kind, mistake.unknown_key)
        cause = misplaced(mistake.unknown_key) if belongs_at_top else mistake.cause
        raise DataError(path, mistake.where, cause) from None


def folded(name: str) -> str:
    """The one spelling of a key or a name: `Twin Stick` and `twin-stick` are `twin_stick`."""
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", name).strip().casefold())


def spelled(name: str, valid: Collection[str]) -> str | None:
    """The valid name that `name` is a spelling of."""
    if name in valid:
        return name
    wanted = folded(name).replace("_", "")
    return next((each for each in valid if folded(each).replace("_", "") == wanted), None)


def _convert(value: Any, kind: Any, where: str) -> Any:
    try:
        return msgspec.convert(_respelled(value, kind, where), kind)
    except msgspec.ValidationError as error:
        raise _Mistake(where, mismatch(value, kind, error)) from None


def _respelled(value: Any, kind: Any, where: str) -> Any:
    """The value as msgspec wants it, with its parts converted. One of the wrong type is left for msgspec to refuse."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _respelled(value, parts[0], where)
    if origin in (Union, UnionType):
        return _respelled(value, _chosen(value, [part for part in parts if part is not NoneType], where), where)
    match value:
        case str() if origin is Literal:
            return _name(value, sorted(map(str, parts)), where)
        case float() if not math.isfinite(value):
            return value if kind is Any else None  # TOML has `nan` and `inf`, and msgspec would take them.
        case float() if kind is int and value.is_integer():
            return int(value)
        case list() if origin in (list, tuple, set, frozenset):
            kinds = parts if origin is tuple and ... not in parts else parts[:1] * len(value)
            if len(kinds) == len(value):
                return [_convert(item, kinds[index], f"{where}[{index}]") for index, item in enumerate(value)]
        case dict() if origin is dict:
            return _table([(_convert(key, parts[0], where), parts[1], item) for key, item in value.items()], where)
        case dict() if _is_struct(kind):
            return _struct(value, kind, where)
    return value


def _chosen(value: Any, options: list[Any], where: str) -> Any:
    """The member of a union that the value is meant as, or `object` if that is for msgspec to find."""
    if len(options) == 1:
        return options[0]
    if not (isinstance(value, dict) and all(map(_is_struct, options))):
        return object
    by_tag = {option.__struct_config__.tag: option for option in options}
    tag_key = options[0].__struct_config__.tag_field
    for key, tag in value.items():
        if folded(key) == tag_key and isinstance(tag, str):
            return by_tag[_name(tag, by_tag, _below(where, key))]
    raise _Mistake(where, f'needs the key "{tag_key}", one of {", ".join(by_tag)}')


def _struct(value: Table, kind: type[Struct], where: str) -> Table:
    keys = _keys(kind)
    entries = []
    for key, item in value.items():
        if name := spelled(key, keys):
            entries.append((name, keys[name], item))
        elif kind.__struct_config__.forbid_unknown_fields:
            raise _Mistake(where, unknown("key", key, keys), key)
    return _table(entries, where)


def _table(entries: list[tuple[str, Any, Any]], where: str) -> Table:
    """Each entry is a key, a type and a value. Two spellings of one key are a mistake that TOML cannot see."""
    table: Table = {}
    for key, kind, item in entries:
        if key in table:
            raise _Mistake(_below(where, key), "is given twice")
        table[key] = _convert(item, kind, _below(where, key))
    return table


@cache
def _keys(kind: Any) -> dict[str, Any]:
    """The keys of a struct's table, with their types."""
    keys = {field.encode_name: field.type for field in msgspec.structs.fields(kind)}
    config = kind.__struct_config__
    return keys | {config.tag_field: Literal[config.tag]} if config.tag_field else keys


def _is_key_of(kind: Any, key: str) -> bool:
    return _is_struct(kind) and spelled(key, _keys(kind)) is not None


def _is_struct(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


def _name(value: str, valid: Collection[str], where: str) -> str:
    name = spelled(value, valid)
    if name is None:
        raise _Mistake(where, unknown("name", value, valid))
    return name


def _below(where: str, key: str) -> str:
    return f"{where}.{clipped(key)}" if where else clipped(key)
