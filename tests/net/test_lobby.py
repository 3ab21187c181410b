"""Who gets in, and what the others are told."""

import subprocess
import sys
from ipaddress import IPv4Interface

import pytest
from msgspec.structs import replace

from game.content.specs.content import ModStamp
from game.net.hosting.host import Host
from game.net.protocol.editions import difference, edition_of
from game.net.protocol.messages import MOST_WATCHERS
from game.net.transport.invite import Invite, NetworkError, read_invite
from tests.net.rig import LOOPBACK, udp_socket, versus

INVITE = Invite("example.test", 5, bytes(range(15)), bytes(range(10)))


@pytest.mark.parametrize("address", ["10.0.0.7", "example.test", "fe80::1%eth0"])
@pytest.mark.parametrize("pasted", ["{}", "  {}\r\n", '"{}"', "<{}>", "{}."])
def test_an_invite_reads_back_however_it_was_pasted(address, pasted):
    invite = INVITE._replace(address=address)
    place, key = str(invite).split("/")
    assert read_invite(pasted.format(invite)) == read_invite(f"{place}/{key.upper()}") == invite


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not an invite"),
        ("example.test/abc", "not an invite"),
        (str(INVITE)[:-3], "37 characters"),
        (str(INVITE)[:-1] + "!", "mistyped"),
        (str(INVITE)[:-1] + "é", "mistyped"),
        (str(INVITE).replace(":5", ":70000"), "port"),
    ],
)
def test_a_bad_invite_is_told_why(text, cause):
    with pytest.raises(NetworkError, match=cause):
        read_invite(text)


def test_the_lobby_has_names_hulls_the_mode_and_the_ping(rig):
    rig.host.mode, rig.host.hull = "versus", "gunship"
    guest = rig.join("Bo", round_trip=0.1).owner
    guest.choose("fighter", frozenset({"a", "b"}))
    rig.run(2)
    host, bo = guest.lobby.people
    assert (guest.lobby.mode, guest.lobby.you) == ("versus", bo.number)
    assert [(each.name, each.player, each.hull) for each in (host, bo)] == [("Ann", 1, "gunship"), ("Bo", 2, "fighter")]
    assert 100 <= bo.ping <= 150
    assert rig.host.locked_for_guests(frozenset({"b", "c"})) == {"b"}
    assert rig.host.take_news() == [("Bo has joined.", True)]


def test_a_name_stays_text_and_a_hull_must_be_playable(rig, content):
    guest = rig.call().owner
    guest._hello = replace(guest._hello, name="\x1b[2J{0}\n\u202e" + "x" * 100)
    guest.choose(content.bosses()[0])
    rig.run(1)
    assert [(each.name, each.hull) for each in rig.host.lobby.people[1:]] == [("[2J{0}" + "x" * 10, "")]


def test_a_wrong_secret_is_refused(rig):
    guest = rig.join(invite=rig.host.invite._replace(secret=bytes(10))).owner
    assert guest.ended.startswith("The invite's key is wrong.")
    assert not guest.may_try_again
    assert len(rig.host.lobby.people) == 1


def test_a_guest_tells_nothing_to_a_host_with_another_certificate(rig):
    guest = rig.join(invite=rig.host.invite._replace(fingerprint=bytes(15))).owner
    assert "is not the host that made this invite" in guest.ended
    assert guest._link.sent == 0


def test_nothing_that_such_a_host_says_is_shown(rig):
    screen = rig.call(invite=rig.host.invite._replace(fingerprint=bytes(15)))
    guest, screen.update = screen.owner, lambda: None
    while not any(link.connected for link in rig.host._listener.strangers):
        rig.frame()
        guest._caller.poll()
    rig.frame()
    rig.host._listener.close("Fetch an update from my page.")
    screen.relay.pump()
    guest.poll()
    assert "is not the host that made this invite" in guest.ended


def test_a_host_may_answer_from_another_of_its_addresses(rig):
    guest = rig.call()
    guest.relay.answers_from = udp_socket()
    with guest.relay.answers_from:
        rig.run_until(lambda: guest.owner.is_in, seconds=1)


