"""How reports and inputs fare on a link that is slow, or that loses packets."""

from game.content.constants import TICK_RATE
from game.net.protocol.messages import REPORT_TICKS
from game.net.transport.link import LEAST_WINDOW
from game.sim.command import Command
from tests.net.rig import BAD, versus


def test_a_report_is_sent_as_little_more_than_its_difference(rig, content):
    guest = rig.join(round_trip=0.1)
    guest.fly = rig.screen.fly = lambda seen: Command(thrust=1, turn=1)
    rig.start(versus(content))
    rig.run(0.5)
    before = guest.relay.to_guest
    rig.run(1)
    assert guest.relay.to_guest - before < 8000


def test_a_report_that_overtakes_a_lost_one_is_used_at_once(rig, content):
    guest = rig.join(round_trip=0.3)
    rig.start(versus(content))
    rig.run(1.5)
    usual, leads, link = guest.session.lead, [], rig.host._group.members[0].link
    sent, transmit = link.sent, link._transmit
    link._transmit = lambda packet, address: None
    rig.run_until(lambda: link.sent > sent)
    link._transmit = transmit
    for _ in range(60):
        rig.frame()
        leads.append(guest.session.lead)
    assert max(leads) <= usual + 2 * REPORT_TICKS


def test_inputs_that_have_piled_up_on_the_host_are_worked_off(rig, content):
    guest = rig.join(round_trip=0.3)
    rig.start(versus(content))
    rig.run(1)
    guest.relay.round_trip = 0.0
    rig.run(6)
    assert guest.session.lead <= REPORT_TICKS + 4


def test_losses_leave_room_to_send_a_match(rig, content):
    rig.join(**BAD)
    rig.start(versus(content))
    rig.run(2)
    assert rig.host._group.members[0].link._quic.get_statistics().congestion_window >= LEAST_WINDOW


def test_inputs_that_were_meant_for_the_last_world_do_not_delay_those_for_the_next(rig, content):
    guest = rig.join(round_trip=0.2)
    match = rig.start(versus(content)).match
    rig.run(1)
    world = match.world
    world.units[0].core = 0
    rig.run_until(lambda: match.world is not world)
    rig.run(1)
    assert guest.session.lead <= 0.2 * TICK_RATE + 2 * REPORT_TICKS


def test_a_guest_in_flight_sends_one_packet_a_frame_and_its_receipts_ride_on_that(rig, content):
    rig.join(round_trip=0.1)
    rig.start(versus(content))
    rig.run(1)
    link, packets = rig.host._group.members[0].link, []
    receive = link.receive
    link.receive = lambda *packet: packets.append(receive(*packet))
    rig.run(1)
    assert len(packets) <= TICK_RATE + 1
