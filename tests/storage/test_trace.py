from pathlib import Path

import pytest

from game.sim.events import Announced, Ended, RoundStarted
from game.storage.trace import Trace


def test_lines_are_flushed_and_stop_between_the_end_and_a_retry(tmp_path):
    trace = Trace(tmp_path / "trace.jsonl")
    trace.write(7, [Ended(None), Announced("late")])
    trace.write(8, [Announced("slow motion")])
    trace.write(1, [RoundStarted(1, "GO")])
    assert trace.path.read_text().splitlines() == [
        '{"tick":7,"event":"ended","winner":null}',
        '{"tick":1,"event":"round_started","number":1,"title":"GO","detail":""}',
    ]
    trace.close()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_stops_the_trace_and_not_the_match():
    trace = Trace(Path("/dev/full"))
    trace.write(1, [Announced("one"), Announced("two")])
    trace.close()
    assert str(trace.fault) == "/dev/full: the trace cannot be written: no space left on device"
