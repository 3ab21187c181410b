"""What a bot is told between the rounds of a run, and at the end of a match."""

import pytest

from game.modes.setup import Seat, Setup
from game.play.simulate import play_match
from tests.bots.duels import duel, played
from tests.scenario import destroy, team_of


def run_of(pilot):
    return Setup(mode="tournament", blue=(Seat("fighter", pilot),))


def test_choose_sees_the_run_and_can_spend_its_rerolls(content, bot):
    pilot = bot("""
        offers = []
        def pilot(seen):
            draw_label((1, 1), (len(set(offers)), seen.run.build == offers[-1][:1], seen.run.rerolls, lives))
            return Command()
        def choose(kind, options, run):
            global lives
            lives = run.lives
            offers.append(options)
            return REROLL if run.rerolls else options[0]
    """)
    rerolls = content.tournament.rerolls
    _, labels = played(content, run_of(pilot), rerolls + 2)
    assert labels[-1] == [[str((rerolls + 1, True, 0, content.difficulties["normal"].lives))]]


def test_a_reroll_too_many_forfeits_and_a_parameter_of_another_name_keeps_its_default(content, bot):
    pilot = bot("def pilot(seen): return Command()\ndef choose(kind, options, answer=REROLL): return answer")
    match, _ = played(content, run_of(pilot), content.tournament.rerolls + 2)
    assert "and returned '(reroll)'" in match.bots.seats[0].forfeit


@pytest.mark.parametrize(("losers", "result"), [(["red"], "won"), (["blue"], "lost"), (["blue", "red"], "drawn")])
def test_a_bot_learns_how_the_match_ended(content, bot, tmp_path, losers, result):
    pilot = bot(f"""
        from pathlib import Path
        def pilot(seen): return Command()
        def match_ended(ending): Path({str(tmp_path / "end")!r}).write_text(ending.result)
    """)
    played(content, duel(content, pilot), 3, lambda match: destroy(match, *(team_of(match, t)[0] for t in losers)))
    assert (tmp_path / "end").read_text() == result


def test_a_failure_after_the_match_changes_neither_its_result_nor_the_next(content, bot):
    pilot = bot("def pilot(seen): return Command(fire=True)\ndef match_ended(ending): 1 / 0")
    results = [play_match(content, duel(content, pilot)) for _ in range(2)]
    assert [(result.winner, result.forfeits) for result in results] == [("blue", ())] * 2
