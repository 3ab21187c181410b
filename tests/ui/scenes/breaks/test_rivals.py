"""The bracket, scouting, the end of a duel and the records of rivals, as a player meets them."""

import pygame
import pytest
from msgspec.structs import force_setattr, replace

from game.collision.shapes import SIDES
from game.modes.rivals.bracket import round_after
from game.modes.setup import Entrant, Prize, Run, Scorecard, Setup
from game.modes.standings import FINAL, Grudge, Past, Standing, TitleHolder
from game.storage.profile import Champion, Profile
from game.ui.scenes.records import RunRow
from tests.ui.driver import destroy, seats, take_first_choices
from tests.ui.scenes.test_layout import each_state, text_faults, texts  # noqa: F401


def before_a_duel(game, stage=0, pilots=("p1",), lives=3, past=None):
    """Continues a run at the picks that lead to a duel."""
    entrants = [Entrant(hull="fighter", pilot=pilot, prizes=(Prize(),)) for pilot in pilots]
    cleared = (round_after(game.content, stage) or round_after(game.content, FINAL)) - 1
    standing = Standing(stage=stage, past=past or Past())
    run = Run(seed=14, difficulty="normal", entrants=entrants, lives=lives, record=Scorecard(), standing=standing)
    game.start(Setup(mode="tournament", resume=replace(run, cleared=cleared, choosing=True)))
    battle = game.scene
    game.wait_for("ScoutingScene")
    return battle


def end_the_duel(game, loser):
    take_first_choices(game)
    game.skip_entrance()
    game.wait(0.2, fps=10)
    destroy(game.scene, lambda unit: unit.team == loser)


def win_the_duel(game):
    end_the_duel(game, "red")
    game.wait_for("CardScene")
    take_the_cards(game)


def take_the_cards(game):
    while game.screen in ("CardScene", "TriumphScene"):
        game.wait(0.6, fps=10)
        game.tap("enter")


def words_on(game, texts):  # noqa: F811
    texts.clear()
    game.scene.draw()
    return " | ".join(string for string, _, _ in texts)


@pytest.mark.parametrize("key", ["enter", "escape"])
def test_a_run_opens_with_the_draw_which_is_deaf_at_first_and_skipped_by_one_key(game, key):
    game.start(Setup(mode="tournament", blue=seats("fighter:p1"), seed=3))
    game.wait(0.1)
    assert (game.screen, len(game.scene.slots)) == ("BracketScene", 8)
    game.tap(key)
    game.wait(0.5)
    game.tap("space", "j")
    assert game.screen == "BracketScene"
    game.tap(key)
    assert game.screen == "CardScene"


def test_scouting_comes_once_before_the_picks_and_stays_at_hand(game):
    battle = before_a_duel(game, pilots=("p1", "p2"))
    scouted = [report.spec.name for report in game.scene.reports]
    assert scouted == [rival.rival for rival in battle.session.facts().duel.rivals]
    game.wait_for("CardScene")
    game.wait(0.6)
    ways = [
        lambda: game.send(pygame.KEYDOWN, scancode=pygame.KSCAN_TAB, key=pygame.K_TAB, mod=0),
        lambda: game.click(game.item("Scouting").rect.center),
        lambda: (game.tap("escape"), game.choose("Scouting")),
    ]
    for way in ways:
        way()
        assert [report.spec.name for report in game.scene.reports] == scouted
        game.tap("escape")
    game.tap("escape")
    game.tap("down", "enter")  # From the strip, which the click left in focus, to a card.
    assert (game.screen, game.scene.pick.player) == ("CardScene", 2)


def test_scouting_shows_the_plates_that_the_rival_then_flies_with(game):
    grudge = Grudge(rival=next(iter(game.content.rivals)), side="rear")
    battle = before_a_duel(game, past=Past(grudge=grudge))
    (report,) = game.scene.reports
    assert "moved armor to its rear" in report.notes()["GRUDGE"]
    take_first_choices(game)
    (rival,) = (unit for unit in battle.session.match.world.units if unit.team == "red")
    assert dict(zip(SIDES, report.plates, strict=True)) == dict(zip(SIDES, rival.full_plates, strict=True))


def test_a_stages_results_follow_the_losers_card_and_lead_to_the_boss(game):
    battle = before_a_duel(game)
    loser = game.scene.reports[0].spec
    win_the_duel(game)
    assert game.screen == "BracketScene"
    bouts, remarks = battle.session.facts().bracket.stages[0], game.scene.remarks
    assert any(line in remarks[0].text for line in loser.lines.lost)
    assert [remark.text.startswith("Upset") for remark in remarks] == [bout.upset for bout in bouts]
    game.wait(0.6)
    other = game.scene.slots[-1]
    game.click(other.rect.center)
    assert game.scene.reports[0].spec.title == other.label
    game.tap("escape", "escape")
    assert game.screen == "RouteScene"


