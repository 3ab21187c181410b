import json
import random
import tracemalloc
import zlib
from pathlib import Path

import msgspec
import numpy as np
import pytest
from msgspec import Struct, inspect

from game.cli import main
from game.files.errors import DataError
from game.modes.setup import Seat, Setup
from game.play.loop import Loop
from game.play.match import Match
from game.sim.events import Charged, Scored, Turn
from game.storage.replays import coder, columns, layout, reading, shots, splitting
from game.storage.replays.columns import ColumnReader, finished, names_in
from game.storage.replays.numbers import pack, parts_of
from game.storage.replays.reading import Replay
from game.storage.replays.splitting import write_columns
from game.storage.replays.writing import Recorder, ReplayFile
from game.view.views import Gear, ShotTable, ShotView, Snapshot
from tests.modes.rounds.staging import brief
from tests.scenario import team_of

SAMPLE = Path(__file__).parents[1] / "samples/replays/format-1.dtreplay"


def assert_close(read, seen, name="frame"):
    if isinstance(seen, ShotTable):
        for twin, shot in zip(read, seen, strict=True):
            assert msgspec.structs.astuple(twin) == pytest.approx(msgspec.structs.astuple(shot), abs=1 / 8)
    elif isinstance(seen, Struct):
        assert type(read) is type(seen)
        for field in seen.__struct_fields__:
            assert_close(getattr(read, field), getattr(seen, field), field)
    elif isinstance(seen, tuple):
        for ours, theirs in zip(read, seen, strict=True):
            assert_close(ours, theirs, name)
    elif isinstance(seen, float):
        assert abs(read - seen) <= 0.5001 / parts_of(name), name
    else:
        assert read == seen, name


def test_what_is_read_back_is_what_was_seen(content, tmp_path):
    sides = {"blue": (Seat("fighter", "ace"),) * 2, "red": (Seat("gunship", "ace"), Seat("fighter", "ace"))}
    match, path = Match(content, Setup(**sides, arena=content.arenas["open"], seed=1)), tmp_path / "a"
    loop = Loop(match, recorder=Recorder([ReplayFile(path)], "skirmish", 1))
    seen = [(loop.tick(), match.snapshot())[1] for _ in range(250)]
    loop.close()
    assert any(frame.shots for frame in seen)
    assert_close(tuple(Replay(path).stretch(0, 999)), tuple(seen))


def test_a_whole_run_is_read_back_with_its_boss_and_a_champions_award(content, tmp_path):
    setup, path = Setup(mode="tournament", blue=(Seat("fighter", "idle"),), difficulty="hard", tier=8), tmp_path / "a"
    match, seen = Match(brief(content, rounds=4), setup), []
    loop = Loop(match, recorder=Recorder([ReplayFile(path)], "tournament", 1))
    while not match.outcome:
        for unit in team_of(match, "red"):
            unit.core = min(unit.core, 0)
        loop.tick()
        seen.append(match.snapshot())
    loop.close()
    assert max(event.points for frame in seen for event in frame.events if isinstance(event, Scored)) > 20_000
    assert_close(tuple(Replay(path).stretch(0, len(seen))), tuple(seen))


def test_the_sample_opens():
    replay = Replay(SAMPLE)
    frames = replay.stretch(0, replay.frames)
    assert (replay.complete, replay.header.seed) == (True, 7)
    assert [frame.tick for frame in frames] == list(range(1, replay.ticks + 1))


def test_no_view_has_changed_in_a_way_that_breaks_old_replays():
    """Give a new field a default. A field that is renamed, removed or given another shape needs a migration."""
    old = Replay(SAMPLE.with_stem(f"format-{coder.VERSION}")).header.columns

    def needed(kind, name):
        yield name
        if isinstance(kind, inspect.StructType):
            parts = [(f.type, f"{name}.{f.name}") for f in kind.fields if f.required or f"{name}.{f.name}" in old]
        elif isinstance(kind, inspect.UnionType):
            parts = [(t, at) for t in kind.types if (at := f"{name}.{getattr(t, 'tag', None) or '?'}") in old]
            parts = [part for part in parts if not isinstance(part[0], inspect.NoneType)]
        else:
            parts = [(kind.item_type, f"{name}.*")] if isinstance(kind, inspect.VarTupleType) else []
        for part in parts:
            yield from needed(*part)

    assert set(old) - set(coder.COLUMNS) == set()
    assert set(needed(inspect.type_info(Snapshot), "frame")) - set(old) == set()


