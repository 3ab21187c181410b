"""`python -m assets.sound.source [NAME ...]` remakes the named effects and pieces, or all. SoX encodes them."""

import argparse
import shutil
import subprocess
from pathlib import Path

import numpy as np

from assets.sound.source import master
from assets.sound.source.dsp import Wave
from assets.sound.source.music.scores import SCORES
from game.files.sounds import RATE
from game.ui.audio.bank import SoundBank
from game.ui.audio.player import SOUND


def encode(wave: Wave, path: Path, quality: int) -> None:
    """SoX's -R makes the same samples give the same bytes, so that an unchanged sound is no change to commit."""
    raw = ["-t", "f32", "-r", str(RATE), "-c", str(wave.ndim), "-"]
    ogg = ["-C", str(quality), "--comment", "", str(path)]
    subprocess.run(["sox", "-R", *raw, *ogg], input=wave.T.astype(np.float32).tobytes(), check=True)
    print(f"{path.name}: {wave.shape[-1] / RATE:.2f} s, {path.stat().st_size // 1000} kB")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m assets.sound.source", description="Remake the game's sound files.")
    parser.add_argument("names", nargs="*", metavar="NAME", help="an effect or a piece (default: all)")
    known = [*master.RECIPES, *SCORES]
    names = parser.parse_args().names or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"no sound is called {unknown[0]}; there are: {', '.join(known)}")
    if not shutil.which("sox"):
        parser.error("the sox program is needed to write Ogg Vorbis files, and is not installed")
    held = {name for name, effect in SoundBank(SOUND).effects.items() if effect.held}
    for name in master.RECIPES:
        if name in names:
            encode(master.effect(name, name in held), SOUND / "effects" / f"{name}.ogg", 8 if name in held else 4)
    for name, score in SCORES.items():
        if name in names:
            folder = SOUND / "music" / name
            folder.mkdir(exist_ok=True)
            for number, wave in enumerate(master.layers(score), 1):
                # A layer that is never heard alone needs fewer bits, since the others hide what it loses.
                quality = 2 if score.piece.layers == 1 else 0 if number == 1 else -1
                encode(wave, folder / f"{number}.ogg", quality)


if __name__ == "__main__":
    main()
