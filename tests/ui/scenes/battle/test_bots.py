import multiprocessing

from game.bots.files import EXAMPLES
from game.modes.catalog import MODES
from game.modes.setup import Seat, Setup
from game.ui.scenes.breaks.results import ResultsScene
from game.ui.scenes.setup.sides import SidesSetup
from tests.ui.driver import clear_round

SOURCE = """
from game.bots import Command, draw_label, draw_line
open(__file__ + ".ran", "w").close()
def pilot(seen):
    draw_line((0, 0), seen.me.box.center)
    draw_label(seen.me.box.center, "here")
    return Command(turn=1 / (3 - seen.tick))
"""


def test_a_bot_of_the_data_folder_runs_only_once_chosen_and_ends_with_its_battle(game):
    folder = game.app.store.folder / "bots"
    folder.mkdir(parents=True)
    (folder / "mine.py").write_text(SOURCE)
    game.app.store.mark_school_offered()
    game.open(SidesSetup(game.app.services, MODES["skirmish"]))
    game.focus("Wingman")
    game.tap("right", "right")
    game.app.draw()
    assert "trust" in game.item("Wingman").hint
    assert not (folder / "mine.py.ran").exists()

    before = set(multiprocessing.active_children())
    game.choose("Launch")
    match = game.scene.session.match
    game.wait_until(lambda: match.ticks, meanwhile=match.ready)
    game.tap("f3")
    game.app.draw()
    assert [drawing.text for drawing in match.bots.seats[0].drawings] == ["", "here"]
    game.wait_until(lambda: game.app.notices.showing, meanwhile=match.ready)
    assert game.app.notices.showing.startswith("A bot forfeits: mine.py, line 7: ZeroDivisionError")
    game.go_home()
    for process in set(multiprocessing.active_children()) - before:
        process.join(30)  # The window does not wait while a bot exits.
    assert set(multiprocessing.active_children()) <= before


def test_the_results_still_say_why_a_bot_forfeited(game, tmp_path):
    (bot := tmp_path / "mine.py").write_text(SOURCE)
    game.start(Setup(mode="skirmish", blue=(Seat("fighter", "p1"),), red=(Seat("fighter", str(bot)),)))
    match = game.scene.session.match
    game.wait_until(lambda: isinstance(game.scene, ResultsScene), meanwhile=match.ready)
    game.app.draw()
    assert game.scene.forfeit.startswith("A bot forfeits: mine.py, line 7: ZeroDivisionError")


def test_a_bot_makes_its_own_picks_beside_a_player_and_the_run_is_not_saved(launch, short):
    game = launch(short)
    game.start(
        Setup(
            mode="tournament",
            blue=(
                Seat("fighter", "p1"),
                Seat("fighter", str(EXAMPLES / "sentry.py")),
            ),
        )
    )
    battle, match = game.scene, game.scene.session.match
    match.ready()
    clear_round(game, battle)
    while match.picks:
        match.ready()
        game.wait(0.6, fps=10)
        game.tap("enter")
    assert match.round == 2
    assert all(entrant.cards for entrant in match.entrants)
    assert game.app.store.tournament.run is None
