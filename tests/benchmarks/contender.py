"""One side of the frame benchmark: a process that plays a scene, one turn for each line on its standard input.

This same file runs in today's tree and in a copy of the release. So it may use only the command line, and the names
that `frame.py` has in both.
"""

import io
import json
import sys
import time
from contextlib import redirect_stdout
from itertools import count, cycle, groupby, islice

from game import cli
from tests.benchmarks import frame

FRAMES_A_TURN = 30
ARENAS = (
    "bunkers",
    "clockwork",
    "crossroads",
    "foundry",
    "hangar",
    "mill",
    "mirrors",
    "open",
    "pillars",
    "prism",
    "range",
    "switchback",
    "throne",
)  # Those that both trees have.


def tournament(content, seconds, every_round):
    """The start of rounds 2, 5, 8 and so on, or of every round."""
    rounds = groupby(frame.tournament(content), key=id)
    for _, one_round in rounds if every_round else islice(rounds, 1, None, 3):
        yield from islice(one_round, round(seconds / frame.DT))


def gunships(content, seconds):
    """Sixteen a side on `mirrors`, where every laser bounces. When a fight ends, another starts."""
    side = (frame.Seat("gunship", "ace"),) * 16
    matches = (
        frame.Match(content, frame.Setup(arena=content.arenas["mirrors"], blue=side, red=side, seed=seed))
        for seed in count()
    )
    return islice((match for match in matches for _ in _until_over(match)), round(seconds / frame.DT))


def _until_over(match):
    while not match.outcome:
        yield


def frame_turns(fight, size, seconds, every_round, crowd=()):
    """Each turn is a list of frames, and each frame a dictionary of what it cost and what it showed."""
    frame.pygame.display.init()
    content = frame.load_content()
    frame.calm_garbage_collector()  # As the game does.
    if fight == "tournament":
        matches = tournament(content, seconds, every_round)
    elif fight == "gunships":
        matches = gunships(content, seconds)
    else:
        matches = frame.staged_fight(content, *crowd, seconds)
    frames = (
        {"rules": rules, "picture": picture, "tick": snapshot.tick}
        | {name: len(getattr(snapshot, name)) for name in ("units", "shots", "beams")}
        for snapshot, rules, picture in frame.play(content, matches, size)
    )
    while turn := list(islice(frames, FRAMES_A_TURN)):
        yield turn


def simulate_turns(side, matches, seconds):
    """Each turn is one call of `simulate`, start-up included. Every arena has as many turns, and `seconds` pass."""
    _simulate("fighter:idle,fighter:ace", "open", 1, 0)  # Not counted, since it imports the rest of the game.
    played = 0
    for turn, arena in enumerate(cycle(ARENAS)):
        if played >= seconds and arena == ARENAS[0]:
            return
        start = time.process_time()
        frame.load_content()
        loading, start = time.process_time() - start, time.process_time()
        ticks = _simulate(side, arena, matches, turn * matches)
        yield [{"ticks": ticks, "seconds": time.process_time() - start, "loading": loading}]
        played += ticks * frame.DT


def _simulate(side, arena, matches, seed):
    call = f"simulate --json --blue {side} --red {side} --arena {arena} --matches {matches} --seed {seed}"
    with redirect_stdout(io.StringIO()) as output:
        if status := cli.main(call.split()):
            sys.exit(status)
    return json.loads(output.getvalue())["ticks"]


def main():
    job = json.loads(sys.argv[1])
    turns = frame_turns(**job) if "fight" in job else simulate_turns(**job)
    for _ in sys.stdin:
        print(json.dumps(next(turns, [])), flush=True)


if __name__ == "__main__":
    main()