def test_a_missing_field_takes_its_default_and_an_unknown_one_is_ignored():
    then = inspect.type_info(msgspec.defstruct("Then", [("gone", int), ("x", float)]))
    now = msgspec.defstruct("Now", [("x", float), ("new", str, "plain")])
    known = {name: parts_of(name) for name in names_in(then, "it")}
    reader = ColumnReader(known, dict(write_columns(then, "it", [then.cls(3, 1.5)])))
    assert finished(reader.read(inspect.type_info(now), "it", 1)) == [now(1.5, "plain")]


def test_any_field_with_a_default_can_be_missing_from_a_file():
    """So a field that is added with a default, to any view or event, needs no new format."""
    frames = Replay(SAMPLE.with_stem("format-2")).stretch(248, 251)
    data = b"".join(coder.encode(frames))

    def read_without(field):
        known = {
            f"unknown {name}" if f"{name}.".startswith(f"{field}.") else name: parts
            for name, parts in coder.COLUMNS.items()
        }
        return coder.decode(data, 3, known).frames

    for field, default in (("gear", Gear()), ("boss", None), ("muzzles", ()), ("stunned", False)):
        units = read_without(f"frame.units.*.{field}")[0].units
        assert units == tuple(msgspec.structs.replace(unit, **{field: default}) for unit in frames[0].units)
    assert {shot.id for shot in read_without("flights.*.shot")[0].shots} == {0}


def test_a_field_that_no_column_can_hold_is_refused_by_name():
    with pytest.raises(TypeError, match=r"it\.scores"):
        list(names_in(inspect.type_info(msgspec.defstruct("It", [("scores", dict[str, int])])), "it"))


def read_back(tables):
    first = Replay(SAMPLE).frame(0)
    frames = [msgspec.structs.replace(first, shots=table) for table in tables]
    return [frame.shots for frame in coder.decode(b"".join(coder.encode(frames)), len(frames)).frames]


def test_many_shots_are_read_back_alike_though_their_runs_are_found_in_steps(monkeypatch):
    monkeypatch.setattr(shots, "ROWS_A_STEP", 7)
    ids = (70_000, 70_001, 70_300)  # The first curves.
    tables = [
        ShotTable.of(ShotView(15 * n, 0, 15, n * (id == ids[0]), "blue", 10, n, id=id) for id in ids) for n in range(9)
    ]
    assert len(list(shots.runs_of(tables))) > 5
    assert read_back(tables) == tables


def test_shots_that_fly_as_one_keep_their_ids_and_are_each_stored_once():
    tables = [ShotTable.of(ShotView(15 * n, 0, 15, 0, "blue", 10, n, id=id) for id in (4, 9)) for n in range(5)]
    runs = map(shots.StraightRun, *next(shots.runs_of(tables)))
    assert [(run.shot, run.frames) for run in runs] == [(4, 5), (9, 5)]
    assert read_back(tables) == tables


def test_a_file_cut_short_plays_up_to_its_last_whole_chunk(tmp_path):
    (path := tmp_path / "cut").write_bytes(SAMPLE.read_bytes()[:-20])
    cut = Replay(path)
    assert not cut.complete
    assert Replay(SAMPLE).frames - cut.frames <= layout.CHUNK_FRAMES
    assert cut.frame(cut.frames - 1).tick == cut.frames


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"GIF89a", "is not a Drone Tournament replay"),
        (layout.SIGNATURE.pack(layout.MAGIC, coder.VERSION + 1), "newer release"),
        (layout.SIGNATURE.pack(layout.MAGIC, 1) + layout.block(zlib.compress(bytes(10**7))), "limit of 2,048 KiB"),
        (SAMPLE.read_bytes()[:-9] + b"mangled!!", "checksum"),
    ],
    ids=range(5),
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, capsys, data, cause):
    (path := tmp_path / "bad").write_bytes(data)
    assert main(["replay", str(path), "--json"]) == 2
    assert cause in capsys.readouterr().err


