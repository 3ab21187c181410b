"""Whether two machines have the same game. They must, because only names and numbers are sent, and never a file."""

import hashlib
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from game import __version__
from game.content.specs import Content
from game.files.errors import clipped
from game.storage.mods import MAX_MODS
from game.storage.replays.coder import COLUMNS

Word = Annotated[str, Meta(max_length=200)]


class Edition(Struct, frozen=True):
    """One machine's game. Every release must be able to read this, so a new field needs a default."""

    version: Word
    mods: Annotated[tuple[tuple[Word, Word, Word], ...], Meta(max_length=MAX_MODS)]  # Name, release and digest.
    digests: Annotated[dict[Word, Word], Meta(max_length=100)]  # Of each part of the content, by its name.


def edition_of(content: Content) -> Edition:
    parts = msgspec.structs.asdict(content) | {"snapshots": list(COLUMNS.items())}
    del parts["mod_stamps"]
    mods = tuple((mod.name, mod.release, mod.digest) for mod in content.mod_stamps)
    return Edition(__version__, mods, {name: _digest(part) for name, part in parts.items()})


def _digest(part: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(_spelled_out(part), order="deterministic")).hexdigest()[:12]


def _spelled_out(value: object) -> object:
    """Gives every field of every spec. msgspec would leave out a default only if it is the very same object."""
    if isinstance(value, Struct):
        return [type(value).__name__, *map(_spelled_out, msgspec.structs.astuple(value))]
    if isinstance(value, dict):
        return {key: _spelled_out(each) for key, each in value.items()}
    return list(map(_spelled_out, value)) if isinstance(value, tuple | list) else value


def difference(hosts: Edition, guests: Edition) -> str:
    """Tells a guest how their game differs from the host's, or returns "" if it does not."""
    if hosts.version != guests.version:
        return f"The host has version {clipped(hosts.version)} of the game, and you have {clipped(guests.version)}."
    theirs, yours = ({name: stamp for name, *stamp in edition.mods} for edition in (hosts, guests))
    if missing := [name for name in theirs if name not in yours]:
        return f"The host plays with {_the_mods(missing)}, and you do not."
    if extra := [name for name in yours if name not in theirs]:
        return f"You play with {_the_mods(extra)}, and the host does not."
    for name, (release, digest) in theirs.items():
        if release and yours[name][0] not in ("", release):
            return f"The host has release {release} of {_the_mods([name])}, and you have {clipped(yours[name][0])}."
        if digest != yours[name][1]:
            return f"Your copy of {_the_mods([name])} differs from the host's."
    if list(theirs) != list(yours):
        return f"The host has {_the_mods(list(theirs))} in that order, and your order is another."
    if parts := [name for name, digest in hosts.digests.items() if guests.digests.get(name) != digest]:
        return f"Your copy of the game differs from the host's, in its {', '.join(parts)}."
    return ""


def _the_mods(names: list[str]) -> str:
    return f"the mod{'s' * (len(names) > 1)} " + ", ".join(f'"{clipped(name)}"' for name in names)
