"""What a replay's timeline holds, how its chunks are found and held, and how its numbers are packed."""

import os
import zlib
from types import SimpleNamespace

import numpy as np
import pytest
from msgspec.structs import asdict, astuple, replace

from game.files.errors import DataError, UnreadableError
from game.sim.events import Destroyed, Ended, RoundStarted, Struck, Turn
from game.storage.replays import coder, columns, reading, writing
from game.storage.replays.columns import finished
from game.storage.replays.folder import ReplayFolder, ReplayNote, examine
from game.storage.replays.layout import Header, TimelineMark, block, opening
from game.storage.replays.numbers import pack, unpack
from game.storage.replays.reading import Replay
from game.storage.replays.shots import StraightRun, tables_of
from game.storage.replays.writing import Recorder, ReplayFile
from game.view.views import MarkerView
from tests.scenario import match_of

BLOW = Struck(1, "red", 2, "gun", "front", 1, 1, (0, 0), (1, 0), (0, 0), 0, 1)


@pytest.fixture(scope="module")
def frame():
    return replace(match_of("skirmish", "fighter:p1", "fighter:idle,scout:idle").snapshot(), events=())


@pytest.fixture
def record(frame, tmp_path, monkeypatch):
    """Records chunks of four frames. `events` and `builds` are by frame."""
    monkeypatch.setattr(writing, "CHUNK_FRAMES", 4)

    def record(count, events=None, builds=None, file=None):
        file, held = file or ReplayFile(tmp_path / "match.dtreplay"), ()
        record.recorder = recorder = Recorder([file], "skirmish", 1)
        for index in range(count):
            held = (builds or {}).get(index, held)
            recorder.add(replace(frame, tick=index, events=(events or {}).get(index, ())), held)
        for _ in range(2):
            recorder.close()
            recorder.add(frame)
        return Replay(file.path)

    return record


@pytest.mark.parametrize("in_turns", [False, True])
def test_the_timeline_marks_rounds_deaths_and_notable_kills(record, frame, in_turns):
    me, rival, _ = frame.units
    deaths = [
        Destroyed(unit, "red", "", (0, 0), blow) for unit, blow in ((rival.id, None), (rival.id, BLOW), (me.id, None))
    ]
    events = {
        0: (RoundStarted(1, "x" * 150),),
        1: (Turn(3),) * in_turns,
        5: tuple(deaths),
        8: (RoundStarted(2, "Big", boss="b"),),
    }
    replay = record(12, events | {9: (Ended("red"),)})
    assert replay.marks == [
        TimelineMark(0, "round", "x" * 100),
        *[TimelineMark(1, "turn", "Turn 3")] * in_turns,
        *[TimelineMark(5, "kill", f"{rival.title} destroyed")] * (in_turns or not rival.tells),
        TimelineMark(5, "death", f"P1's {me.title} destroyed" if in_turns else "P1 destroyed"),
        TimelineMark(8, "boss", "Big"),
    ]
    assert (replay.frames, replay.ticks, replay.winner, replay.complete, record.recorder.died) == (
        12,
        9,
        "red",
        True,
        True,
    )


def test_a_match_that_ends_in_its_first_tick_is_still_recorded(record):
    assert (record(1, {0: (Ended("blue"),)}).winner, record.recorder.died) == ("blue", False)


def test_each_frame_has_the_builds_that_were_held_in_it(record):
    one, two, three = (("a",),), (("a", "b"),), (("a", "b", "c"),)
    replay = record(10, builds={1: one, 3: two, 8: three})
    expected = [(), one, one, *[two] * 5, three, three]
    assert [replay.builds_at(index) for index in (*range(10), 2)] == [*expected, one]


def test_only_the_chunks_last_used_are_held_and_a_seek_starts_near_them(record, monkeypatch):
    replay, decoded, decode = record(18), [], coder.decoding
    monkeypatch.setattr(reading, "CHUNKS_HELD", 2)
    monkeypatch.setattr(coder, "decoding", lambda *args: decoded.append(args[1]) or decode(*args))
    assert [replay.frame(index).tick for index in (0, 17, 3, 4, 1, 16)] == [0, 17, 3, 4, 1, 16]
    assert decoded == [4, 2, 4, 2]
    assert [replay.earliest_near(index) for index in (2, 6, 10, 14, 17)] == [0, 0, 8, 12, 0]
    assert [[each.tick for each in replay.stretch(*ends)] for ends in ((-3, 2), (16, 99))] == [[0, 1], [16, 17]]


