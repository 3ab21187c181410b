"""Bots in their real processes."""

import multiprocessing

import pytest
from msgspec.structs import replace

from game.bots.hosting import bots
from game.bots.hosting.process import end_processes
from game.content.constants import ticks
from game.modes.catalog import resuming
from game.modes.setup import Seat, Setup, SetupError
from game.play.loop import Loop
from game.play.match import Match
from tests.bots.duels import duel, played
from tests.modes.rounds.staging import brief

COUNTER = """
    calls = 0
    def pilot(seen):
        global calls
        calls += 1
        draw_label((1, 1), calls)
        return Command()
"""


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        ("def pilot(seen):\n    x = 0\n    return 1 / x", 4, "ZeroDivisionError"),
        ("def pilot(seen):\n    raise SystemExit(3)", 3, "SystemExit: 3"),
        ("\ndef pilot(seen):\n    pass", 2, "must return a Command, and returned None"),
        ("def pilot(seen):\n    return Command(turn=float('nan'))", 3, "turn must be a number"),
        ("def pilot(seen):\n    seen.me.core = 999", 3, "immutable"),
        ("def pilot(seen):\n    return turn_toward(seen, None)", 3, "TypeError"),
        ("def pilot(seen):\n    return 1 +", 3, "SyntaxError"),
        ("x = 1\nimport no_such_package", 3, "ModuleNotFoundError"),
        ("def plot(seen):\n    pass", 1, "has no function pilot"),
        ("import os\ndef pilot(seen):\n    os._exit(7)", 3, "its process ended"),
    ],
)
def test_a_bot_that_fails_forfeits_and_its_file_and_line_are_named(content, bot, capsys, source, line, cause):
    pilot = bot(source)
    match, _ = played(content, duel(content, pilot), 5)
    message = capsys.readouterr().err.splitlines()[-1]
    assert match.outcome.winner == "red"
    assert message.startswith(f"{pilot}, line {line}: ")
    assert cause in message


def test_a_bot_that_hangs_is_stopped_where_it_is_and_never_holds_up_a_frame(content, bot, monkeypatch):
    monkeypatch.setattr(bots, "BANK", 0.3)
    match = Match(content, duel(content, bot("def pilot(seen):\n    import time\n    time.sleep(60)")))
    loop, frames = Loop(match), 0
    while not match.outcome:
        list(loop.advance(1 / 60))
        frames += 1
    assert match.bots.seats[0].forfeit.endswith("line 4: it used up its bank of 0.3 s")
    assert (match.ticks, match.outcome.winner) == (1, "red")
    assert frames > 2


def test_one_endless_operation_is_stopped_too(content, bot, monkeypatch, capfd):
    monkeypatch.setattr(bots, "BANK", 0.3)
    end_processes()  # Only a process that starts now writes to what this test captures.
    pilot = bot("import itertools\ndef pilot(seen):\n    sum(itertools.repeat(0))")
    assert played(content, duel(content, pilot), 1)[0].outcome.winner == "red"
    assert 'mine.py", line 4 in pilot' in capfd.readouterr().err


def test_the_same_seed_gives_the_same_match_to_a_bot_that_rolls_dice(content, bot):
    pilot = bot("import random\ndef pilot(seen):\n    return Command(1, 0, random.uniform(-1, 1))")
    matches = [played(content, duel(content, pilot, seed=seed), 20)[0] for seed in (1, 1, 2)]
    assert matches[0].digest() == matches[1].digest()
    assert matches[0].world.units[0].box != matches[2].world.units[0].box


def test_each_seat_has_its_own_state_afresh_in_each_match(content, bot):
    pilot = bot(COUNTER)
    for _ in range(2):
        assert played(content, duel(content, pilot, pilot), 2)[1] == [[["1"], ["1"]], [["2"], ["2"]]]


