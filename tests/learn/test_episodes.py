"""What the environments promise beyond the libraries' checks."""

from zlib import crc32

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from msgspec.structs import replace

from game.bots import REROLL, Encoder
from game.bots.encoder import COLUMNS
from game.bots.hosting import process
from game.bots.hosting.process import end_processes
from game.collision.shapes import moved
from game.content.constants import ticks
from game.learn import parallel_env
from game.learn.actions import Actions
from game.learn.rewards import WORTH
from game.learn.solo import DuelEnv, TournamentEnv
from game.modes import skirmish
from game.modes.rounds import mode as rounds
from game.modes.setup import Seat
from game.sim.command import Command
from game.sim.vectors import ahead
from game.storage.replays.reading import Replay
from tests.bots.duels import played
from tests.scenario import destroy, team_of

REST, FIRE = [1, 1, 1, 0, 0, 0], [1, 1, 1, 1, 0, 0]


def match_in(env):
    return env._episode.match


def to_the_end(env, action):
    steps = [env.step(action)]
    while not any(steps[-1][2:4]):
        steps.append(env.step(action))
    return steps


def test_a_seed_repeats_an_episode_whatever_was_played_before():
    def episode(env, seed):
        first, info = env.reset(seed=seed)
        env.action_space.seed(1)
        return info, [first.tolist(), *(env.step(env.action_space.sample())[0].tolist() for _ in range(25))]

    used, fresh = (DuelEnv(arena=["rotor", "pinball"], side="either") for _ in range(2))
    others = [episode(used, seed) for seed in (1, 2)]
    assert episode(used, 3) == episode(fresh, 3) not in others


def test_an_agent_sees_and_flies_exactly_as_a_bot_in_its_seat(content, tmp_path):
    bot = tmp_path / "twin.py"
    bot.write_text(
        "from game.bots import *\nfrom zlib import crc32\nencoder = Encoder()\n"
        "def pilot(seen): return draw_label((1, 1), crc32(encoder(seen))) or Command(1, 0, 1, True)"
    )
    env = DuelEnv(opponent="gunship:ace", arena="rotor", ticks_per_step=3, encoder=Encoder())
    arrays = [env.reset(seed=4)[0], *(env.step([2, 1, 2, 1, 0, 0])[0] for _ in range(39))]
    _, labels = played(content, replace(match_in(env).setup, blue=(Seat("fighter", str(bot)),)), 120)
    end_processes()
    assert [int(label) for ((label,),) in labels[::3]] == list(map(crc32, arrays))


@pytest.mark.parametrize(
    ("kind", "action"),
    [("keys", np.array([2, 0, 1, 1, 0, 1])), ("numbered", 157), ("continuous", [7, -1, 0, 0.1, -0.1, 1])],
)
def test_each_kind_of_action_names_the_same_controls(kind, action):
    assert Actions(kind).read(action) == (Command(1, -1, 0, fire=True, dash=True), 0)


@pytest.mark.parametrize(
    ("kind", "action"),
    [("keys", [3, 0, 0, 0, 0, 0]), ("keys", 1), ("numbered", -1), ("continuous", [np.nan] * 6), ("continuous", [0])],
)
def test_a_wrong_action_is_refused(kind, action):
    with pytest.raises(ValueError, match="is not in"):
        Actions(kind).read(action)