def test_a_run_that_was_left_at_the_losers_card_still_gets_the_results(game):
    before_a_duel(game)
    end_the_duel(game, "red")
    game.wait_for("CardScene")
    game.go_home()
    game.choose("Continue")
    game.wait_for("CardScene")
    take_the_cards(game)
    assert game.screen == "BracketScene"


def test_a_title_defence_is_scouted_but_has_no_bracket(game):
    before_a_duel(game, stage=FINAL + 1)
    assert "Title defence" in game.scene.subheading
    win_the_duel(game)
    assert game.screen == "RouteScene"


def test_a_lost_duel_is_tried_again_with_no_screen_between(game, texts):  # noqa: F811
    battle = before_a_duel(game)
    end_the_duel(game, "blue")
    game.wait(2, fps=10)
    assert "THE WINNER" in words_on(game, texts)
    game.wait_until(lambda: battle.session.snapshot().status.duel.attempt == 2)
    game.wait(0.5, fps=10)
    assert game.scene is battle


def test_the_results_name_who_knocked_you_out_and_say_that_it_will_be_back(game):
    force_setattr(game.app.services, "fixed_seed", None)  # A run whose seed was given remembers nothing.
    before_a_duel(game, lives=1)
    rival = game.scene.reports[0].spec
    end_the_duel(game, "blue")
    game.wait_for("ResultsScene")
    assert game.scene.verdict == f"KNOCKED OUT BY {rival.title.upper()}"
    assert f"{rival.title} will be in the next bracket" in game.item("Retry").hint
    game.wait(0.6)
    game.choose("Retry")
    game.wait_for("BracketScene")
    assert any(line in remark.text for remark in game.scene.remarks for line in rival.lines.back)


def test_the_last_bracket_and_the_history_say_in_which_duel_the_run_ended(game):
    before_a_duel(game, stage=1, lives=1)
    rival = game.scene.reports[0].spec
    end_the_duel(game, "blue")
    game.wait_for("ResultsScene")
    game.wait(0.6)
    game.choose("Bracket")
    last_words = [f'You lose to {rival.title} in the semi-final. "{line}"' for line in rival.lines.won]
    assert game.scene.remarks[-1].text in last_words
    assert RunRow(game.content, game.app.store.profile.history[0], lambda: None, "").reached == "Semi-final"


@pytest.mark.parametrize("boss_falls", [True, False])
def test_the_title_is_held_only_once_the_last_boss_has_fallen(game, texts, boss_falls):  # noqa: F811
    battle = before_a_duel(game, stage=FINAL, lives=1, past=Past(holders=(TitleHolder(hull="bulwark"),)))
    win_the_duel(game)
    take_first_choices(game)
    game.skip_entrance()
    game.wait(0.2, fps=10)
    game.tap("escape")
    game.choose("Bracket")
    assert (game.scene.crowned, game.scene.remarks[-1].text) == (False, "One boss stands between you and the title.")
    game.tap("escape", "escape")
    loser = "red" if boss_falls else "blue"
    game.wait_until(lambda: destroy(battle, lambda unit: unit.team == loser) or battle.session.outcome)
    game.wait_for("ResultsScene")
    game.wait(0.6)
    game.choose("Bracket")
    last_word = "You hold the title." if boss_falls else f"Your run ended in round {len(game.content.rounds)}."
    assert (game.scene.crowned, game.scene.remarks[-1].text) == (boss_falls, last_word)
    assert ("TITLE HOLDER" in words_on(game, texts)) != boss_falls


def test_a_grudge_that_is_settled_is_held_nowhere_in_the_bracket(game, texts):  # noqa: F811
    before_a_duel(game, stage=FINAL, past=Past(grudge=Grudge(rival=next(iter(game.content.rivals)), stage=FINAL)))
    win_the_duel(game)
    game.wait(2, fps=10)
    words = words_on(game, texts)
    assert ("GRUDGE SETTLED" in words, "HOLDS A GRUDGE" in words) == (True, False)
    assert "settle the grudge" in game.scene.remarks[0].text