@pytest.mark.parametrize("steps", [1, 100])
def test_a_chunk_that_is_read_ahead_is_unpacked_once_and_reads_the_same(record, monkeypatch, steps):
    replay, decoded, decode = record(30), [], coder.decoding
    plain = Replay(replay.path).stretch(0, 30)
    monkeypatch.setattr(columns, "VALUES_A_STEP", 20)
    monkeypatch.setattr(coder, "decoding", lambda *args: decoded.append(args[1]) or decode(*args))
    for index in range(30):
        assert replay.frame(index) == plain[index]
        for _ in range(steps):
            replay.read_ahead(index)
        assert len(replay._held) <= reading.CHUNKS_HELD
        assert steps == 1 or min(index // 4 + 1, 7) in replay._held
    assert len(decoded) == 8


def test_damage_that_lies_ahead_is_told_of_only_when_it_is_reached(record):
    replay = record(8)
    data = bytearray(replay.path.read_bytes())
    data[replay._offsets[1] + 20] ^= 1
    replay.path.write_bytes(data)
    for index in range(4):
        replay.frame(index)
        replay.read_ahead(index)
    with pytest.raises(DataError, match="damaged"):
        replay.frame(4)


def test_verifying_finds_damage_in_a_late_chunk(record):
    replay = record(10)
    replay.verify()
    data = replay.path.read_bytes()
    replay.path.write_bytes(data[:-1] + bytes([data[-1] ^ 1]))
    with pytest.raises(DataError, match="checksum"):
        Replay(replay.path).verify()


def test_the_folder_lists_finds_and_follows_its_replays(record, tmp_path):
    notices = []
    replays = ReplayFolder(tmp_path, notices.append)
    old, new = (record(2, file=replays.new_file("skirmish", seed)) for seed in (1, 11))
    os.utime(old.path, (1000, 1000))
    began = old.header.started_at
    assert replays.listed() == [new.path, old.path]
    assert [replays.of_run("skirmish", 1, at) for at in (began, began - 1)] == [old.path, None]
    kept = replays.toggle_kept(old.path)
    outside = tmp_path / old.path.name
    assert [replays.now_at(path) for path in (old.path, new.path, outside)] == [kept, new.path, outside]
    assert [(replays.holds(path), replays.is_recent(path)) for path in (kept, new.path, outside)] == [
        (True, False),
        (True, True),
        (False, False),
    ]
    old.path.write_bytes(b"another")
    assert (replays.toggle_kept(kept), old.path.read_bytes()) == (kept, b"another")
    assert notices == [f"{kept.name} cannot be moved: a replay of that name is there already."]


@pytest.mark.parametrize(
    ("numbers", "packed"),
    [
        ([0, 0, 0], [0, 0]),
        ([-1, 1, -2], [0, 1, 1, 2, 3]),
        ([100, 100, 100], [1, 1, 200, 0, 0]),
        ([0, 10, 20, 30], [2, 1, 0, 20, 0, 0]),
        ([0, 128, 0], [0, 2, 0, 0, 0, 0, 1, 0]),
    ],
)
def test_numbers_are_packed_in_their_smallest_form(numbers, packed):
    assert list(pack(np.array(numbers, np.int64))) == packed
    assert unpack(bytes(packed), len(numbers)).tolist() == numbers


@pytest.mark.parametrize("data", [[0], [3, 1, 5], [0, 9, *[0] * 9], [0, 1], [0, 1, 5, 5]])
def test_a_column_that_does_not_fit_its_count_is_refused(data):
    with pytest.raises(ValueError, match="wrong length"):
        unpack(bytes(data), 1)


def test_unpacking_stops_exactly_at_its_limit():
    assert coder.inflate(zlib.compress(bytes(2048)), 2048) == bytes(2048)
    for data, cause in (zlib.compress(bytes(2049)), "limit of 2 KiB"), (b"junk", "cannot be unpacked"):
        with pytest.raises(ValueError, match=cause):
            coder.inflate(data, 2048)


def tables_from(run, frames):
    return finished(tables_of([np.array([field]) for field in astuple(run)], frames))


def run_of(first, frames):
    return StraightRun(first, frames, 10, 20, 1, 2, 0.5, -1, 0, 5, 7, 0, 0)


def test_a_run_spreads_its_drift_over_its_frames():
    tables = [table.columns for table in tables_from(run_of(1, 3), 5)]
    assert [table["tip"].tolist() for table in tables] == [[], [10 + 20j], [11.25 + 21.5j], [12.5 + 23j], []]
    assert [table["straight"].tolist() for table in tables] == [[], [7], [8], [9], []]


@pytest.mark.parametrize(("first", "frames"), [(-1, 1), (5, 1), (0, 0), (3, 3)])
def test_a_run_outside_its_chunk_is_refused(first, frames):
    with pytest.raises(ValueError, match="outside its chunk"):
        tables_from(run_of(first, frames), 5)


def test_a_recording_stops_at_the_most_chunks_that_can_be_opened(record, monkeypatch):
    monkeypatch.setattr(writing, "MOST_CHUNKS", 2)
    assert record(11).frames == 8


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:10], "is cut short"),
        (lambda data: data[:30], "is cut short"),
        (lambda data: opening(Header("1", "m", 1, 1, {})) + block(b"\x80") + block(b"x"), "a chunk is empty"),
    ],
)
def test_a_file_with_nothing_to_show_is_refused(record, damage, cause):
    path = record(2).path
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(DataError, match=cause):
        Replay(path)