@pytest.mark.parametrize("name", ["_notes.py", "_notes/__init__.py"])
def test_a_file_beside_the_bot_can_be_imported_and_starts_afresh_too(content, bot, bot_file, name):
    (bot_file.parent / name).parent.mkdir(exist_ok=True)
    (bot_file.parent / name).write_text("seen = []")
    source = "import _notes\ndef pilot(seen):\n    _notes.seen.append(1)\n    draw_label((1, 1), _notes.seen)\n"
    pilot = bot(source + "    return Command()")
    assert [played(content, duel(content, pilot), 1)[1] for _ in range(2)] == [[[["[1]"]]]] * 2


def test_a_bot_sees_others_as_late_as_the_ace_does_and_itself_at_once(content, bot):
    pilot = bot("""
        def pilot(seen):
            for unit in (seen.me, *seen.enemies):
                draw_label((1, 1), unit.box.angle)
            return Command(turn=1)
    """)
    angles = []
    _, labels = played(
        content,
        duel(content, pilot, "spinner"),
        30,
        lambda match: angles.append([str(unit.box.angle) for unit in match.world.units]),
    )
    delay = ticks(content.pilots["ace"].reaction)
    assert [drawn for (drawn,) in labels] == [
        [own] + ([angles[tick - delay][1]] if tick >= delay else []) for tick, (own, _) in enumerate(angles)
    ]


def _clear_the_field(match):
    for unit in match.world.units:
        if unit.team == "red":
            unit.core = 0


def test_a_bot_picks_its_upgrades_and_routes_and_keeps_its_state_between_rounds(content, bot):
    pilot = bot("""
        picks = []
        def pilot(seen):
            draw_label((1, 1), " ".join(kind for kind, _ in picks))
            draw_label((1, 1), picks[0][1] if picks else "")
            return Command()
        def choose(kind, options):
            picks.append((kind, options[-1]))
            return options[-1]
    """)
    setup = Setup(mode="tournament", blue=(Seat("fighter", pilot),), until=2, time_limits=True)
    match, labels = played(brief(content, rounds=5), setup, 3000, _clear_the_field)
    [[kinds, first]] = labels[-1]
    assert match.outcome.winner == "blue"
    assert (kinds.split()[0], kinds.split()[-1], first) == ("upgrade", "route", match.first_build[0])


def test_to_a_bot_a_duel_brings_one_more_upgrade_and_no_other_kind_of_pick(content, bot):
    pilot = bot("""
        kinds = []
        def pilot(seen):
            draw_label((1, 1), " ".join(kinds))
            return Command()
        def choose(kind, options):
            kinds.append(kind)
            return options[0]
    """)
    setup = Setup(mode="tournament", blue=(Seat("fighter", pilot),), first_round=3, until=4, time_limits=True)
    match, labels = played(brief(content), setup, 3000, _clear_the_field)
    [[kinds]] = labels[-1]
    assert (match.outcome.winner, len(match.mode.duels)) == ("blue", 1)
    assert kinds.split() == ["upgrade"] * len(match.first_build) + ["route"]


def test_a_pick_that_was_not_offered_forfeits_the_run(content, bot, capsys):
    pilot = bot("def pilot(seen):\n    return Command()\ndef choose(kind, options):\n    return 'all of them'")
    setup = Setup(mode="tournament", blue=(Seat("fighter", pilot),), time_limits=True)
    match, _ = played(brief(content, rounds=5), setup, 3000, _clear_the_field)
    assert match.outcome.winner == "red"
    assert f"{pilot}, line 4: choose() must return one of " in capsys.readouterr().err


def test_a_run_with_a_bot_is_practice_and_a_saved_run_cannot_name_one(content):
    setup = Setup(mode="tournament", blue=(Seat("fighter", "p1"), Seat("fighter", "mine.py")))
    assert setup.practice
    with pytest.raises(SetupError, match="unknown pilot"):
        Match(content, resuming(Match(content, setup).checkpoint))


def test_laying_out_a_match_starts_no_process_and_turns_refuse_a_bot(content):
    before = multiprocessing.active_children()
    Match(content, duel(content, "mine.py"))
    assert multiprocessing.active_children() == before
    with pytest.raises(SetupError, match="played in turns"):
        Match(content, replace(duel(content, "mine.py"), mode="tactics"))
