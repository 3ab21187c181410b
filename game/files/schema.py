"""Turns the plain tables of a parsed file into typed data.

msgspec does the checking, and this module adds what msgspec lacks. It accepts what people write, such as
`Kind = "Mirror"` and `stack = 2.0`. It also hands msgspec one value at a time, innermost first. That way it always
knows the key of a refused value, can explain the refusal from the value and its type, and can skip that value alone.
"""

import math
import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

import msgspec
from msgspec import Struct, inspect

from game.files.errors import DataError, MissingKeyError, flag_advice, key_path, misplaced, shown, unknown
from game.files.syntax import Table

T = TypeVar("T")


class KeyGroup(Struct, frozen=True, kw_only=True):
    """A struct whose keys a file writes straight into the table of the struct that holds it.

    It lets the code keep small records while the file stays flat. Each of its fields needs a default.
    """


def convert(path: Path, value: object, kind: type[T], where: str = "") -> T:
    """Returns `value`, read from the key `where` of the file `path`, as a `kind`. Any mistake raises DataError."""
    top_keys = _keys(cast(Any, kind)) if _is_struct(kind) and not where else ()
    return cast(T, _Converter(path, top_keys).convert(value, kind, where))


def salvage(path: Path, value: object, kind: type[T], skipped: list[DataError], whole: Collection[type] = ()) -> T:
    """Converts what is sound in a damaged file, so that one bad row does not cost the player all of it.

    Each bad item of a list or a table is left out, and its error is added to `skipped`. A struct is left out as one if
    its type is in `whole`, or if it cannot do without the bad key. If nothing is left, this raises DataError.
    """
    return cast(T, _Converter(path, skipped=skipped, whole=whole).convert(value, kind, ""))


def folded(name: str) -> str:
    """Returns the standard spelling of a key or a name: `Twin Stick` and `twin-stick` become `twin_stick`."""
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", name).strip().casefold())


def keys_of(kind: object) -> Collection[str]:
    """Returns the keys that a table of this type may have. For a union, those of any of its members."""
    return {key for member in get_args(kind) or [kind] if _is_struct(member) for key in _keys(member)}


def spelled(name: str, valid: Collection[str]) -> str | None:
    """Returns the valid name that `name` is a spelling of, if there is one."""
    if name in valid:
        return name
    wanted = folded(name).replace("_", "")
    return next((each for each in valid if folded(each).replace("_", "") == wanted), None)


@dataclass
class _Converter:
    path: Path
    top_keys: Collection[str] = ()  # These belong to the whole file, and are easily written below a heading by mistake.
    skipped: list[DataError] | None = None  # Without this list, the first error is raised.
    whole: Collection[type] = ()

    def convert(self, value: Any, kind: Any, where: str) -> Any:
        if isinstance(value, int | str) or (isinstance(value, float) and math.isfinite(value)):
            try:
                return msgspec.convert(value, kind)  # Nearly every plain value is right as it is written.
            except msgspec.ValidationError:
                pass
        before = len(self.skipped or ())
        try:
            return self._checked(value, kind, where)
        except DataError:
            if not self.skipped or len(self.skipped) == before:
                raise
            # The value cannot do without a part that was skipped, so that part's error is the real cause.
            cause = self.skipped[before]
            del self.skipped[before:]
            raise cause from None

    def _checked(self, value: Any, kind: Any, where: str) -> Any:
        try:
            return msgspec.convert(self._prepared(value, kind, where), kind)
        except msgspec.ValidationError as error:
            # An error with a cause comes from a struct's `__post_init__`, which has words of its own.
            cause = str(error.__cause__) if error.__cause__ else _mismatch(value, inspect.type_info(kind))
            raise DataError(self.path, where, cause) from None

    def _prepared(self, value: Any, kind: Any, where: str) -> Any:
        """Respells a value and converts its parts. A value of the wrong type is left for msgspec to refuse."""
        origin, parts = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return self._prepared(value, parts[0], where)
        if origin in (Union, UnionType):
            return self._prepared(value, self._member_of(parts, value, where), where)
        match value:
            case str() if origin is Literal:
                return self._name(value, sorted(map(str, parts)), where)
            case float() if not math.isfinite(value):
                return value if kind is Any else None  # TOML has `nan` and `inf`, and msgspec would take them.
            case float() if kind is int and value.is_integer():
                return int(value)
            case list() if origin is tuple and ... not in parts:
                if len(parts) == len(value):
                    return [self.convert(item, parts[index], f"{where}[{index}]") for index, item in enumerate(value)]
            case list() if origin in (list, tuple, set, frozenset):
                return self._list(value, parts[0], where)
            case dict() if origin is dict:
                return self._table(value, kind, where)
            case dict() if _is_struct(kind):
                converter = _Converter(self.path) if kind in self.whole else self
                return converter._struct(value, kind, where)
        return value

    def _list(self, value: list[Any], kind: Any, where: str) -> list[Any]:
        items = []
        for index, item in enumerate(value):
            try:
                items.append(self.convert(item, kind, f"{where}[{index}]"))
            except DataError as error:
                self._skip_or_raise(error)
        return items

    def _struct(self, value: Table, kind: type[Struct], where: str) -> Table:
        table = self._table(value, kind, where)
        for key in _required_keys(kind):
            if key not in table:
                raise MissingKeyError(self.path, where, f'the key "{key}" is missing')
        for name, group in _groups(kind).items():
            if given := {key: table.pop(key) for key in _keys(group) if key in table}:
                table[name] = given
        return table

    def _table(self, value: Table, kind: Any, where: str) -> Table:
        """Converts each item of a table whose type is a dict or a struct."""
        table: Table = {}
        for written, item in value.items():
            try:
                if found := self._key(written, kind, where):
                    key, item_kind = found
                    if key in table:  # TOML does not see that two spellings are one key.
                        raise DataError(self.path, key_path(where, key), "is given twice")
                    table[key] = self.convert(item, item_kind, key_path(where, key))
            except DataError as error:
                self._skip_or_raise(error)
        return table

    def _key(self, written: str, kind: Any, where: str) -> tuple[str, Any] | None:
        """Returns a key's proper spelling and the type of its value, or None for a key that the struct ignores."""
        if not _is_struct(kind):
            key_kind, item_kind = get_args(kind)
            return self.convert(written, key_kind, where), item_kind
        keys = _keys(kind)
        if key := spelled(written, keys):
            return key, keys[key]
        if kind.__struct_config__.forbid_unknown_fields:
            cause = misplaced(written) if spelled(written, self.top_keys) else unknown("key", written, keys)
            raise DataError(self.path, where, cause)
        return None

    def _member_of(self, union: Iterable[Any], value: Any, where: str) -> Any:
        """Returns the member of a union that the value is meant as, or `object` to leave the choice to msgspec."""
        members = [member for member in union if member is not NoneType]
        if isinstance(value, dict):
            members = list(filter(_is_struct, members)) or members
        elif isinstance(value, list | str):
            forms = (list, tuple) if isinstance(value, list) else (str, Literal)
            members = [member for member in members if _form_of(member) in forms] or members
        if len(members) == 1:
            return members[0]
        if not (isinstance(value, dict) and _is_struct(members[0])):
            return object
        by_tag = {member.__struct_config__.tag: member for member in members}
        tag_key = members[0].__struct_config__.tag_field
        for key, tag in value.items():
            if folded(key) == tag_key and isinstance(tag, str):
                return by_tag[self._name(tag, by_tag, key_path(where, key))]
        raise DataError(self.path, where, f'needs the key "{tag_key}", one of {", ".join(by_tag)}')

    def _name(self, written: str, valid: Collection[str], where: str) -> str:
        name = spelled(written, valid)
        if name is None:
            raise DataError(self.path, where, unknown("name", written, valid))
        return name

    def _skip_or_raise(self, error: DataError) -> None:
        if self.skipped is None:
            raise error
        self.skipped.append(error)


