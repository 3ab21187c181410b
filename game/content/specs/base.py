"""The base of every spec, and the ranges that their numbers must keep to."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Amount = Annotated[float, Meta(ge=0, le=100_000)]
Positive = Annotated[float, Meta(gt=0, le=100_000)]
Share = Annotated[float, Meta(ge=0, le=1)]
Degrees = Annotated[float, Meta(ge=-360, le=360)]
Count = Annotated[int, Meta(ge=0, le=100)]


Team = Literal["blue", "red"]


class Spec(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, cache_hash=True):
    """A table of a content file. It refuses unknown keys, since a misspelt one would silently do nothing."""
