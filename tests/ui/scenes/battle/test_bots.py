import multiprocessing

from game.modes.catalog import MODES
from game.ui.scenes.setup.sides import SidesSetup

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
    match = game.scene.match
    game.wait_until(lambda: match.ticks, meanwhile=match.ready)
    game.tap("f3")
    game.app.draw()
    assert [mark.text for mark in match.bots.seats[0].marks] == ["", "here"]
    game.wait_until(lambda: game.app.notices.showing, meanwhile=match.ready)
    assert game.app.notices.showing.startswith("A bot forfeits: mine.py, line 7: ZeroDivisionError")
    game.go_home()
    assert set(multiprocessing.active_children()) <= before
