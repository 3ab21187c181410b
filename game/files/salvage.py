"""Reads what is still sound in a damaged table, so that one bad row does not cost the player a whole file."""

from collections.abc import Callable, Collection
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields

from game.files.errors import DataError, clipped, unknown
from game.files.schema import convert, spelled

T = TypeVar("T")


def salvage(
    path: Path, value: object, kind: type[T], faults: list[DataError] | None, whole: Collection[type] = ()
) -> T:
    """Like `convert`, but leaves out each bad item of a list or a table, and adds what was wrong with it to `faults`.

    A struct that is listed in `whole` is kept or left out as one, and so is one that cannot do without the bad key.
    Raises DataError if nothing can be made of the value, or at the first fault if `faults` is None.
    """
    if faults is None:
        return convert(path, value, kind)

    def sound(value: Any, kind: Any, where: str) -> Any:
        try:
            return convert(path, value, kind, where)
        except DataError as error:
            before = len(faults)
            try:
                return convert(path, sound_parts(value, _bare(kind), where), kind, where)
            except DataError:
                del faults[before:]  # All of it is lost, which is one fault.
                raise error from None

    def sound_parts(value: Any, kind: Any, where: str) -> Any:
        origin, inner = get_origin(kind), get_args(kind)
        if isinstance(value, list) and (origin is list or (origin is tuple and ... in inner)):
            items = sound_items(dict(enumerate(value)), lambda _: inner[0], lambda index: f"{where}[{index}]")
            return list(items.values())
        if not isinstance(value, dict):
            return value

        def below(key: str) -> str:
            return f"{where}.{clipped(key)}" if where else clipped(key)

        if origin is dict:
            return sound_items(value, lambda _: inner[1], below)
        if isinstance(kind, type) and issubclass(kind, Struct) and kind not in whole:
            kinds = {field.encode_name: field.type for field in fields(kind)}
            names = {key: spelled(key, kinds) for key in value}
            faults.extend(DataError(path, where, unknown("key", key, kinds)) for key in value if not names[key])
            return sound_items({name: value[key] for key, name in names.items() if name}, kinds.__getitem__, below)
        return value

    def sound_items(items: dict[Any, Any], kind_of: Callable[[Any], Any], place: Callable[[Any], str]) -> Any:
        kept = {}
        for key, item in items.items():
            try:
                kept[key] = sound(item, kind_of(key), place(key))
            except DataError as error:
                faults.append(error)
        return kept

    result: T = sound(value, kind, "")
    return result


def _bare(kind: Any) -> Any:
    """The type without its limits, and without the None that it may also be."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _bare(inner[0])
    others = [each for each in inner if each is not NoneType]
    return _bare(others[0]) if origin in (Union, UnionType) and len(others) == 1 else kind