@pytest.mark.parametrize("side", ["blue", "red"])
def test_a_win_pays_for_the_damage_the_kill_and_the_win_and_its_replay_is_whole(side, tmp_path):
    env = DuelEnv(opponent="idle", side=side, actions="continuous", replays=tmp_path / "all")
    _, info = env.reset(seed=0, options={"record": tmp_path / "one.dtreplay"})
    (me,), (enemy,) = (team_of(match_in(env), team) for team in (side, {"blue": "red", "red": "blue"}[side]))
    enemy.box = moved(enemy.box, ahead(me.box.center, me.box.angle, 120), me.box.angle)
    enemy.plates, enemy.core, enemy.since_hit = [5.0] * 4, 15.0, 0
    steps = to_the_end(env, [0, 0, 0, 1, 0, 0])
    assert (*steps[-1][2:4], steps[-1][4]["result"]) == (True, False, "won")
    assert all(reward == sum(info["reward_parts"].values()) for _, reward, _, _, info in steps)
    parts = {name: sum(step[4]["reward_parts"][name] for step in steps) for name in steps[0][4]["reward_parts"]}
    assert parts == pytest.approx({"dealt": 0.2, "taken": 0, "kills": 0.1, "deaths": 0, "rounds": 0, "win": 1})
    for file in tmp_path / "one.dtreplay", *(tmp_path / "all").iterdir():
        replay = Replay(file)
        assert (replay.complete, replay.winner, replay.header.seed) == (True, side, info["seed"])
    with pytest.raises(ResetNeeded):
        env.step([0] * 6)


def test_a_seed_that_is_played_again_keeps_its_earlier_replay(tmp_path):
    env = DuelEnv(opponent="idle", replays=tmp_path)
    for action in REST, FIRE:
        env.reset(seed=0)
        env.step(action)
    env.close()
    assert len({file.read_bytes() for file in tmp_path.iterdir()}) == 2


def test_a_death_terminates_and_the_clock_truncates_and_the_reward_can_be_replaced(monkeypatch):
    monkeypatch.setattr(skirmish, "DRAW_AT", 10)
    env = DuelEnv(opponent="idle", reward=lambda parts, seen: parts["deaths"] * 100 + seen.tick)
    env.reset(seed=0)
    *_, (_, reward, terminated, truncated, info) = to_the_end(env, REST)
    assert (reward, terminated, truncated, info["result"]) == (10, False, True, "drawn")
    env.reset()
    destroy(match_in(env), *team_of(match_in(env), "blue"))
    _, reward, terminated, truncated, info = env.step(REST)
    assert (reward, terminated, truncated, info["result"]) == (-99, True, False, "lost")


def test_a_fallen_agent_leaves_a_skirmish_and_the_clock_truncates_the_rest(monkeypatch):
    monkeypatch.setattr(skirmish, "DRAW_AT", 8)
    env = parallel_env(blue="fighter, gunship", red=["fighter"], actions="keys")
    env.reset(seed=0)
    destroy(match_in(env), team_of(match_in(env), "blue")[0])
    _, rewards, terminations, truncations, infos = env.step(dict.fromkeys(env.agents, REST))
    assert [info.get("result") for info in infos.values()] == ["fallen", None, None]
    assert terminations == {"blue_0": True, "blue_1": False, "red_0": False}
    assert rewards["blue_0"] < -1 < rewards["blue_1"] == 0 < rewards["red_0"] and not any(truncations.values())
    _, _, terminations, truncations, _ = env.step(dict.fromkeys(env.agents, REST))
    assert (truncations, any(terminations.values()), env.agents) == ({"blue_1": True, "red_0": True}, False, [])


def test_a_run_shows_its_pick_and_takes_a_reroll_and_then_a_card():
    env = TournamentEnv()

    def columns(observation):
        return {name for name, value in zip(env.run_columns, observation[env.encoder.size :], strict=True) if value}

    shown, first = columns(env.reset(seed=0)[0]), env.options
    assert first[3] == REROLL
    assert shown >= {"picking_card", "allowed 3", *(f"option {n} upgrade {first[n]}" for n in range(3))}
    env.step([*REST, 3])
    second = env.options
    assert (set(first[:3]) & set(second), env.seen.tick) == (set(), 0)
    shown = columns(env.step([*REST, 1])[0])
    assert (env.seen.run.build, env.options) == ((second[1],), [""] * 4)
    assert f"build {second[1]}" in shown and "picking_card" not in shown