def _form_of(kind: Any) -> Any:
    """A type without its limits and its parts: `tuple`, for a tuple of at least three points."""
    origin = get_origin(kind)
    return _form_of(get_args(kind)[0]) if origin is Annotated else origin or kind


def _is_struct(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


@cache
def _groups(kind: Any) -> dict[str, Any]:
    """The fields of a struct that are key groups, with their types."""
    return {field.name: field.type for field in msgspec.structs.fields(kind) if isinstance(field.default, KeyGroup)}


@cache
def _keys(kind: Any) -> dict[str, Any]:
    """Returns the keys of a struct's table, with their types."""
    keys = {field.encode_name: field.type for field in msgspec.structs.fields(kind)}
    for name, group in _groups(kind).items():
        del keys[name]
        keys |= _keys(group)
    config = kind.__struct_config__
    return keys | {config.tag_field: Literal[config.tag]} if config.tag_field else keys


@cache
def _required_keys(kind: Any) -> list[str]:
    return [field.encode_name for field in msgspec.structs.fields(kind) if field.required]


def _mismatch(value: Any, wanted: inspect.Type) -> str:
    """Says in a player's words why a value is not of the wanted type, as in "must be a number from 0 to 1, not 25"."""
    for member in wanted.types if isinstance(wanted, inspect.UnionType) else [wanted]:
        if cause := _wrong_length(value, member):
            return cause
    advice = flag_advice(shown(value).strip('"')) if isinstance(wanted, inspect.BoolType) else ""
    if not advice and isinstance(value, str) and re.fullmatch(r"(?i)-?[\d.]+|true|false", value):
        advice = "; remove the quotes"
    if isinstance(wanted, inspect.CollectionType) and isinstance(value, str):
        advice = "; put it in square brackets"
    if isinstance(value, str) and (percent := re.fullmatch(r"([-+]?\d{1,6}(?:\.\d+)?) ?%", value)):
        advice = f"; write a share, as in {float(percent[1]) / 100:g}"
    return f"must be {_described(wanted)}, not {shown(value)}{advice}"


def _wrong_length(value: Any, wanted: inspect.Type) -> str:
    match wanted:
        case inspect.StrType() if isinstance(value, str):
            has = f"has {len(value)} characters"
        case inspect.CollectionType() if isinstance(value, list):
            has = f"has {len(value)} entries"
        case inspect.DictType() if isinstance(value, dict):
            has = f"has {len(value)} entries"
        case _:
            return ""
    if wanted.max_length is not None and len(value) > wanted.max_length:
        return f"{has}; the limit is {wanted.max_length}"
    if wanted.min_length is not None and len(value) < wanted.min_length:
        return f"{has}; it needs at least {wanted.min_length}"
    return ""


def _described(kind: inspect.Type) -> str:
    match kind:
        case inspect.UnionType():
            options = [_described(each) for each in kind.types if not isinstance(each, inspect.NoneType)]
            return "a table" if all(each.startswith("a table") for each in options) else " or ".join(options)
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
