import pytest

from game.content.constants import MAX_SEED
from game.play.career.unlocks import locked_cards
from game.storage.profile import Profile
from game.ui.scenes.settings.controls import SCHEME_HINTS


def launched(game):
    game.choose("Launch", "Just play")
    return game.scene.session.match.setup


def test_a_seed_is_typed_and_corrected(game):
    game.choose("Tournament")
    game.tap("4", "2", "7", "backspace", "0")
    assert launched(game).seed == 420


def test_a_seed_stops_at_the_largest(game):
    game.choose("Survival")
    game.tap(*"9" * 25)
    assert MAX_SEED / 10 < launched(game).seed <= MAX_SEED


def test_the_keypad_gives_a_seed_with_no_digit_keys(game):
    game.choose("Tournament", "Seed")
    game.tap("up", "up", "enter")
    typed = game.scene.menu.focus.label
    game.click(game.item("5").rect.center)
    game.click(game.item("Done").rect.center)
    assert launched(game).seed == int(f"{typed}5")


def test_only_the_tiers_that_a_hull_has_opened_can_be_chosen(game):
    game.app.store.add_to_profile(Profile(tiers_won={"interceptor": 2}))
    game.choose("Tournament")
    assert list(game.item("Tier").titles) == [0]
    hulls = game.item("Hull")
    step = hulls.rect.w / len(hulls.titles)
    game.click((hulls.rect.x + (list(hulls.titles).index("interceptor") + 0.5) * step, hulls.rect.centery))
    game.tap("down", "left")
    setup = launched(game)
    assert (setup.blue[0].hull, setup.tier) == ("interceptor", 2)
    assert setup.locked == set(locked_cards(game.content, Profile()))


def test_survival_is_flown_in_the_arena_chosen(game):
    game.choose("Survival", "Arena")
    chosen = game.item("Arena").value
    launched(game)
    assert game.scene.session.match.world.arena.name == chosen.name != game.content.survival.arena


@pytest.mark.parametrize(("screen", "row"), [("Tournament", "Controls"), ("Controls", "Scheme")])
def test_the_hint_explains_the_scheme_that_is_shown(game, screen, row):
    game.choose(screen)
    game.focus(row)
    for hint in SCHEME_HINTS.values():
        assert game.scene.hint() == hint
        game.tap("right")
