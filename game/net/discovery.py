"""Finding games on the local network, by multicast DNS.

Anybody on that network can read an announcement, so it holds a host's name, port and fingerprint, and never the secret
of its invite. Whoever calls with that much has to ask to be let in. Anybody can also forge one, so what is found is
checked like any other message.

zeroconf does its work on threads of its own. They touch nothing of the game but the list in `Finder`.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface
from typing import NamedTuple

from zeroconf import Error, InterfaceChoice, IPVersion, ServiceBrowser, ServiceInfo, ServiceStateChange, Zeroconf

from game.files.errors import reason
from game.net.protocol.messages import plain_name
from game.net.transport.invite import FINGERPRINT_BYTES, Invite, NetworkError
from game.net.transport.ports import own_cards

SERVICE = "_dronetourney._udp.local."  # The name of a service may have only 15 letters.
MOST_GAMES = 32
DETAILS_WAIT_MS = 1000


class FoundGame(NamedTuple):
    host: str  # The name of the person who hosts it.
    invite: Invite  # It has no secret.


class Announcement:
    """Tells the local network of a game, until it is closed. Raises NetworkError if that cannot be done."""

    def __init__(self, host: str, invite: Invite, addresses: Sequence[str]) -> None:
        label = invite.fingerprint.hex()  # No other game has it, and it does not give away the machine's name.
        details = {"host": host, "fingerprint": invite.fingerprint}
        info = ServiceInfo(
            SERVICE,
            f"{label}.{SERVICE}",
            invite.port,
            properties=details,
            server=f"{label}.local.",
            parsed_addresses=list(addresses),
        )
        self._zeroconf = zeroconf = _listen()
        assert zeroconf.loop
        # The plain `register_service` would hold the window still until the last of several broadcasts.
        registering = zeroconf.async_register_service(info, cooperating_responders=True)
        asyncio.run_coroutine_threadsafe(registering, zeroconf.loop)

    def close(self) -> None:
        self._zeroconf.close()


class Finder:
    """Keeps a list of the games on the local network, until it is closed. Raises NetworkError if it cannot look."""

    def __init__(self) -> None:
        self._found: dict[str, FoundGame] = {}  # It is replaced and never changed, because two threads use it.
        self._zeroconf = _listen()
        self._browser = ServiceBrowser(self._zeroconf, SERVICE, handlers=[self._hear])

    @property
    def games(self) -> list[FoundGame]:
        """Has the latest game at each address and port, since a host that crashed has not withdrawn its last one."""
        return list({game.invite.place: game for game in self._found.values()}.values())

    def close(self) -> None:
        self._browser.cancel()
        self._zeroconf.close()

    def _hear(self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange) -> None:
        if state_change is ServiceStateChange.Removed:
            self._found = {other: game for other, game in self._found.items() if other != name}
        elif name in self._found or len(self._found) < MOST_GAMES:
            with suppress(Error):  # zeroconf refuses a name that is not well formed.
                info = zeroconf.get_service_info(service_type, name, DETAILS_WAIT_MS)
                if info and (game := game_in(info, own_cards())):
                    self._found = self._found | {name: game}


def game_in(info: ServiceInfo, cards: Sequence[IPv4Interface]) -> FoundGame | None:
    """Reads an announcement. Only an address on one of this machine's own networks counts."""
    fingerprint, host = (info.properties.get(key) or b"" for key in (b"fingerprint", b"host"))
    offered = map(IPv4Address, info.parsed_addresses(IPVersion.V4Only))
    near = [address for address in offered if any(address in card.network for card in cards)]
    if not (near and info.port and len(fingerprint) == FINGERPRINT_BYTES):
        return None
    # Two machines that run containers can both have one address, which then leads back to this one.
    address = min(near, key=lambda each: any(each == card.ip for card in cards))
    return FoundGame(plain_name(host.decode(errors="replace")) or "Host", Invite(str(address), info.port, fingerprint))


def _listen() -> Zeroconf:
    try:
        return Zeroconf(InterfaceChoice.All, ip_version=IPVersion.V4Only)
    except (OSError, RuntimeError) as error:  # The second means that the machine has no network at all.
        raise NetworkError(reason(error) if isinstance(error, OSError) else "this machine is on no network") from None