def chunk(body, frames=1):
    return layout.block(msgspec.msgpack.encode(layout.ChunkSummary(frames=frames))) + layout.block(body)


def crowded_frame():
    frame = Replay(SAMPLE).frame(0)
    return msgspec.structs.replace(frame, units=frame.units[:1] * (coder.MOST_THINGS + 1))


def eventful_frame():
    return msgspec.structs.replace(Replay(SAMPLE).frame(0), events=(Turn(1),) * (coder.MOST_EVENTS + 1))


def flight_columns(count, **fields):
    """So many flights, all alike. A column of zeros takes two bytes however long it is."""
    data = {
        f"flights.*.{field}": pack(np.full(count, fields.get(field, 0)))
        for field in shots.StraightRun.__struct_fields__
    }
    data["flights"] = pack(np.array([count]))
    return zlib.compress(msgspec.msgpack.encode([(list(coder.COLUMNS).index(name), data[name]) for name in data]))


@pytest.mark.parametrize(
    ("chunks", "cause"),
    [
        (lambda: layout.BLOCK.pack(layout.MOST_SUMMARY_BYTES + 1, 1), "the limit of 64 KiB"),
        (lambda: chunk(bytes(coder.MOST_BYTES + 1)), "larger than the limit of 8,192 KiB"),
        (lambda: chunk(zlib.compress(bytes(coder.MOST_BYTES + 1))), "unpacks to more than the limit"),
        (lambda: chunk(b"x", frames=layout.CHUNK_FRAMES + 1), "<= 120"),
        (lambda: chunk(b"x") * (layout.MOST_CHUNKS + 1), "the limit of 20,000 chunks"),
        (lambda: chunk(flight_columns(columns.MOST_ROWS + 1)), "the limit of 250,000 rows"),
        (lambda: chunk(flight_columns(5000, frames=120), frames=120), "the limit of 500,000 shots"),
        (lambda: chunk(b"".join(coder.encode([crowded_frame()]))), "the limit of 2,000 things"),
        (lambda: layout.block(msgspec.msgpack.encode({"frames": 1, "builds": [[0, []]] * 121})), "<= 120"),
        (lambda: layout.block(msgspec.msgpack.encode({"frames": 1, "builds": [[0, [[]] * 17]]})), "<= 16"),
        (lambda: chunk(zlib.compress(msgspec.msgpack.encode([(0, b"")] * 10_001))), "<= 10000"),
        (lambda: chunk(b"".join(coder.encode([eventful_frame()]))), "the limit of 20,000 events"),
    ],
    ids=range(12),
)
def test_a_file_past_a_limit_is_refused_with_that_limit(tmp_path, chunks, cause):
    (path := tmp_path / "huge").write_bytes(layout.opening(layout.Header("", "", 0, 0, coder.COLUMNS)) + chunks())
    with pytest.raises(DataError, match=cause):
        Replay(path).frame(0)


def test_the_values_of_all_columns_count_toward_one_limit_and_a_repeat_counts_in_full():
    def read(frames, most_values=columns.MOST_VALUES):
        kind = inspect.type_info(Snapshot)
        reader = ColumnReader(coder.COLUMNS, dict(write_columns(kind, "frame", frames)), most_values)
        finished(reader.read(kind, "frame", len(frames)))
        return reader.values

    first, second = Replay(SAMPLE.with_stem("format-2")).stretch(248, 250)
    assert read([first] * 3 + [second] * 5) == 3 * read([first]) + 5 * read([second])
    with pytest.raises(ValueError, match="1,000 values"):
        read([first] * 100, most_values=1000)