def test_what_cannot_be_read_is_not_judged(tmp_path):
    with pytest.raises(UnreadableError, match="it is a folder"):
        Replay(tmp_path)
    note, gone = ReplayNote("skirmish"), tmp_path / "gone"
    assert (examine(tmp_path, note), examine(gone, note), note.describes(gone)) == (None, None, False)


def test_two_copies_that_start_one_match_at_once_get_a_file_each(record, tmp_path):
    replays = ReplayFolder(tmp_path, pytest.fail)
    first, second = (replays.new_file("skirmish", 1) for _ in range(2))
    second.path = first.path
    assert (record(2, file=first).frames, record(3, file=second).frames, len(replays.listed())) == (2, 3, 2)


@pytest.mark.parametrize(("cost", "early", "late"), [(4, 1, [1, 1]), (0.4, 3, [5, 9]), (0.095, 11, [18, 36])])
def test_packing_takes_only_its_share_of_a_frame_and_hurries_when_it_is_late(frame, monkeypatch, cost, early, late):
    steps = []

    def encode(frames):
        for _ in range(100):
            steps[-1] += 1
            yield b""

    clock = SimpleNamespace(time=lambda: 0, perf_counter=lambda: sum(steps) * cost * writing.PACKING_TIME)
    for name, stand_in in {"CHUNK_FRAMES": 6, "encode": encode, "time": clock}.items():
        monkeypatch.setattr(writing, name, stand_in)
    recorder = Recorder([], "skirmish", 1)
    for _ in range(11):
        steps.append(0)
        recorder.add(frame)
    assert steps == [0] * 6 + [early] * 3 + late
    for _ in range(20):
        steps.append(0)
        recorder.add(frame)
    assert max(steps) < 100 or cost < 0.1  # Slow packing falls behind, and is never finished in one frame.


@pytest.mark.parametrize("limit", ["MOST_EVENTS", "MOST_THINGS"])
def test_a_frame_may_hold_just_so_many_events_and_things(frame, monkeypatch, limit):
    lists = {name: () for name, part in asdict(frame).items() if isinstance(part, tuple)}
    status = replace(frame.status, markers=(MarkerView("goal", "blue", 1, 2, 3, 0),))
    small = replace(frame, **lists | {"units": frame.units[:2], "events": (Turn(1),) * 3, "status": status})
    data = b"".join(coder.encode([small]))
    monkeypatch.setattr(coder, limit, 3)
    assert coder.decode(data, 1).frames[0].events == small.events
    monkeypatch.setattr(coder, limit, 2)
    with pytest.raises(ValueError, match="limit of 2 "):
        coder.decode(data, 1)
