"""However and wherever the player leaves, the score is kept and no sound goes on looping."""

import pygame
import pytest

from game.play.match import Match
from game.ui.audio.player import Audio
from tests.scenario import destroy, team_of

WAYS_OUT = [pygame.QUIT, pygame.WINDOWCLOSE, pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED]
HUMS = {"burn", "wide_burn"}


def score_a_kill(game):
    match = game.fly(red="", mode="survival").session.match
    game.scene.session.progress.ranked = True  # The tests' arena is not Survival's own.
    game.wait_until(lambda: len(team_of(match, "red")) >= 2)
    destroy(match, team_of(match, "red")[0])
    game.wait(0.1, fps=10)
    return match


def best(launch):
    return launch().app.store.profile.best("survival", "normal").points


@pytest.mark.parametrize("way_out", WAYS_OUT, ids=pygame.event.event_name)
@pytest.mark.parametrize("screen", ["BattleScene", "KillCam"])
def test_leaving_keeps_the_score(launch, screen, way_out):
    game = launch()
    match = score_a_kill(game)
    if screen == "KillCam":
        destroy(match, *team_of(match, "blue"))
        game.wait_for(screen)
    assert not match.outcome
    game.send(way_out)
    assert best(launch) == match.snapshot().status.score > 0


def test_ctrl_c_or_a_crash_keeps_the_score(launch, monkeypatch):
    game = launch()
    score = score_a_kill(game).snapshot().status.score
    with monkeypatch.context() as broken:
        broken.setattr(Match, "snapshot", lambda _: 1 / 0)
        game.app.close()
    assert best(launch) == score > 0


@pytest.mark.parametrize("way_out", [pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED], ids=pygame.event.event_name)
@pytest.mark.parametrize("match_is_over", [False, True])
def test_leaving_stops_a_beam_s_hum(launch, monkeypatch, match_is_over, way_out):
    now = 0.0
    audio = Audio(mute=False, clock=lambda: now)
    monkeypatch.setattr("game.ui.app.loop.Audio", lambda mute: audio)
    game = launch()

    def play(seconds):
        nonlocal now
        now += seconds
        game.app.frame(seconds)
        return {voice.name for voice in audio._voices.playing if voice.effect.held}

    game.app.draw = lambda: None
    match = game.fly(red="gunship:ace").session.match
    game.scene.preparation.finish()
    [player], [gunship] = team_of(match, "blue"), team_of(match, "red")
    del gunship.guns[1:]  # Only the laser is left.
    assert any(play(0.05) & HUMS for _ in range(600))
    if match_is_over:
        destroy(match, player)
        assert play(0.05) & HUMS
    assert bool(match.outcome) == match_is_over
    game.send(way_out)
    assert not [play(0.06) for _ in range(4)][-1] & HUMS
    assert not [play(0.1) for _ in range(8)][-1]  # The crowd fades more slowly.
