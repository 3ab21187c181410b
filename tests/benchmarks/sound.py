"""Measures the sound: the files, the cost in a frame, and what SDL really sends to the device.

python -m tests.benchmarks.sound [files] [cost] [fight] [storm] [warnings] [--keep FOLDER]
"""

import argparse
import os
import random
import statistics
import tempfile
import time
import wave
from collections import Counter, defaultdict
from itertools import accumulate
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pygame
from msgspec.structs import replace

from assets.sound.source.dsp import loudness, overall_loudness
from assets.sound.source.music.scores import SCORES
from game.content.constants import DT
from game.content.loading import load_content
from game.files.sounds import RATE
from game.modes.setup import Seat, Setup
from game.play.match import Match
from game.ui.audio.bank import SoundBank
from game.ui.audio.conductor import ACTS
from game.ui.audio.crowd import Crowd
from game.ui.audio.listener import Listener
from game.ui.audio.pieces import MUSIC_PEAK
from game.ui.audio.player import CEILING, SOUND, Audio, open_mixer
from game.ui.audio.voices import Voices
from game.view.views import Status
from tests.ui.audio.channels import FakeChannels
from tests.ui.audio.measures import decoded, differences, margin, seam
from tests.ui.audio.stage import ENEMY, PLAYER, fired, hit, scene

SECONDS = 20
BUSY = 0.014  # Of each frame, spent in Python with the GIL held, as a heavy frame of the game does.


def files(_folder):
    open_mixer()
    effects = SoundBank(SOUND).effects
    waves = {name: decoded(SOUND / "effects" / f"{name}.ogg") for name in effects}
    levels = [loudness(sound[0], 0.1).max() for sound in waves.values()]
    print(f"{len(waves)} effects: loudest 0.1 s from {min(levels):.1f} to {max(levels):.1f} dB")
    print("  seams:", ", ".join(f"{name} {seam(waves[name]):.2f}" for name in effects if effects[name].held))
    pairs = differences(waves)
    closest = ", ".join(f"{first}/{second} {gap:.1f}" for gap, first, second in pairs[:4])
    print(f"  differences in dB: median {pairs[len(pairs) // 2][0]:.1f}; closest {closest}")
    for name in SCORES:
        print(f"{name}: {SCORES[name].seconds:.0f} s")
        for layers, mix in enumerate(mixes(name), 1):
            levels = [overall_loudness(part) for part in np.array_split(mix, len(SCORES[name].sections), axis=1)]
            print(
                f"  {layers} layers: peak {np.abs(mix).max():.2f}, "
                f"sections from {min(levels):.1f} to {max(levels):.1f} dB, seam {seam(mix):.2f}"
            )


def mixes(piece):
    """A piece with its first layer, then with two, and so on."""
    return accumulate(decoded(path) for path in sorted((SOUND / "music" / piece).iterdir()))


def milliseconds(action, *arguments):
    start = time.thread_time()
    action(*arguments)
    return 1000 * (time.thread_time() - start)


def last_wave(act):
    return scene(status=Status(act=act, waves=(6, 6)))