def test_a_cleared_round_pays_and_leads_through_a_card_and_a_route_to_the_next():
    env = TournamentEnv(first_round=1, ticks_per_step=30)
    env.reset(seed=0)
    picks, paid = [], 0
    while env.seen.run.round == 1:
        destroy(match_in(env), *team_of(match_in(env), "red"))
        picks += [pick.kind for pick in match_in(env).picks]
        observation, *_, info = env.step([*REST, 0])
        paid += info["reward_parts"]["rounds"]
        assert observation in env.observation_space
    assert (picks, paid, env.seen.me.id) == (["upgrade", "route"], 1, team_of(match_in(env), "blue")[0].id)


def test_a_lost_life_skips_to_the_respawn_and_only_the_last_terminates(monkeypatch):
    env = TournamentEnv(first_round=np.int64(1))
    env.reset(seed=0)
    for lives in reversed(range(env.seen.run.lives)):
        destroy(match_in(env), *team_of(match_in(env), "blue"))
        _, _, terminated, truncated, info = env.step([*REST, 0])
        assert (terminated, truncated, info["reward_parts"]["deaths"]) == (lives == 0, False, -1)
        assert (env.seen.run.lives, env.seen.me.core > 0) == (lives, lives > 0)
    monkeypatch.setattr(rounds, "ROUND_LIMIT", ticks(0.1))
    env.reset()
    assert to_the_end(env, [*REST, 0])[-1][2:4] == (False, True)


def test_in_a_run_a_round_s_shooting_pays_less_than_clearing_it():
    env = TournamentEnv(first_round=1, until=1, ticks_per_step=60)
    env.reset(seed=1)
    parts = [info["reward_parts"] for *_, info in to_the_end(env, [2, 1, 2, 1, 0, 1, 0])]
    assert 0 < sum(each["dealt"] + each["kills"] for each in parts) < WORTH["rounds"]


def test_a_bot_that_cannot_fly_is_refused_and_gives_no_free_wins(tmp_path):
    (bot := tmp_path / "broken.py").write_text("def pilot(seen): return 1 / 0")
    with pytest.raises(ValueError, match=r"broken\.py, line 1: ZeroDivisionError"):
        DuelEnv(opponent=bot).reset()


def test_closing_keeps_no_process_of_the_opponent(tmp_path):
    (bot := tmp_path / "still.py").write_text("from game.bots import Command\ndef pilot(seen): return Command()")
    env = DuelEnv(opponent=bot)
    env.reset()
    env.step(REST)
    env.reset()
    env.close()
    assert process._spares[str(bot)] == []


def test_the_picture_follows_the_match():
    env = parallel_env(render_mode="rgb_array", actions="keys")
    env.reset(seed=0)
    before = env.render()
    env.step(dict.fromkeys(env.agents, FIRE))
    assert (before.shape, before.dtype, np.array_equal(before, env.render())) == ((450, 800, 3), np.uint8, False)


@pytest.mark.parametrize(
    ("make", "options", "message"),
    [
        (DuelEnv, {"opponent": "rooky"}, 'did you mean "rookie"'),
        (DuelEnv, {"opponent": "missing.py"}, "missing.py"),
        (DuelEnv, {"encoder": Encoder}, "must be made by"),
        (DuelEnv, {"arena": []}, "empty"),
        (DuelEnv, {"ticks_per_step": 0}, "1 or more"),
        (DuelEnv, {"actions": "mouse"}, "keys, numbered, continuous"),
        (TournamentEnv, {"first_round": 3, "until": 2}, "cannot stop"),
        (parallel_env, {"red": "fighter,"}, "unknown hull"),
        (parallel_env, {"red": ",".join(["fighter"] * 17)}, "1 to 16"),
    ],
)
def test_a_wrong_option_is_refused_at_once(make, options, message):
    with pytest.raises(ValueError, match=message):
        make(**options)


def test_the_manual_s_example_runs_and_its_tables_name_every_column(pytestconfig, tmp_path, monkeypatch):
    page = (pytestconfig.rootpath / "docs" / "training.md").read_text(encoding="utf-8")
    assert [name for table in COLUMNS.values() for name in table if f"`{name}`" not in page] == []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(skirmish, "DRAW_AT", 20)
    exec(page.split("```python")[1].split("```")[0], {})
    assert Replay(tmp_path / "duel.dtreplay").complete
