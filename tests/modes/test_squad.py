"""What the Tournament and Survival share: coming back, and partners."""

import pytest
from pytest import approx

from tests.scenario import destroy, match_of, play, team_of


@pytest.mark.parametrize("mode", ["tournament", "survival"])
def test_a_player_who_loses_a_life_comes_back_shielded_for_three_seconds(mode):
    match = match_of(mode, "fighter:p1")
    destroy(match, *team_of(match, "blue"))
    play(match, until=lambda match: not team_of(match, "blue"))
    play(match, until=lambda match: team_of(match, "blue"))
    assert [unit.status.shield for unit in team_of(match, "blue")] == [3 * 60]


@pytest.mark.parametrize("mode", ["tournament", "survival"])
def test_a_partner_makes_enemy_cores_tougher(content, mode):
    def toughness(squad):
        match = match_of(mode, squad)
        play(match, until=lambda match: any(not unit.spec.fodder for unit in team_of(match, "red")))
        enemy = next(unit for unit in team_of(match, "red") if not unit.spec.fodder)
        return enemy.full_core / enemy.spec.core

    tougher = 1 + content.rules.squad.partner_toughness
    assert toughness("fighter:p1,fighter:p2") == approx(toughness("fighter:p1") * tougher)


@pytest.mark.parametrize(("mode", "is_refitted"), [("tournament", True), ("survival", True), ("skirmish", False)])
def test_a_hull_has_its_refit_only_in_a_run(content, mode, is_refitted):
    (gunship,) = team_of(match_of(mode, "gunship:p1", "fighter:idle" if mode == "skirmish" else ""), "blue")
    assert (gunship.traits.speed == content.units["gunship"].cards.refit.speed > 0) == is_refitted


def test_losing_a_life_clears_the_air_of_shots():
    match = match_of("tournament", "fighter:spinner")
    play(match, until=lambda match: len(match.world.shots) > 1)
    destroy(match, *team_of(match, "blue"))
    match.tick()
    assert match.world.shots == []
