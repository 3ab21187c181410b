"""The UDP sockets: a `Listener` for a host, and a `Caller` for a guest.

Anybody can send anything to an open port. So a listener remembers nothing of a stranger until they have shown that
they can hear its answer, keeps only a few strangers at a time, and gives each frame only so much time for reading.
"""

import datetime
import ipaddress
import os
import secrets
import socket
import ssl
import time
from collections.abc import Iterator
from contextlib import suppress

import ifaddr
from aioquic.buffer import Buffer
from aioquic.quic.configuration import SMALLEST_MAX_DATAGRAM_SIZE, QuicConfiguration
from aioquic.quic.connection import QuicConnection
from aioquic.quic.packet import QuicHeader, QuicPacketType, encode_quic_retry, is_long_header, pull_quic_header
from aioquic.quic.retry import QuicRetryTokenHandler
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec

from game.files.errors import reason
from game.net.transport.invite import FINGERPRINT_BYTES, SECRET_BYTES, Invite, NetworkError
from game.net.transport.link import CONGESTION_CONTROL, GIVE_UP_AFTER, Address, Allowance, Clock, Limits, Link

PROTOCOL = "drone-tournament"
EVERY_ADDRESS = "0.0.0.0"
MOST_STRANGERS = 16  # Links that have not yet been trusted.
STRANGER_SECONDS = 8.0  # The time that they have to earn it.
STRANGER_PACKETS = 20  # In a second. A handshake needs few, and a packet full of nonsense can cost a millisecond.
HANDSHAKES_A_SECOND = 20  # Each costs about two milliseconds.
RETRIES_A_SECOND = 500
LEAST_READ, READING_TIME = 32, 0.003  # Each frame reads this many packets, and more while this time lasts.
CALLERS_RECEIPTS_EVERY = 0.025  # Seconds. In flight they ride on the next pulse, and the host reads one packet fewer.
_LARGEST_PACKET = 1500
_ID_BYTES = 8  # Of the name by which a packet asks for its link.
_BUFFER_BYTES = 1024 * 1024


def _configuration(is_client: bool, limits: Limits) -> QuicConfiguration:
    return QuicConfiguration(
        is_client=is_client,
        alpn_protocols=[PROTOCOL],
        congestion_control_algorithm=CONGESTION_CONTROL,
        connection_id_length=_ID_BYTES,
        idle_timeout=GIVE_UP_AFTER,
        max_data=limits.waiting_bytes,
        max_stream_data=limits.waiting_bytes,
        max_datagram_frame_size=None if is_client else SMALLEST_MAX_DATAGRAM_SIZE,
        migrate_to_preferred_address=False,  # A guest sends only to the address in its invite.
    )


def _fingerprint(certificate: x509.Certificate) -> bytes:
    return certificate.fingerprint(hashes.SHA256())[:FINGERPRINT_BYTES]


def _header(packet: bytes) -> QuicHeader:
    return pull_quic_header(Buffer(data=packet), _ID_BYTES)


class _Port:
    """A socket that never waits, and for which a failed send is one more lost packet."""

    def __init__(self, address: str, port: int, listen: bool) -> None:
        self.address: Address
        found = socket.getaddrinfo(address, port, type=socket.SOCK_DGRAM)
        family, _, _, _, self.address = min(found, key=lambda each: each[0] != socket.AF_INET)
        self.socket = socket.socket(family, socket.SOCK_DGRAM)
        try:
            self.socket.setblocking(False)
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _BUFFER_BYTES)
            if listen:
                self.socket.bind(self.address)
            else:
                with socket.socket(family, socket.SOCK_DGRAM) as trial:
                    trial.connect(self.address)  # This sends nothing, and fails at once if there is no route.
        except OSError:
            self.socket.close()
            raise

    def transmit(self, packet: bytes, address: Address) -> None:
        with suppress(OSError):
            self.socket.sendto(packet, address)

    def packets(self) -> Iterator[tuple[bytes, bytes, Address]]:
        """Yields what has come: the name of the link that a packet asks for, the packet, and its sender."""
        until, count = time.perf_counter() + READING_TIME, 0
        while (count := count + 1) <= LEAST_READ or time.perf_counter() < until:
            try:
                packet, address = self.socket.recvfrom(_LARGEST_PACKET)
                # Only the packets of a handshake have a long header. In a short one, the name follows the first byte.
                name = _header(packet).destination_cid if is_long_header(packet[0]) else packet[1 : 1 + _ID_BYTES]
            except BlockingIOError:
                return
            except (OSError, ValueError, IndexError):
                continue  # The system reports here that an earlier packet found nobody, or that this one was too large.
            yield name, packet, address


