"""Announcing and finding games. Real multicast runs only in a network namespace that has nothing but loopback."""

import subprocess
import sys
from ipaddress import IPv4Interface

import pytest
from zeroconf import ServiceInfo

from game.net.discovery import SERVICE, game_in

FINGERPRINT = bytes(range(15))
OWN = [IPv4Interface("127.0.0.1/8"), IPv4Interface("172.17.0.1/16"), IPv4Interface("192.168.1.7/24")]
ALONE = ["unshare", "--net", "--map-root-user"]
ANNOUNCE_AND_FIND = """
import fcntl, socket, struct, time
fcntl.ioctl(socket.socket(), 0x8914, struct.pack("16sH22x", b"lo", 1))  # SIOCSIFFLAGS, to bring loopback up.

from game.net.discovery import Announcement, Finder
from game.net.transport.invite import Invite

def wait_for(count):
    while len(finder.games) != count:
        time.sleep(0.02)

invite = Invite("127.0.0.1", 4321, bytes(range(15)), b"the secret")
finder, announcement = Finder(), Announcement("Zo\\u00eb. [1]", invite, ["127.0.0.1"])
wait_for(1)
assert finder.games == [("Zo\\u00eb. [1]", invite._replace(secret=b""))]
again = Announcement("Again", invite._replace(fingerprint=bytes(15)), ["127.0.0.1"])
while finder.games[-1].host != "Again":
    time.sleep(0.02)
assert len(finder.games) == 1
announcement.close()
again.close()
wait_for(0)
finder.close()
"""


def heard(addresses, host=b"Ann", fingerprint=FINGERPRINT):
    details = {"host": host, "fingerprint": fingerprint}
    return game_in(ServiceInfo(SERVICE, f"a.{SERVICE}", 4321, properties=details, parsed_addresses=addresses), OWN)


def test_a_game_is_called_at_its_address_on_a_shared_network():
    assert heard(["10.8.0.2", "172.17.0.1", "192.168.1.20"]).invite.place == "192.168.1.20:4321"
    assert heard(["192.168.1.7"]).invite.address == "192.168.1.7"


def test_a_forged_announcement_leads_nowhere_else_and_its_name_stays_text():
    assert heard(["203.0.113.5"]) is None
    assert heard(["192.168.1.20"], fingerprint=b"short") is None
    assert heard(["192.168.1.20"], fingerprint=None) is None
    assert heard(["192.168.1.20"], host=b"\x1b[2J\xff\n" + b"x" * 200).host == "[2J\ufffd" + "x" * 12


def test_a_game_is_found_without_its_secret_and_forgotten_when_it_closes():
    if sys.platform != "linux" or subprocess.run([*ALONE, "true"], capture_output=True).returncode:
        pytest.skip("this system cannot make a network namespace")
    subprocess.run([*ALONE, sys.executable, "-c", ANNOUNCE_AND_FIND], check=True, timeout=60)
