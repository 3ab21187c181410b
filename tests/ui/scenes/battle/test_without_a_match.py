"""The battle screen and the screens over it run on a recording, with no match behind them."""

import pickle
import pickletools

import pytest

from game.content.constants import DT
from game.modes.setup import Setup
from game.pilots.controller import Answer
from game.play.match import Match
from game.storage.replays.reading import Replay
from game.ui.scenes.battle.scene import BattleScene
from tests.ui.driver import seats, take_starting_pick

LIVE = ("game.play.match", "game.play.progress", "game.play.career", "game.sim.world", "game.storage.replays")


class RecordedSession:
    """Asks the opening picks of a match that is over, shows its replay, and ends as it ended."""

    tick_ms, turn, alpha, bots, replay, owns_save = 0.0, 0, 1.0, (), None, True

    def __init__(self, told, frames):
        self.setup, self.info, self.seed, self._picks, self._facts, self._earnings, self._outcome = told
        self.local_players, self.online = self.setup.players, None
        self._frames = frames
        self.shown, self.answers, self.inputs = 0, [], []

    @property
    def picks(self):
        return tuple(self._picks[len(self.answers) :][:1])

    @property
    def outcome(self):
        return self._outcome if self.shown == len(self._frames) - 1 else None

    def snapshot(self):
        return self._frames[self.shown]

    def facts(self):
        return self._facts

    def earnings(self):
        return self._earnings

    def ready(self):
        return True

    def advance(self, seconds, read_inputs=dict, speed=1.0):
        for _ in range(round(seconds * speed / DT)):
            if not self.picks and self.shown < len(self._frames) - 1:
                self.inputs.append(read_inputs())
                self.shown += 1
                yield self.snapshot()

    def send(self, player, answer):
        self.answers.append((player, answer))

    def step(self):
        pass

    keep_score = close = step


@pytest.fixture
def recorded(game, monkeypatch):
    """Plays a match in which the player's hull is lost after a second, and then takes the rules away."""

    def record(setup):
        live, picks = game.app.services.new_session(setup), []
        while live.picks:
            picks.append(live.picks[0])
            live.send(1, Answer(live.picks[0].default))
        list(live.advance(1.0))
        while not live.outcome:
            for unit in live.match.world.units:
                unit.core *= unit.team != "blue"
            live.step()
        live.close()
        sent = pickle.dumps((live.setup, live.info.name, picks, live.facts(), live.earnings(), live.outcome))
        assert not [word for _, word, _ in pickletools.genops(sent) if str(word).startswith(LIVE)]
        setup, _, *rest = pickle.loads(sent)
        replay = Replay(live.replay.path)
        for method in ("__init__", "tick", "snapshot"):
            monkeypatch.setattr(Match, method, None)
        session = RecordedSession((setup, live.info, live.seed, *rest), replay.stretch(0, replay.ticks))
        game.open(BattleScene(game.app.services, session))
        return session

    return record


def test_a_recording_is_flown_paused_and_summed_up_like_a_match(game, recorded):
    session = recorded(Setup(mode="skirmish", blue=seats("fighter:p1"), red=seats("fighter:idle"), seed=1))
    game.down("space")
    game.wait_until(lambda: session.shown > 20)
    game.app.draw()
    assert session.inputs[-1][1].fire
    game.tap("escape")
    game.app.draw()
    assert game.screen == "PauseScene"
    game.tap("escape")
    game.wait_for("ResultsScene")
    game.app.draw()
    assert game.scene.verdict == "DEFEAT"


def test_a_recorded_pick_is_shown_and_its_answer_is_sent(game, recorded):
    session = recorded(Setup(mode="tournament", blue=seats("fighter:p1"), seed=1))
    (first,) = session.picks
    take_starting_pick(game)
    player, answer = session.answers[0]
    assert (player, answer.choice in first.options) == (1, True)
    game.wait_for("ResultsScene")
    game.app.draw()
    assert game.scene.summary.unlocks.nearest
