"""Copying and hashing state. Both walk over every field that they find, so a new field cannot be left out.

State is made of dataclasses, structs, objects of plain classes, lists, tuples, dicts, sets, deques and random
generators. A frozen dataclass or struct must hold nothing that changes, because a copy shares it with the original.
That is how content stays out of a copy, which `copy.deepcopy` would duplicate. Anything else, such as a running
generator or a bound method, is refused with a TypeError.
"""

import hashlib
import marshal
from collections import deque
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from random import Random
from typing import Any, TypeVar

import msgspec

from game.content.specs import Content, Spec

State = TypeVar("State")

_SCALARS = frozenset({type(None), bool, int, float, str, bytes})


def copy_state(state: State) -> State:
    """A copy that plays on exactly as the original would, and shares nothing with it that can change."""
    copy: State = _copy(state, {})
    return copy


def hash_state(state: object, *given: type) -> str:
    """Returns a hash that is the same for equal states, in any process.

    It leaves out caches, which are fields with `compare=False`, and inputs: `Content` and any other `given` types.
    """
    description = _describe(state, (Content, *given), {})
    # Versions of marshal after 2 mark shared objects, so equal states could get different hashes.
    return hashlib.sha256(marshal.dumps(description, 2)).hexdigest()


def _copy(value: Any, copies: dict[int, Any]) -> Any:
    """Copies one value. `copies` holds the copies so far by the original's id, so that what was shared stays shared."""
    kind: Any = type(value)
    if _is_constant(kind):
        return value
    if id(value) in copies:
        return copies[id(value)]
    copy: Any
    if hasattr(kind, "_make"):  # This is a named tuple.
        copy = kind._make(_copy(item, copies) for item in value)
    elif isinstance(value, (list, set, tuple)):
        copy = kind(_copy(item, copies) for item in value)
    elif isinstance(value, deque):
        copy = deque((_copy(item, copies) for item in value), value.maxlen)
    elif isinstance(value, dict):
        copy = value.copy()  # This keeps the kind of dict, such as a Counter.
        for key, item in value.items():
            copy[key] = _copy(item, copies)
    elif isinstance(value, Random):
        copy = Random(0)  # With no seed, it would first ask the system for one.
        copy.setstate(value.getstate())
    else:
        names = _attributes(value)
        # A struct cannot be made empty, so its copy starts out with the original's fields.
        copy = msgspec.structs.replace(value) if isinstance(value, msgspec.Struct) else object.__new__(kind)
        copies[id(value)] = copy
        for name in names:
            item = getattr(value, name)
            setattr(copy, name, item if type(item) in _SCALARS else _copy(item, copies))
    copies[id(value)] = copy
    return copy


def _describe(value: Any, given: tuple[type, ...], specs: dict[int, bytes]) -> Any:
    """Returns the value as nested lists of scalars. `specs` caches the hashes of specs, which many things share."""
    if type(value) in _SCALARS:
        return value
    if isinstance(value, (list, tuple, deque)):
        if _SCALARS.issuperset(map(type, value)):
            return [*value]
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
    names = _compared(value.__class__) or _attributes(value)
    return type(value).__name__, _describe([getattr(value, name) for name in names], given, specs)


@cache
def _compared(kind: Any) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind) if each.compare) if is_dataclass(kind) else ()


@cache
def _is_constant(kind: Any) -> bool:
    options = getattr(kind, "__struct_config__", None) or getattr(kind, "__dataclass_params__", None)
    return options.frozen if options else issubclass(kind, (*_SCALARS, Enum, frozenset))


def _attributes(value: Any) -> tuple[str, ...]:
    if slots := _slots(value.__class__):
        return slots + tuple(getattr(value, "__dict__", ()))
    if callable(value) or not hasattr(value, "__dict__"):
        raise TypeError(f"a {type(value).__name__} cannot be part of the state: it cannot be copied or hashed")
    return tuple(sorted(vars(value)))


@cache
def _slots(kind: Any) -> tuple[str, ...]:
    return tuple(name for base in kind.__mro__ for name in vars(base).get("__slots__", ()))
