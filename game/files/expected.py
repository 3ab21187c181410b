"""msgspec's refusals in a player's words: "must be a number from 0 to 1, not 25" for "Expected `float` <= 1.0"."""

import re
from typing import Any

from msgspec import ValidationError, inspect

from game.files.errors import flag_advice, shown


def mismatch(value: Any, kind: Any, error: ValidationError) -> str:
    """The cause to show when msgspec has refused `value` as a `kind`."""
    if missing := re.match(r"Object missing required field `(.+)`", str(error)):
        return f'the key "{missing[1]}" is missing'
    if error.__cause__:  # A struct's `__post_init__` has refused it, in words of its own.
        return str(error)
    wanted = inspect.type_info(kind)
    if length := re.match(r"Expected `\w+` of length (<=|>=) (\d+)", str(error)):
        things = "characters" if isinstance(value, str) else "entries"
        return f"has {len(value)} {things}; {'the limit is' if length[1] == '<=' else 'it needs at least'} {length[2]}"
    advice = flag_advice(shown(value).strip('"')) if isinstance(wanted, inspect.BoolType) else ""
    if not advice and isinstance(value, str) and re.fullmatch(r"(?i)-?[\d.]+|true|false", value):
        advice = "; remove the quotes"
    return f"must be {_described(wanted)}, not {shown(value)}{advice}"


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
