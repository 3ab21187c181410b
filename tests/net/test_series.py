"""The snapshots of a report, as bytes and back."""

from itertools import count
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from game.net.protocol import wire
from game.net.protocol.messages import REPORT_TICKS, Report, Tally
from game.net.protocol.series import pack_series, unpack_series
from game.net.protocol.wire import VALUES_A_TICK
from game.storage.replays import coder
from tests.scenario import match_of, shipped
from tests.storage.replays.test_replay_file import assert_close


@pytest.fixture(scope="module")
def frames():
    cards = tuple(Random(1).sample(sorted(shipped().cards), 12))
    match = match_of("tournament", "fighter:ace", first_round=10, cards=cards, seed=1)
    return [(match.tick(), match.snapshot())[1] for _ in range(360)][240:]


def test_a_guest_reads_what_the_host_saw_and_so_does_a_replay(frames):
    assert len({type(event) for frame in frames for event in frame.events}) >= 5
    for start, ticks in zip(range(0, len(frames), 8), [1, 2, 3, REPORT_TICKS] * 4, strict=False):
        seen = frames[start : start + ticks]
        assert_close(tuple(unpack_series(pack_series(seen), ticks, VALUES_A_TICK).frames), tuple(seen))
    assert_close(tuple(coder.decode(b"".join(coder.encode(frames)), len(frames)).frames[::9]), tuple(frames[::9]))


def test_a_mangled_series_is_read_or_refused(frames):
    chance, whole, refused = Random(1), pack_series(frames[-2:]), 0
    for _ in range(150):
        data = bytearray(whole)
        data[chance.randrange(len(data))] = chance.choice((0, 127, 255, chance.randrange(256)))
        try:
            assert len(unpack_series(bytes(data), 2, VALUES_A_TICK).frames) == 2
        except (ValueError, msgspec.DecodeError):
            refused += 1
    assert 0 < refused < 150


def test_crowded_snapshots_are_refused_however_slowly_they_come(frames, monkeypatch):
    snapshot = replace(frames[0], events=())
    packed = pack_series([replace(snapshot, units=snapshot.units[-1:] * 600)])
    data = b"\0" + wire.pack(Report(1, None, None, None, (), Tally(), 0, 0, None, 1, packed))
    monkeypatch.setattr(wire, "VALUES_ABOVE_THE_MEAN", 50_000)
    inbox = wire.Inbox(clock=count(step=100).__next__)
    assert len(inbox.read(0, data).snapshots[0].units) == 600
    with pytest.raises(wire.BadMessage, match="more than any match"):
        [inbox.read(number, data) for number in range(1, 20)]
