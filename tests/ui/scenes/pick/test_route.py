import pygame
import pytest
from msgspec.structs import replace

from game.modes.catalog import resuming
from game.modes.rounds.plans import draw_plans
from game.modes.rounds.script import roster, script_of
from game.modes.setup import Entrant, RoundPlan, Run, Scorecard
from game.modes.standings import Standing
from game.modes.tournament.routes import routes_ahead
from game.storage.trace import Trace
from game.ui.input import pads
from game.ui.scenes.pick.route_card import line_up
from tests.ui.driver import destroy


def at_the_fork(game, cleared, tier=0):
    entrants = [Entrant(hull="fighter", pilot="p1"), Entrant(hull="bulwark", pilot="p2")]
    run = Run(
        seed=2,
        difficulty="normal",
        entrants=entrants,
        lives=1,
        record=Scorecard(),
        cleared=cleared,
        choosing=True,
        tier=tier,
        standing=Standing(stage=(cleared + 1) // 4),  # Any duel before the next round has been won.
    )
    game.start(resuming(run))
    match = game.scene.session.match
    game.wait_for("RouteScene")
    game.wait(0.5)
    return match


@pytest.mark.parametrize("device", ["keys", "pad", "mouse"])
def test_the_card_that_is_chosen_is_the_round_that_is_played_and_saved(game, device, monkeypatch):
    match = at_the_fork(game, 5)
    second = list(routes_ahead(game.content, match.checkpoint).values())[1]
    if device == "keys":
        game.tap("right", "enter")
    elif device == "pad":
        monkeypatch.setattr(pads, "open_device", lambda index: (7, None))
        game.send(pygame.CONTROLLERDEVICEADDED, device_index=0)
        for button in (pygame.CONTROLLER_BUTTON_DPAD_RIGHT, pygame.CONTROLLER_BUTTON_A):
            game.send(pygame.CONTROLLERBUTTONDOWN, instance_id=7, button=button)
    else:
        game.click(game.scene.menu.items[1].rect.center)
    assert (game.screen, match.round, game.app.store.tournament.run.route[-1]) == ("BattleScene", 6, second)


@pytest.mark.parametrize(
    ("cleared", "heading"), [(1, "Choose your route"), (7, "Round 8: boss"), (13, "Choose your route")]
)
def test_it_draws_and_can_be_paused(game, cleared, heading):
    at_the_fork(game, cleared, tier=4)
    game.app.draw()
    game.tap("escape")
    assert game.screen == "PauseScene"
    game.tap("escape")
    assert game.scene.heading == heading


def test_a_card_counts_every_enemy_but_the_mines(content):
    for plan in (plan for number in (2, 6, 11) for plan in draw_plans(content, 1, number, count=3)):
        shown, sent = line_up(content, replace(plan, twist="minefield")), roster(content, replace(plan, twist=""))
        assert shown.fodder == sum(count for name, count in sent.items() if content.units[name].fodder)
        assert shown.plated == sent.total() - shown.fodder
        groups = [group for wave in script_of(content, plan) for group in wave.groups]
        assert line_up(content, plan).elites == sum(group.count for group in groups if group.elite)


@pytest.mark.parametrize(
    ("encounter", "main"), [("first_contact", "scout"), ("rip_tide", "skimmer"), ("doormen", "shieldbearer")]
)
def test_a_card_pictures_the_enemy_that_its_hint_explains(content, encounter, main):
    plan = RoundPlan(number=3, seed=1, arena="open", encounter=encounter, twist="minefield")
    assert line_up(content, plan).main == main


def test_a_run_that_is_continued_at_a_pick_is_in_the_trace_at_once(launch, tmp_path):
    trace = Trace(tmp_path / "trace")
    at_the_fork(launch(trace=trace), 2)
    trace.close()
    (line,) = trace.path.read_text().splitlines()
    assert '"event":"started"' in line


def test_a_champion_can_go_on_and_is_saved_past_the_last_round(launch, short):
    game = launch(short)
    entrants = [Entrant(hull="fighter", pilot="p1")]
    game.start(resuming(Run(seed=2, difficulty="easy", entrants=entrants, lives=1, record=Scorecard(), cleared=4)))
    battle = game.scene
    game.wait_until(lambda: game.screen == "ResultsScene", meanwhile=lambda: destroy(battle, lambda u: u.team == "red"))
    game.wait(0.6)
    assert game.app.store.tournament.run is None
    game.choose("Go on")
    game.wait_for("CardScene")
    assert (game.app.store.tournament.run.cleared, game.app.store.tournament.run.record.score) == (
        5,
        battle.session.match.score,
    )