class Listener:
    """A host's port. It makes a new key each time, so an invite is good only while this port stays open."""

    def __init__(self, address: str, port: int, limits: Limits, clock: Clock) -> None:
        try:
            self._port = _Port(address, port, listen=True)
        except (OSError, UnicodeError) as error:
            raise NetworkError(f"cannot listen on port {port} of {address}: {_cause(error)}") from None
        self._limits, self._clock = limits, clock
        self._configuration = configuration = _configuration(False, limits)
        configuration.private_key = ec.generate_private_key(ec.SECP256R1())
        configuration.certificate = _certificate(configuration.private_key)
        bound, port = self._port.socket.getsockname()[:2]
        address = own_addresses()[0] if ipaddress.ip_address(bound).is_unspecified else bound
        self.invite = Invite(address, port, _fingerprint(configuration.certificate), secrets.token_bytes(SECRET_BYTES))
        self.strangers: dict[Link, tuple[float, Address]] = {}  # With when and from where each came, oldest first.
        self._trusted: list[Link] = []
        self._cards = own_cards()
        self._tokens = QuicRetryTokenHandler()
        self._retries = Allowance(RETRIES_A_SECOND, RETRIES_A_SECOND / 10)
        self._handshakes = Allowance(HANDSHAKES_A_SECOND, 4)

    def trust(self, link: Link) -> None:
        """Lets a stranger's link stay."""
        del self.strangers[link]
        self._trusted.append(link)
        link.limit_packets(self._limits.packets_a_second)

    def is_nearby(self, stranger: Link) -> bool:
        """Whether a stranger has come from one of this machine's own networks, and not through a router."""
        _, (machine, *_) = self.strangers[stranger]
        return any(ipaddress.ip_address(machine) in card.network for card in self._cards)

    def poll(self, flush_every: float) -> None:
        for name, packet, address in self._port.packets():
            if link := self._link_named(name) or (is_long_header(packet[0]) and self._greet(packet, address)):
                link.receive(packet, address)
        for link, (since, _) in list(self.strangers.items()):
            link.keep_up(0.0)
            if self._clock() - since > STRANGER_SECONDS:
                link.close("")
            if link.ended is not None:
                del self.strangers[link]
        for link in self._trusted[:]:
            link.keep_up(flush_every)
            if link.ended is not None:
                self._trusted.remove(link)

    def close(self, goodbye: str) -> None:
        for link in (*self.strangers, *self._trusted):
            link.close(goodbye)
        self._port.socket.close()

    def _link_named(self, name: bytes) -> Link | None:
        for link in (*self._trusted, *self.strangers):
            if name in link.ids:
                return link
        return None

    def _greet(self, packet: bytes, address: Address) -> Link | None:
        """Answers a stranger's first packet with a token, and makes a link only when that token comes back."""
        header = _header(packet)
        now, version = self._clock(), header.version
        is_greeting = header.packet_type == QuicPacketType.INITIAL and len(packet) >= SMALLEST_MAX_DATAGRAM_SIZE
        if not is_greeting or version is None or version not in self._configuration.supported_versions:
            return None
        asked_for = header.destination_cid
        if not header.token:
            if self._retries.spend(now):
                name = os.urandom(_ID_BYTES)
                token = self._tokens.create_token(
                    address=address,
                    original_destination_connection_id=asked_for,
                    retry_source_connection_id=name,
                    now=now,
                )
                self._port.transmit(encode_quic_retry(version, name, header.source_cid, asked_for, token), address)
            return None
        try:
            first = self._tokens.validate_token(address=address, destination_cid=asked_for, token=header.token, now=now)
        except ValueError:
            return None
        if not self._handshakes.spend(now):
            return None
        self._make_room()
        quic = QuicConnection(
            configuration=self._configuration,
            original_destination_connection_id=first,
            retry_source_connection_id=asked_for,
        )
        link = Link(quic, self._limits, self._clock, self._port.transmit)
        link.ids.add(asked_for)
        link.limit_packets(STRANGER_PACKETS)
        self.strangers[link] = now, address
        return link

    def _make_room(self) -> None:
        """Drops the oldest stranger of the machine that has the most, so that one machine cannot shut others out."""
        if len(self.strangers) >= MOST_STRANGERS:
            machines = [address[0] for _, address in self.strangers.values()]
            link = max(self.strangers, key=lambda each: machines.count(self.strangers[each][1][0]))
            del self.strangers[link]
            link.close("")