def cost(_folder):
    print(f"start: {milliseconds(Audio, False):.1f} ms")
    now = 0.0
    audio, bank = Audio(False, clock=lambda: now), SoundBank(SOUND)
    loads = [milliseconds(audio.update) for _ in bank.effects]
    takes = [take for name in bank.effects for take in bank.variants(name)]
    size = sum(len(take.kept.get_raw()) if take.kept else take.samples.nbytes for take in takes)
    print(f"loading, {len(loads)} frames: median {statistics.median(loads):.1f} ms, worst {max(loads):.1f} ms")
    print(f"samples in memory: {size / 1e6:.0f} MB")
    crowd = [fired(ENEMY, name) for name in load_content().weapons] + [hit(PLAYER, ENEMY), hit(ENEMY, PLAYER)] * 240
    for label, snapshots in (("busy fight", busy_fight()), ("500 events a tick", [scene(*crowd[:500])] * 300)):
        frames = []
        for tick, snapshot in enumerate(snapshots):
            now += DT
            audio.follow(last_wave(act=tick // 300))
            frames.append(milliseconds(audio.feed, snapshot) + milliseconds(audio.update))
            time.sleep(DT)  # The music is decoded as fast as the device plays it.
        print(f"{label}, with every layer: mean {statistics.mean(frames):.2f} ms, worst {max(frames):.1f} ms")
    audio.close()


def busy_fight():
    """Snapshots of 8 against 16, with a boss. The first blue drone is heard as the player's."""
    blue = ("fighter", "interceptor", "bulwark", "gunship") * 2
    red = ("trident", "sniper", "rammer", "minelayer", "carrier", "mender", "turret", "gunship", *["scout"] * 8)
    content = load_content()
    snapshots = []
    while len(snapshots) < SECONDS / DT:
        seats = [tuple(Seat(hull, "veteran") for hull in hulls) for hulls in (blue, red)]
        match = Match(content, Setup(blue=seats[0], red=seats[1], seed=len(snapshots)))
        player = match.snapshot().units[0].id
        while not match.outcome and len(snapshots) < SECONDS / DT:
            match.tick()
            shown = match.snapshot()
            units = tuple(replace(unit, player=int(unit.id == player)) for unit in shown.units)
            snapshots.append(replace(shown, units=units))
    return snapshots


def record(name, snapshots, folder, music=1):
    """Plays in real time at full volume into SDL's disk driver, which writes out what a device would get."""
    raw = folder / f"{name}.raw"
    os.environ.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(raw))
    audio = Audio(mute=False)
    audio.set_volumes(music, 1)
    audio.follow(last_wave(act=2))
    start = time.perf_counter()
    for tick, snapshot in enumerate(snapshots):
        audio.feed(snapshot)
        audio.update()
        while time.perf_counter() < start + tick * DT + BUSY:
            pass
        time.sleep(max(0, start + (tick + 1) * DT - time.perf_counter()))
    audio.close()
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    with wave.open(str(folder / f"{name}.wav"), "wb") as file:
        file.setparams((2, 2, RATE, 0, "NONE", ""))
        file.writeframes(raw.read_bytes())
    mix = np.fromfile(raw, np.int16).reshape(-1, 2).T / 32768
    raw.unlink()
    print(
        f"{name}: {mix.shape[1] / RATE:.1f} s recorded in {len(snapshots) * DT:.1f}, peak {np.abs(mix).max():.2f}, "
        f"{(np.abs(mix) > 0.999).sum()} samples clipped, loudness {overall_loudness(mix):.1f} dB"
    )


def fight(folder):
    snapshots = busy_fight()
    listener = Listener(SoundBank(SOUND).effects)
    calls = Counter(name for snapshot in snapshots for name in listener.hear(snapshot)[0])
    print(f"fight: {calls.total() / SECONDS:.0f} calls a second, of {len(calls)} effects")
    record("fight", snapshots, folder)


def storm(folder):
    """Volleys of 2 to 64 effects, all in the middle, where peaks add up most. With no music they may fill the scale."""
    names = [name for name, effect in SoundBank(SOUND).effects.items() if not effect.held]
    chance = random.Random(1)
    sizes = [0 if tick % 20 else 2 ** chance.randint(1, 6) for tick in range(round(SECONDS / DT))]
    volleys = [scene(*(fired(PLAYER, name) for name in chance.sample(names, size))) for size in sizes]
    record("storm", volleys, folder, music=0)


def late_round(number):
    """The first half minute of a Tournament round with a large build, heard as if a player flew it."""
    content = load_content()
    build = tuple(random.Random(number).sample(sorted(content.cards), 14))
    seats = (Seat("fighter", "ace"),)
    match = Match(content, Setup(mode="tournament", blue=seats, first_round=number, until=number, cards=build))
    while not match.outcome and match.ticks * DT < 30:
        match.tick()
        shown = match.snapshot()
        units = (
            replace(unit, player=int(unit.team == "blue" and unit.gauges.laser is not None)) for unit in shown.units
        )
        yield replace(shown, units=tuple(units))


def stems(snapshots):
    """The warnings, all the other effects, and what started in each tick."""
    channels, bank = FakeChannels(), SoundBank(SOUND)
    with patch.object(pygame.mixer, "Channel", channels.channel):
        listener, crowd, voices = Listener(bank.effects), Crowd(), Voices(bank)
    voices.budget = CEILING - MUSIC_PEAK
    alarms, others, started = [], [], []
    for tick, snapshot in enumerate(snapshots):
        (calls, held), (reaction, stands) = listener.hear(snapshot), crowd.hear(snapshot)
        voices.held = held | stands
        voices.update(tick * DT, calls | reaction)
        started.append([voice.name for voice in voices.playing if voice.started == tick * DT])
        frames = np.zeros((2, round(DT * RATE)))
        for voice in voices.playing:
            frames[int(voice.effect.priority != "warning")] += voice.channel.next_frame() @ (0.5, 0.5)
        alarms.append(frames[0])
        others.append(frames[1])
    return np.concatenate(alarms), np.concatenate(others), started


def warnings(_folder):
    """How far each warning's first 0.4 s stands above the fight, the crowd and the music, in its clearest band.

    Two fights are each heard against every piece that can go with one, with all its layers and at full volume.
    """
    open_mixer()
    effects, by_warning = SoundBank(SOUND).effects, defaultdict(list)
    rounds, bosses = zip(*ACTS, strict=True)
    for number, pieces in ((10, rounds), (12, (*bosses, "rival"))):
        alarms, others, started = stems(late_round(number))
        print(f"round {number}: {sum(map(len, started)) / len(started) / DT:.0f} effects a second")
        for piece in pieces:
            *_, music = mixes(piece)
            masker, margins = others + np.resize(music.mean(axis=0), len(others)), []
            for tick, names in enumerate(started[: -round(0.4 / DT)]):
                span = slice(round(tick * DT * RATE), round((tick * DT + 0.4) * RATE))
                for name in names:
                    if effects[name].priority == "warning":
                        margins.append(margin(alarms[span], masker[span]))
                        by_warning[name].append(margins[-1])
            print(f"  {piece}, peak {np.abs(alarms + masker).max():.2f}: {summary(margins)}")
    for name, margins in by_warning.items():
        print(f"{name}: {summary(margins)}")


def summary(margins):
    return f"{len(margins)} warnings, median {statistics.median(margins):+.1f} dB, worst {min(margins):+.1f} dB"


def main():
    parts = {part.__name__: part for part in (files, cost, fight, storm, warnings)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)} (default: all)")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="save the recordings here")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - parts.keys():
        parser.error(f"no such part: {', '.join(unknown)}")
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for name in arguments.parts or parts:
            parts[name](folder)


if __name__ == "__main__":
    main()
