from itertools import pairwise

from pygame import FRect

from game.modes.setup import Setup
from game.modes.tally import CardTally
from game.ui.widgets.builds.ledger import Ledger
from tests.ui.driver import seats


def test_the_ledger_ranks_cards_and_sets_by_what_they_did(content):
    bonus = content.families["plate"].sets[0]
    tallies = {"ram": CardTally(1234.4), bonus.name: CardTally(5, 2000), "slope": CardTally(times=3)}
    ledger = Ledger(content, ["slope", "ram", "mirror", "core", "core"], tallies)
    assert [(entry.title, entry.figure) for entry in ledger.entries] == [
        (f"{bonus.title} (set)", "2,000 prevented"),
        ("Ramming prow", "1,234 dealt"),
        ("Sloped armor", "used 3 times"),
        ("Mirror plate", "-"),
        ("Hardened core x2", "-"),
    ]


def test_a_build_of_every_card_still_has_a_place_for_each(content):
    ledger, rect = Ledger(content, list(content.cards), {}), FRect(0, 0, 480, 150)
    cells = [cell for _, cell in ledger.cells(rect)]
    assert len(cells) == len(ledger.entries)
    assert all(rect.inflate(1, 1).contains(cell) for cell in cells)


def test_the_icons_of_a_long_build_do_not_overlap(game, content, monkeypatch):
    icons, table = [], Ledger(content, list(content.cards)[:30], {})
    monkeypatch.setattr(
        "game.ui.widgets.builds.ledger.draw_icon", lambda _, __, at, size, ___: icons.append((at, size))
    )
    table.draw(game.app.canvas, FRect(0, 0, 446, 224))
    last_row = [(x, size) for (x, y), size in icons if y == icons[-1][0][1]]
    assert len(last_row) > 446 / 20
    assert all(right - left > size for (left, size), (right, _) in pairwise(last_row))


def test_the_pause_screen_explains_the_card_in_focus(game, content):
    game.start(Setup(mode="tournament", blue=seats("fighter:p1"), cards=("sabot",)))
    game.tap("escape", "up")
    assert game.scene.menu.focus.label == "Quit to title"
    game.tap("down", "right")
    card = content.cards["sabot"]
    assert game.scene.hint() == f"{card.blurb} {card.drawback}"
