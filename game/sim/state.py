"""Copying and hashing state. Both walk over every field that they find, so a new field cannot be left out.

State is made of dataclasses, structs, objects of plain classes, lists, tuples, dicts, sets, deques and random
generators. A frozen dataclass or struct must hold nothing that changes, because a copy shares it with the original.
That is how content stays out of a copy. Anything else, such as a running generator or a bound method, is refused with
a TypeError.
"""

import hashlib
import marshal
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from operator import attrgetter
from random import Random
from typing import Any, TypeVar

import msgspec

from game.content.specs import Content, Spec

State = TypeVar("State")

_SCALARS = frozenset({type(None), bool, int, float, str, bytes})
_shared: set[type] = set(_SCALARS)  # The kinds that cannot change, as far as copies have met them.


def copy_state(state: State) -> State:
    """A copy that plays on exactly as the original would, and shares nothing with it that can change."""
    copy: State = _copy(state, {})
    return copy


def hash_state(state: object, *given: type) -> str:
    """The same for equal states, in any process.

    It leaves out caches, which are fields with `compare=False`, and inputs: `Content` and any other `given` types.
    """
    description = _describe(state, (Content, *given), {})
    # Later versions of the format mark what is shared, and would tell equal states apart.
    return hashlib.sha256(marshal.dumps(description, 2)).hexdigest()


def _copy(value: Any, copies: dict[int, Any]) -> Any:
    """`copies` holds those made so far, by the original's id, so that what two owners share is still shared after."""
    kind: Any = type(value)
    if _is_constant(kind):
        _shared.add(kind)
        return value
    if id(value) in copies:
        return copies[id(value)]
    copy: Any
    if kind is list or kind is set or kind is tuple:
        copy = kind(_copy_each(value, copies))
    elif isinstance(value, tuple):
        copy = kind(*_copy_each(value, copies))
    elif isinstance(value, deque):
        copy = deque(_copy_each(value, copies), value.maxlen)
    elif isinstance(value, dict):
        copy = value.copy()
        if not _shared.issuperset(map(type, value.values())):
            for key, item in value.items():
                copy[key] = _copy(item, copies)
    elif isinstance(value, Random):
        copy = Random.__new__(Random)  # Seeding it first would take as long as the rest.
        copy.setstate(value.getstate())
    elif read_fields := _field_reader(kind):
        # Its own `__init__` fills it in three times as fast as `setattr` would.
        copy = copies[id(value)] = object.__new__(kind)
        copy.__init__(*_copy_each(read_fields(value), copies))
    else:
        names = _attributes(value)
        # A struct cannot be made empty, so its copy starts out with the original's fields.
        copy = msgspec.structs.replace(value) if isinstance(value, msgspec.Struct) else object.__new__(kind)
        copies[id(value)] = copy
        for name in names:
            item = getattr(value, name)
            setattr(copy, name, item if type(item) in _shared else _copy(item, copies))
    copies[id(value)] = copy
    return copy


def _copy_each(items: Iterable[Any], copies: dict[int, Any]) -> list[Any]:
    return [item if type(item) in _shared else _copy(item, copies) for item in items]


def _describe(value: Any, given: tuple[type, ...], specs: dict[int, bytes]) -> Any:
    """The value as nested lists of scalars. `specs` holds those hashed so far by id: every sighting names one."""
    if type(value) in _SCALARS:
        return value
    if isinstance(value, list | tuple | deque):
        return [item if type(item) in _SCALARS else _describe(item, given, specs) for item in value]
    if isinstance(value, given):
        return None
    if isinstance(value, Spec):
        if id(value) not in specs:
            specs[id(value)] = hashlib.sha256(msgspec.msgpack.encode(value)).digest()
        return specs[id(value)]
    if isinstance(value, msgspec.Struct):
        return type(value).__name__, _describe(msgspec.structs.astuple(value), given, specs)
    if isinstance(value, (Enum, *_SCALARS)):
        return repr(value)
    if isinstance(value, set | frozenset):
        return sorted(repr(_describe(item, given, specs)) for item in value)
    if isinstance(value, dict):
        return _describe([*value, *value.values()], given, specs)
    if isinstance(value, Random):
        return value.getstate()
    names = [each.name for each in fields(value) if each.compare] if is_dataclass(value) else _attributes(value)
    return type(value).__name__, _describe([getattr(value, name) for name in names], given, specs)


@cache
def _is_constant(kind: Any) -> bool:
    options = getattr(kind, "__struct_config__", None) or getattr(kind, "__dataclass_params__", None)
    return options.frozen if options else issubclass(kind, (*_SCALARS, Enum, frozenset))


@cache
def _field_reader(kind: Any) -> Callable[[Any], tuple[Any, ...]] | None:
    """For a dataclass whose `__init__` only stores its arguments, and which can hold nothing else."""
    if not hasattr(kind, "__dataclass_fields__") or hasattr(kind, "__post_init__") or kind.__dictoffset__:
        return None
    names = tuple(each.name for each in fields(kind) if each.init and not each.kw_only)
    return attrgetter(*names) if len(names) > 1 and names == _slots(kind) else None


def _attributes(value: Any) -> tuple[str, ...]:
    if slots := _slots(value.__class__):
        return slots + tuple(getattr(value, "__dict__", ()))
    if callable(value) or not hasattr(value, "__dict__"):
        raise TypeError(f"a {type(value).__name__} cannot be part of the state: it cannot be copied or hashed")
    return tuple(sorted(vars(value)))


@cache
def _slots(kind: Any) -> tuple[str, ...]:
    return tuple(name for base in kind.__mro__ for name in vars(base).get("__slots__", ()))
