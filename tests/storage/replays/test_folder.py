import shutil
from itertools import count
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.sim.events import Ended
from game.storage.replays import folder, layout
from game.storage.replays.reading import Replay
from game.storage.replays.writing import Merit, Recorder, ReplayFile

SAMPLE = Path(__file__).parents[1] / "samples/replays/format-1.dtreplay"
FRAME = replace(Replay(SAMPLE).frame(0), events=())
MOST, FULL = 3, 20
SEEDS = count()  # With one seed, a new replay could take the name of one that was deleted in the same second.


@pytest.fixture
def replays(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "MOST_REPLAYS", MOST)
    monkeypatch.setattr(folder, "FULL_MATCH", FULL)
    return folder.ReplayFolder(tmp_path, pytest.fail)


def record(replays, mode="skirmish", frames=FULL, merit=Merit.NONE, decided=True, mission=""):
    replay_file = replays.new_file(mode, next(SEEDS), mission)
    recorder = Recorder([replay_file], mode, 1)
    for left in reversed(range(frames)):
        recorder.add(replace(FRAME, events=(Ended("red"),)) if decided and not left else FRAME)
    recorder.earn(merit)
    recorder.close()
    return replay_file.path


def flood(replays, **match):
    for _ in range(MOST + 1):
        record(replays, **match)


def test_the_oldest_are_cleared_away_but_nothing_kept(replays):
    kept = replays.toggle_kept(record(replays))
    others = [record(replays, mode) for mode in ("survival", "versus", "daily", "tactics", "school")]
    assert set(replays.listed()) == {kept, *others[-MOST:]}
    let_go = replays.toggle_kept(kept)
    assert replays.is_recent(let_go)
    record(replays)
    assert not let_go.exists()


def test_a_replay_that_takes_the_name_of_a_deleted_one_counts_as_the_newest(replays, monkeypatch):
    first, *_ = [record(replays) for _ in range(MOST + 1)]
    monkeypatch.setattr(replays, "free_path", lambda mode, seed: first)
    assert record(replays).exists()


def test_a_file_that_the_player_named_or_brought_is_never_cleared_away(replays):
    ours, other = record(replays), record(replays)
    theirs = [
        Path(shutil.copy(ours, ours.with_stem("20261224-181500-1-skirmish-77"))),
        ours.rename(ours.with_stem(f"{ours.stem} MY BEST")),
        Path(shutil.copy(SAMPLE, other)),
    ]
    assert not any(map(replays.is_recent, theirs))
    before = [path.read_bytes() for path in theirs]
    flood(replays)
    assert [path.read_bytes() for path in theirs] == before


@pytest.mark.parametrize("damage", [b"", b"[1]", b"\xff{", b'{"a": {"mode": 3}}'])
def test_a_damaged_list_clears_nothing_and_is_begun_again(replays, tmp_path, damage):
    old = record(replays)
    (tmp_path / "replays.json").write_bytes(damage)
    flood(replays)
    assert old.exists() and len(replays.listed()) == MOST + 1


@pytest.mark.parametrize(
    ("old", "new", "stays"),
    [
        ({"mode": "tournament", "frames": 4}, {"mode": "tactics", "frames": 4, "merit": Merit.WIN}, True),
        ({"decided": False}, {"frames": 4}, True),
        ({"frames": 4}, {"frames": 4, "decided": False}, True),
        ({"merit": Merit.WIN}, {}, True),
        ({"merit": Merit.WIN}, {"frames": 4, "merit": Merit.WIN}, True),
        ({"merit": Merit.WIN}, {"mode": "versus", "merit": Merit.WIN}, True),
        ({"merit": Merit.WIN}, {"merit": Merit.WATCHED_WIN}, True),
        ({"merit": Merit.WIN, "mission": "bastion"}, {"merit": Merit.WIN, "mission": "flank"}, True),
        ({"merit": Merit.BEST_SCORE}, {"merit": Merit.WIN}, True),
        ({"merit": Merit.WIN}, {"merit": Merit.WIN}, False),
        ({"frames": 4}, {"frames": 4}, False),
        ({"frames": 4}, {"mode": "versus"}, False),
    ],
)
def test_a_replay_gives_way_only_to_those_that_matter_as_much(replays, old, new, stays):
    path = record(replays, **old)
    flood(replays, **new)
    assert (path.exists(), len(replays.listed())) == (stays, MOST + stays)


def test_a_match_left_in_its_countdown_makes_no_file(replays):
    flood(replays, frames=1, decided=False)
    assert replays.listed() == []


def test_a_win_stays_though_the_game_was_killed_before_its_file_was_closed(replays):
    replay_file = replays.new_file("skirmish", 1)
    replay_file.write(SAMPLE.read_bytes()[:-20])
    replay_file.earn(Merit.WIN)
    flood(replays)
    assert replay_file.path.exists()
    ReplayFile.close(replay_file)


def test_a_full_disk_leaves_no_empty_file_and_clears_nothing(replays, monkeypatch):
    played, told = [record(replays) for _ in range(MOST)], []
    replays.tell = told.append

    def fail(replay_file, data):
        replay_file._file = replay_file._open()
        replay_file.fault = replay_file._unwritable(OSError("no space left on device"))

    monkeypatch.setattr(ReplayFile, "write", fail)
    flood(replays)
    assert set(replays.listed()) == set(played)
    assert ["no space left" in notice for notice in told] == [True] * (MOST + 1)


def test_room_is_made_from_the_oldest_that_gives_way(replays, monkeypatch):
    won, first, second = record(replays, merit=Merit.WIN), record(replays), record(replays)
    monkeypatch.setattr(folder, "MOST_BYTES", won.stat().st_size * 7 // 2)
    retry = record(replays, frames=4)
    assert first.exists()
    retry.unlink()
    latest = record(replays)
    assert set(replays.listed()) == {won, second, latest}


def test_one_replay_stops_at_the_size_of_the_whole_folder(replays, monkeypatch):
    monkeypatch.setattr(folder, "MOST_BYTES", SAMPLE.stat().st_size + 10)
    replays.tell = (told := []).append
    replay_file = replays.new_file("skirmish", 1)
    for data in (SAMPLE.read_bytes(), layout.block(bytes(10)), b"x"):
        replay_file.write(data)
    replay_file.close()
    assert replay_file.path.read_bytes() == SAMPLE.read_bytes()
    assert ["reached the limit" in notice for notice in told] == [True]


@pytest.mark.parametrize("method", ["rename", "unlink"])
def test_keeping_and_clearing_wait_for_a_program_that_holds_the_file(replays, monkeypatch, method):
    path, real, denials = record(replays), getattr(Path, method), [PermissionError()] * 3

    def held(self, *arguments):
        if self == path and denials:
            raise denials.pop()
        return real(self, *arguments)

    monkeypatch.setattr(Path, method, held)
    if method == "rename":
        replays.toggle_kept(path)
    else:
        for _ in range(MOST):
            record(replays, "versus")
    assert not path.exists() and not denials