def test_nothing_can_be_read_on_the_way(rig):
    screen = rig.call("Bartholomew")
    screen.relay.seen = packets = []
    rig.run(1)
    assert screen.owner.is_in
    assert not any(rig.host.invite.secret in packet or b"Bartholomew" in packet for packet in packets)


def test_a_guest_gives_up_on_a_host_that_never_answers(rig):
    assert "Nobody answers" in rig.join(loss=1.0).owner.ended


def test_one_without_an_invite_asks_and_learns_nothing_until_let_in(rig):
    found, rig.host.nearby_may_ask = rig.host.invite._replace(secret=b""), True
    bo, cy = rig.join("Bo", invite=found).owner, rig.join("Cy", invite=found).owner
    assert (bo.is_in, bo.lobby.people) == (False, ())
    first, second = rig.host.asking
    rig.host.let_in(first.number)
    rig.host.send_away(second.number)
    rig.run(0.2)
    assert (bo.is_in, cy.ended, rig.host.asking) == (True, "The host did not let you in.", [])


@pytest.mark.parametrize(("may_ask", "card"), [(False, "127.0.0.1/8"), (True, "192.168.1.20/24")])
def test_nobody_can_ask_a_host_that_wants_invites_or_from_another_network(rig, may_ask, card):
    rig.host.nearby_may_ask, rig.host._listener._cards = may_ask, [IPv4Interface(card)]
    assert "only with an invite" in rig.join(invite=rig.host.invite._replace(secret=b"")).owner.ended
    assert rig.host.asking == []


def test_seats_fill_in_order_and_watchers_are_limited(served):
    watchers = [served.join(watch=True).owner for _ in range(MOST_WATCHERS + 1)]
    players = [served.join("").owner for _ in range(3)]
    assert [each.is_in for each in watchers + players] == [True] * MOST_WATCHERS + [False, True, True, False]
    assert [each.name for each in served.host.lobby.people if each.player] == ["Player 1", "Player 2"]
    assert "watch" in players[2].ended


def test_the_group_stays_together_for_a_rematch(rig, content):
    guest = rig.join()
    rig.start(versus(content))
    first = guest.session
    rig.run(0.5)
    rig.host.session.close()
    rig.run(0.2)
    assert (guest.session, first.cut_off) == (None, "The host has ended the match.")
    second = rig.start(versus(content))
    rig.run(0.5)
    assert guest.session is not first
    assert second.match.ticks > 10


def test_a_port_that_is_taken_is_told_plainly(rig, content):
    with pytest.raises(NetworkError, match=f"cannot listen on port {rig.host.invite.port}"):
        Host(content, "Cy", address=LOOPBACK, port=rig.host.invite.port)


def test_a_guest_with_other_content_is_told_which_part(rig, content):
    other = replace(content, weapons=dict(list(content.weapons.items())[1:]))
    assert rig.join(content=other).owner.ended == "Your copy of the game differs from the host's, in its weapons."


@pytest.mark.parametrize(
    ("hosts", "guests", "words"),
    [
        ("a/1/x", "", 'The host plays with the mod "a"'),
        ("", "a/1/x b/1/x", 'You play with the mods "a", "b"'),
        ("a/1/x", "a/2/y", 'release 1 of the mod "a", and you have 2'),
        ("a/1/x", "a/1/y", 'Your copy of the mod "a" differs'),
        ("a/1/x b/1/x", "b/1/x a/1/x", "order"),
    ],
)
def test_a_difference_in_mods_is_named(content, hosts, guests, words):
    def edition(mods):
        return edition_of(replace(content, mod_stamps=tuple(ModStamp(*mod.split("/")) for mod in mods.split())))

    assert words in difference(edition(hosts), edition(guests))


def test_a_difference_in_version_names_both(content):
    ours = edition_of(content)
    assert f"version 9.1 of the game, and you have {ours.version}" in difference(replace(ours, version="9.1"), ours)


def test_the_game_starts_without_loading_the_network():
    script = "import sys, game.cli.commands, game.ui.app.launch; exit('aioquic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
