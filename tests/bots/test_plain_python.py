"""A bot is an ordinary Python program, except that the match's seed decides its random numbers."""

import gzip
import json
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from game.bots.hosting import bots
from game.bots.hosting.process import end_processes
from game.play.match import Match
from tests.bots.duels import duel, played

MAIN = Path(__file__).parents[2] / "main.py"
SHOW = "\nfrom game.bots import *\ndef pilot(seen):\n    draw_label((1, 1), VALUE)\n    return Command()\n"


def value_in(content, pilot, seed=0):
    """What a bot that ends with `SHOW` has in VALUE."""
    match, [[labels]] = played(content, duel(content, str(pilot), seed=seed), 1)
    assert match.bots.seats[0].forfeit == ""
    return labels[0]


@pytest.fixture
def files(tmp_path):
    """Writes files into a folder of their own, and returns the first."""

    def write(sources):
        for name, source in sources.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(dedent(source), encoding="utf-8")
        return tmp_path / next(iter(sources))

    yield write
    end_processes()


@pytest.mark.parametrize(
    "draw",
    [
        "np.random.default_rng().random()",
        "np.random.RandomState().rand()",
        "np.random.Generator(np.random.Philox()).random()",
        "random.Random().random()",
        "random.seed() or random.random()",
        "np.random.seed() or np.random.rand()",
    ],
)
def test_a_generator_with_no_seed_follows_the_match_s(content, bot, draw):
    pilot = bot(f"import random, tempfile, numpy as np\ntempfile.mktemp()\nVALUE = {draw}{SHOW}")
    first, again, other = (value_in(content, pilot, seed) for seed in (1, 1, 2))
    assert first == again != other


def test_two_generators_differ_and_a_given_seed_is_kept(content, bot):
    source = "from random import Random\nVALUE = Random().random() == Random().random(), Random(1).randrange(100)"
    assert value_in(content, bot(source + SHOW)) == "(False, 17)"


@pytest.mark.parametrize("encoding", ["cp1251", "shift_jis", "koi8_r", "utf-8-sig", "utf-16"])
def test_a_file_is_read_in_its_own_encoding(content, bot_file, encoding):
    line = "" if encoding.startswith("utf") else f"# coding: {encoding}\n"
    bot_file.write_text(f"{line}VALUE = 'цель'{SHOW}", encoding=encoding)
    assert value_in(content, bot_file) == "цель"


def test_neighbours_come_before_other_modules_and_all_start_afresh(content, files):
    source = """
        import pathlib, sys
        sys.path.insert(0, str(pathlib.Path(__file__).parent / "extra"))
        import added, heapq, inspect, main, statistics
        from lib import moves
        modules = added, heapq, inspect, main, statistics, moves
        for module in modules:
            module.count += 1
        VALUE = [module.count for module in modules]
    """
    names = "extra/added.py", "heapq.py", "inspect.py", "main.py", "statistics.py", "lib/moves.py"
    routed = SHOW.replace("    return", "    move_toward(seen, way_to(seen, (9, 9)))\n    return")
    pilot = files({"mine.py": dedent(source) + routed} | dict.fromkeys(names, "count = 0"))
    assert [value_in(content, pilot) for _ in range(2)] == [str([1] * 6)] * 2


def test_no_neighbour_hides_what_bots_are_promised_and_a_bot_does_not_import_itself(content, files):
    source = "import random, statistics\nVALUE = statistics.mean([random.randint(2, 2)])" + SHOW
    assert value_in(content, files({"statistics.py": source, "random.py": "", "game.py": ""})) == "2"


@pytest.mark.parametrize("method", [None, "spawn"])
def test_a_child_process_can_run_the_bot_s_own_functions(content, bot, method):
    pilot = bot(f"""
        import multiprocessing
        class Plan(int):
            pass
        def think(number):
            return Plan(number * 2)
        def pilot(seen):
            with multiprocessing.get_context({method!r}).Pool(1) as pool:
                draw_label((1, 1), pool.apply(think, [21]))
            return Command()
    """)
    assert value_in(content, pilot) == "42"


def test_a_bot_that_dies_forfeits_though_its_child_lives_on(content, bot):
    pilot = bot("""
        import multiprocessing, os
        def wait():
            multiprocessing.parent_process().join()
        def pilot(seen):
            multiprocessing.Process(target=wait).start()
            os._exit(1)
    """)
    assert played(content, duel(content, pilot), 1)[0].outcome.winner == "red"


LOGGER = """
    import atexit, gzip, pathlib, time
    from game.bots import Command
    here = pathlib.Path(__file__).parent
    log, packed = open(here / "log.txt", "a"), gzip.open(here / "log.gz", "at")
    atexit.register(lambda: log.write("end "))
    def pilot(seen):
        log.write(f"{seen.tick} ")
        packed.write(f"{seen.tick} ")
        if seen.tick == 2:
            time.sleep(60)
        return Command()
"""


def test_each_match_ends_with_the_bot_s_exit_handlers_run_and_its_files_written(content, files, tmp_path):
    pilot = str(files({"mine.py": LOGGER}))
    for _ in range(2):
        played(content, duel(content, pilot), 2)
    end_processes()
    assert (tmp_path / "log.txt").read_text() == "0 1 end " * 2
    assert gzip.decompress((tmp_path / "log.gz").read_bytes()) == b"0 1 " * 2


@pytest.mark.parametrize("left_early", [False, True])
def test_the_log_of_a_bot_that_hangs_is_written_too(content, files, tmp_path, monkeypatch, left_early):
    monkeypatch.setattr(bots, "BANK", 60 if left_early else 0.5)
    match = Match(content, duel(content, str(files({"mine.py": LOGGER}))))
    match.tick()
    match.tick()
    assert match.ready(0 if left_early else 60) != left_early
    match.bots.dismiss()
    end_processes()
    assert (tmp_path / "log.txt").read_text() == "0 1 2 "


def test_workers_of_a_game_started_as_pipx_does_keep_the_hash_seed_and_the_logs(files, tmp_path):
    source = "log = open('log.txt', 'a')\nlog.write(f'{hash(\"word\")} ')\ndef pilot(seen):\n    raise KeyError"
    files({"mine.py": source, "struct.py": "raise ImportError('The working folder is not on the path.')"})
    call = ["simulate", "--blue", "fighter:mine.py", "--matches", "2", "--jobs", "2", "--json"]
    done = subprocess.run([sys.executable, "-E", MAIN, *call], cwd=tmp_path, capture_output=True, check=True)
    first, second = (tmp_path / "log.txt").read_text().split()
    assert first == second
    assert [row["forfeits"] for row in json.loads(done.stdout)["results"]] == [
        {"blue": "mine.py, line 4: KeyError"}
    ] * 2
