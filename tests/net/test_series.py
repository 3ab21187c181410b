"""The snapshots of a report, as bytes and back."""

from random import Random

import msgspec
import pytest

from game.net.protocol.messages import REPORT_TICKS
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
    for start, count in zip(range(0, len(frames), 8), [1, 2, 3, REPORT_TICKS] * 4, strict=False):
        seen = frames[start : start + count]
        assert_close(tuple(unpack_series(pack_series(seen), count, VALUES_A_TICK).frames), tuple(seen))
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
