"""An invite: where a host is, and a key by which the host and a guest can each check the other.

There is no service to vouch for a host, so the invite does. The first part of its key is a fingerprint of the host's
certificate. A guest goes no further with a host that shows another, so nobody in between can pose as the host. The
second part is a secret, which the guest says only after that check, and which shows the host that it was invited.
"""

import base64
import re
from typing import NamedTuple

from game.files.errors import shown

FINGERPRINT_BYTES, SECRET_BYTES = 15, 10
KEY_LETTERS = (FINGERPRINT_BYTES + SECRET_BYTES) * 8 // 5
DEFAULT_PORT = 47615

_INVITE = re.compile(r"(?:\[(?P<v6>[\w:.%-]+)\]|(?P<name>[\w.-]{1,253})):(?P<port>[0-9]{1,5})/(?P<key>\S*)")


class NetworkError(Exception):
    """Hosting or joining cannot be done. The message is fit to show to a player."""


class Invite(NamedTuple):
    address: str
    port: int
    fingerprint: bytes
    secret: bytes = b""  # A game that was found on the local network has none, so its host is asked instead.

    @property
    def place(self) -> str:
        return f"[{self.address}]:{self.port}" if ":" in self.address else f"{self.address}:{self.port}"

    def __str__(self) -> str:
        # Base 32 has one case and no punctuation, so a key survives a chat window and can be read aloud.
        return f"{self.place}/{base64.b32encode(self.fingerprint + self.secret).decode().lower()}"


def read_invite(text: str) -> Invite:
    """Reads an invite as it was typed or pasted, or raises NetworkError."""
    found = _INVITE.fullmatch(text.strip().strip("\"'`<>."))
    if not found:
        raise NetworkError(f"{shown(text)} is not an invite, which looks like HOST:PORT/KEY")
    port, key = int(found["port"]), found["key"]
    if not 0 < port < 2**16:
        raise NetworkError(f"the invite's port must be from 1 to 65535, not {port}")
    if len(key) != KEY_LETTERS:
        raise NetworkError(f"the invite's key has {len(key)} characters and needs {KEY_LETTERS}: copy all of it")
    try:
        both = base64.b32decode(key, casefold=True)
    except ValueError:
        raise NetworkError(
            "the invite's key is mistyped: it has only the letters a to z and the digits 2 to 7"
        ) from None
    return Invite(found["v6"] or found["name"], port, both[:FINGERPRINT_BYTES], both[FINGERPRINT_BYTES:])