def test_a_long_list_is_taken_apart_in_steps_and_read_back_alike(monkeypatch):
    monkeypatch.setattr(splitting, "VALUES_A_STEP", 100)
    outline = tuple((float(n), n / 8) for n in range(301))
    frames = [msgspec.structs.replace(Replay(SAMPLE).frame(0), outline=each) for each in (outline[:5], outline)]
    assert list(coder.frame_splitter().one_by_one(frames)).count(None) >= 12
    assert [each.outline for each in coder.decode(b"".join(coder.encode(frames)), 2).frames] == [outline[:5], outline]


def test_a_field_may_take_its_words_from_several_lists():
    events = tuple(Charged(1, (0.0, 0.0), source, 1.0, 0) for source in ("rear", "card", "glance"))
    data = b"".join(coder.encode([msgspec.structs.replace(Replay(SAMPLE).frame(0), events=events)]))
    assert coder.decode(data, 1).frames[0].events == events


def test_a_mangled_file_gives_frames_or_a_message(tmp_path):
    """Half are mangled inside a chunk whose checksum is right, so that the columns' own checks are reached."""
    chance, replay, whole = random.Random(1), Replay(SAMPLE), SAMPLE.read_bytes()
    body = zlib.decompress(b"".join(coder.encode(replay.stretch(200, 204))))
    header = layout.opening(msgspec.structs.replace(replay.header, columns=coder.COLUMNS))
    header += layout.block(msgspec.msgpack.encode(layout.ChunkSummary(frames=4)))
    outcomes = set()
    for attempt in range(120):
        data = bytearray(body if attempt % 2 else whole)
        for _ in range(chance.randint(1, 3)):
            data[chance.randrange(len(data))] = chance.choice((0, 255, chance.randrange(256)))
        (path := tmp_path / "mangled").write_bytes(header + layout.block(zlib.compress(data)) if attempt % 2 else data)
        try:
            outcomes.add(type(Replay(path).frame(0)))
        except DataError:
            outcomes.add(DataError)
    assert outcomes == {Snapshot, DataError}


def test_simulate_records_the_match_that_it_reports(tmp_path, capsys):
    path = str(tmp_path / "match.dtreplay")
    assert main(["simulate", "--blue", "fighter:ace", "--red", "scout:idle", "--record", path, "--json"]) == 0
    result = json.loads(capsys.readouterr().out)["results"][0]
    assert main(["replay", path, "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert facts == {key: result[key] for key in ("seed", "winner", "ticks")} | {"complete": True, "mode": "skirmish"}


def test_the_builds_of_a_long_file_are_not_all_held_in_memory(tmp_path):
    def summary(number):
        builds = [(2 * number + 1, ((f"card{number}",) * 300,) * 16)]
        return layout.block(msgspec.msgpack.encode(layout.ChunkSummary(frames=2, builds=builds))) + layout.block(b"x")

    opening = layout.opening(layout.Header("", "", 0, 0, coder.COLUMNS))
    (path := tmp_path / "long").write_bytes(opening + b"".join(map(summary, range(40))))
    tracemalloc.start()
    replay = Replay(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000
    assert replay.builds_at(0) == ()
    assert [replay.builds_at(index)[15][0] for index in (1, 2, 3, 79)] == ["card0", "card0", "card1", "card39"]


def test_marks_past_the_limit_are_left_off(monkeypatch):
    first, _, *_ = Replay(SAMPLE).marks
    monkeypatch.setattr(layout, "MOST_MARKS", 1)
    assert Replay(SAMPLE).marks == [first]


def test_heavy_chunks_are_not_held_together(monkeypatch):
    monkeypatch.setattr(reading, "VALUES_HELD", 1000)
    replay = Replay(SAMPLE)
    assert len(replay.stretch(0, replay.frames)) > layout.CHUNK_FRAMES
    assert len(replay._held) == 1


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_kept_as_a_fault_and_raises_nothing():
    recorder = Recorder([replay_file := ReplayFile(Path("/dev/full"))], "skirmish", 1)
    for frame in Replay(SAMPLE).stretch(0, 2):
        recorder.add(frame)
    recorder.close()
    assert replay_file.fault.cause == "the replay cannot be written: no space left on device"
