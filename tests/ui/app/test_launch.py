import os
import sys
from pathlib import Path
from unittest.mock import Mock

import pygame

from game.modes.setup import Setup
from game.storage.store import Store
from game.storage.tactics import SavedBattle
from game.ui.app.launch import Launch, play
from game.ui.app.loop import App
from tests.ui.driver import seats


def test_an_invisible_driver_that_nobody_asked_for_is_refused(content, tmp_path, monkeypatch, capsys):
    pygame.display.init()  # On the dummy driver, as if SDL had fallen back on it.
    monkeypatch.delenv("SDL_VIDEODRIVER")
    monkeypatch.setenv("DISPLAY", "")
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    assert play(Launch(content, tmp_path)) == 2
    assert "simulate" in capsys.readouterr().err


def test_a_wrong_match_is_refused_in_one_line(content, tmp_path, capsys):
    assert play(Launch(content, tmp_path, Setup(blue=seats("zeppelin:p1"), red=seats("fighter:ace")))) == 2
    [message] = capsys.readouterr().err.splitlines()
    assert "zeppelin" in message


def test_a_battle_from_the_command_line_asks_before_it_replaces_the_saved_one(content, tmp_path, monkeypatch):
    shown = []
    Store(tmp_path).save_tactics(SavedBattle(mission="flank", seed=1), {})
    monkeypatch.setattr(App, "run", lambda app: shown.append(type(app.scene).__name__))
    monkeypatch.setattr(pygame, "quit", lambda: None)
    play(
        Launch(content, tmp_path, Setup(mode="tactics", blue=seats("fighter:p1"), red=seats("fighter:ace")), mute=True)
    )
    assert shown == ["Question"]


def test_an_unexpected_error_is_logged_and_the_player_is_told_where(content, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(App, "draw", lambda _: 1 / 0)
    monkeypatch.setattr(pygame.display, "message_box", lambda *_, **__: 0)
    monkeypatch.setattr(pygame, "quit", lambda: None)
    setup = Setup(mode="survival", blue=seats("fighter:p1"), seed=424242)
    assert play(Launch(content, tmp_path, setup, mute=True)) == 1
    [log] = tmp_path.rglob("crash*")
    assert all(word in log.read_text() for word in ("survival", "424242", "ZeroDivisionError"))
    said = capsys.readouterr().err
    assert str(log) in said
    assert "Traceback" not in said


def test_an_error_s_text_cannot_steer_the_terminal(content, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(App, "draw", Mock(side_effect=ValueError("a title with \x1b[2J\r in it")))
    monkeypatch.setattr(pygame.display, "message_box", lambda *_, **__: 0)
    monkeypatch.setattr(pygame, "quit", lambda: None)
    assert play(Launch(content, tmp_path, mute=True)) == 1
    what, where = capsys.readouterr().err.splitlines()
    assert "a title with" in what
    assert (what + where).isprintable()


def test_started_from_an_icon_the_player_gets_a_message_box(content, tmp_path, monkeypatch):
    boxes = []
    monkeypatch.setattr(App, "draw", lambda _: 1 / 0)
    monkeypatch.setattr(pygame.display, "message_box", lambda _, message, **__: boxes.append(message))
    monkeypatch.setattr(pygame, "quit", lambda: None)
    with Path(os.devnull).open("w") as nowhere:
        monkeypatch.setattr(sys, "stderr", nowhere)
        play(Launch(content, tmp_path, mute=True))
    assert [str(tmp_path) in box for box in boxes] == [True]
