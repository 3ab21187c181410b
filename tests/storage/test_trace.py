from pathlib import Path

import pytest

from game.sim.events import Announced, Ended, Started
from game.storage.trace import Trace


def test_lines_are_flushed_and_stop_between_the_end_and_a_retry(tmp_path):
    trace = Trace(tmp_path / "trace.jsonl")
    trace.write(7, [Ended(None), Announced("late")])
    trace.write(8, [Announced("slow motion")])
    trace.write(1, [Started("1.0", "versus", 5)])
    assert trace.path.read_text().splitlines() == [
        '{"tick":7,"event":"ended","winner":null}',
        '{"tick":1,"event":"started","version":"1.0","mode":"versus","seed":5}',
    ]
    trace.close()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_stops_the_trace_and_not_the_match():
    trace = Trace(Path("/dev/full"))
    trace.write(1, [Announced("one"), Announced("two")])
    trace.close()
    assert str(trace.fault) == "/dev/full: the trace cannot be written: no space left on device"