@pytest.mark.parametrize(("tier", "on_record"), [(0, True), (1, False)])
def test_only_a_win_that_goes_on_record_is_said_to_defend_the_title(game, tier, on_record):
    force_setattr(game.app.services, "fixed_seed", None)
    earlier = Champion(won_at=1, seats=(TitleHolder(hull="bulwark"),), difficulty="normal", seed=1)
    game.app.store.add_to_profile(Profile(champions=[earlier]))
    run = Run(seed=14, difficulty="normal", entrants=[Entrant(hull="fighter", pilot="p1")], lives=3, record=Scorecard())
    game.start(Setup(mode="tournament", resume=replace(run, tier=tier, cleared=len(game.content.rounds) - 1)))
    battle = game.scene
    game.wait_until(lambda: destroy(battle, lambda unit: unit.team == "red") or battle.session.outcome)
    game.wait_for("ResultsScene")
    promised = any("defend the title" in item.hint for item in game.scene.menu.items)
    assert (promised, game.app.store.profile.champions[0] != earlier) == (on_record, on_record)


def test_only_a_rival_that_was_met_can_be_fought_on_its_own(game):
    game.choose("Duel", "Launch")
    assert game.screen == "RivalSetup"
    rival = list(game.content.rivals.values())[3]
    game.app.store.add_to_profile(Profile(rivals_met=[rival.name, "gone"]), Profile(duels_won={rival.name: 2}))
    game.app.store.mark_school_offered()
    game.go_home()
    game.choose("Records")
    game.item("Page").value = "Rivals"
    game.wait(0.1)
    game.click(game.item("Not met").rect.center)
    assert game.screen == "RecordsScene"
    game.click(game.item(rival.title).rect.center)
    assert list(game.item("Rival").titles) == [rival.name]
    game.choose("Launch")
    game.skip_entrance()
    game.wait(0.2, fps=10)
    destroy(game.scene, lambda unit: unit.team == "red")
    game.wait_for("ResultsScene")
    assert game.scene.verdict == f"YOU BEAT {rival.title.upper()}"
    assert game.app.store.profile.duels_won[rival.name] == 3


def wordy(content):
    """Gives every rival the longest name, lines and scouting that a mod may."""
    lines = dict.fromkeys(("entrance", "turn", "won", "lost", "back"), ("Mow {0} %s lawns. " * 4)[:60])
    rivals = {
        name: replace(
            rival,
            title=f"Mammoth Mower {index:02}",
            scouting=("Mows a wide meadow, and comes home. " * 4)[:140],
            lines=replace(rival.lines, **lines),
        )
        for index, (name, rival) in enumerate(content.rivals.items())
    }
    return replace(content, rivals=rivals)


def tour_of_rivals(game, pilots):
    content = game.content
    holder = TitleHolder(hull="interceptor", build=tuple(content.cards)[:30])
    beaten = tuple(content.rivals)[:3]
    champion = Champion(won_at=0, seats=(holder,) * len(pilots), difficulty="normal", seed=999_999, beaten=beaten)
    hall = [replace(champion, won_at=day * 86_400, points=9_999_999) for day in range(6)]
    scores = dict.fromkeys(content.rivals, 123)
    profile = Profile(rivals_met=[*content.rivals, "champion"], champions=hall)
    game.app.store.add_to_profile(profile, Profile(duels_won=scores, duels_lost=scores))
    game.choose("Records")
    for page in ("Rivals", "Champions"):
        game.item("Page").value = page
        yield page
    game.go_home()
    game.choose("Duel")
    yield "Set-up"
    game.go_home()
    past = Past(grudge=Grudge(rival=beaten[0], stage=1, side="right"), holders=(holder,))
    before_a_duel(game, 0, pilots, past=past)
    win_the_duel(game)
    game.wait(1, fps=10)
    yield "Bracket"
    game.wait_for("RouteScene")
    yield "Track"
    game.go_home()
    game.app.store.tournament.clear()
    before_a_duel(game, 1, pilots, lives=1, past=past)
    yield "Scouting"
    game.wait_for("CardScene")
    yield "Pick"
    take_first_choices(game)
    game.wait(2.9, fps=10)
    yield "Entrance"
    game.tap("enter")
    game.wait(2, fps=10)
    yield "Line"
    game.tap("escape")
    yield "Pause"
    game.tap("escape")
    destroy(game.scene, lambda unit: unit.team == "blue")
    game.wait_for("ResultsScene")
    yield "Results"


@pytest.mark.parametrize("pilots", [("p1",), ("p1", "p2")])
def test_the_longest_names_and_lines_fit(launch, content, texts, pilots):  # noqa: F811
    game, faults = launch(wordy(content)), set()
    for name in tour_of_rivals(game, pilots):
        game.wait(0.6, fps=10)
        states = each_state(game.scene) if hasattr(game.scene, "menu") else [None]
        faults |= {(name, fault) for _ in states for fault in text_faults(game, texts)}
    assert not faults