class Caller:
    """A guest's port, with its one link."""

    def __init__(self, invite: Invite, limits: Limits, clock: Clock) -> None:
        try:
            self._port = _Port(invite.address, invite.port, listen=False)
        except (OSError, UnicodeError) as error:
            raise NetworkError(f"cannot reach {invite.place}: {_cause(error)}") from None
        self._fingerprint = invite.fingerprint
        configuration = _configuration(True, limits)
        # No authority has signed the host's certificate, so `is_genuine` checks it against the invite instead.
        # TLS still makes the host prove that it holds that certificate's private key.
        configuration.verify_mode = ssl.CERT_NONE
        quic = QuicConnection(configuration=configuration)
        quic.connect(self._port.address, clock())
        self.link = Link(quic, limits, clock, self._port.transmit)
        self.link.flush()

    @property
    def is_genuine(self) -> bool:
        """Whether the other end is the host that made the invite."""
        return self.link.certificate is not None and _fingerprint(self.link.certificate) == self._fingerprint

    def poll(self) -> None:
        if self.link.ended is None:
            # A host that has two addresses may answer from the other, so its packets are known by the link's name.
            for name, packet, _ in self._port.packets():
                if name in self.link.ids:
                    self.link.receive(packet, self._port.address)
            self.link.keep_up(CALLERS_RECEIPTS_EVERY)

    def close(self, goodbye: str) -> None:
        self.link.close(goodbye)
        self._port.socket.close()


def _cause(error: OSError | UnicodeError) -> str:
    return reason(error) if isinstance(error, OSError) else "that is not the name of a machine"


def _certificate(key: ec.EllipticCurvePrivateKey) -> x509.Certificate:
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, PROTOCOL)])
    now = datetime.datetime.now(datetime.UTC)
    draft = x509.CertificateBuilder().subject_name(name).issuer_name(name).public_key(key.public_key())
    draft = draft.serial_number(x509.random_serial_number())
    return draft.not_valid_before(now).not_valid_after(now + datetime.timedelta(days=365)).sign(key, hashes.SHA256())


def own_cards() -> list[ipaddress.IPv4Interface]:
    """Lists this machine's network cards, each with its address and its network."""
    found = [ip for card in ifaddr.get_adapters() for ip in card.ips if ip.is_IPv4]
    return [ipaddress.IPv4Interface((ip.ip, ip.network_prefix)) for ip in found]


def own_addresses() -> list[str]:
    """Lists the addresses by which others may know this machine, and sends nothing. A home network's is first."""
    usable = dict.fromkeys(str(card.ip) for card in own_cards() if not (card.is_loopback or card.is_link_local))
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), each.startswith("172."))) or ["127.0.0.1"]
