"""Measures of sound, shared by the tests and by the sound benchmark."""

import itertools

import numpy as np
import pygame

from game.files.sounds import RATE


def decoded(path):
    """As the game's own mixer decodes it: a row for each ear, from -1 to 1."""
    return pygame.sndarray.array(pygame.mixer.Sound(path)).T / 32768


def seam(wave):
    """The sharpest bend where a loop's end meets its start, over the sharpest in the 50 ms on either side.

    A click is a bend that stands out from its surroundings, so it scores well above 1.
    """
    side = RATE // 20
    bends = np.abs(np.diff(np.concatenate([wave[:, -side:], wave[:, :side]], axis=1), 2)).max(axis=0)
    at_join = [side - 2, side - 1]
    return bends[at_join].max() / np.delete(bends, at_join).max()


def margin(signal, masker):
    """Decibels by which one mono sound stands above another, in its best third of an octave from 200 Hz to 5 kHz."""
    edges = (np.geomspace(200, 5080, 15) * len(signal) / RATE).astype(int)
    above, below = (np.add.reduceat(np.abs(np.fft.rfft(wave)) ** 2, edges)[:-1] for wave in (signal, masker))
    return 10 * np.log10((above / below).max())


def fingerprint(wave):
    """Decibels in 24 bands and 23 ms frames over the first 0.4 s, down to 40 dB below the strongest."""
    size, frames = 1024, 18
    start = np.pad(wave[0], (size // 4, size * frames))[: size * frames]
    power = np.abs(np.fft.rfft(start.reshape(frames, size) * np.hanning(size))) ** 2
    edges = np.unique(np.geomspace(2, 280, 27).astype(int))[-24:]
    bands = 10 * np.log10(np.add.reduceat(power, edges, axis=1) + 1e-12)
    return np.maximum(0, bands - bands.max() + 40)


def differences(waves):
    """For each pair, closest first: the mean gap in decibels between their fingerprints, wherever either sounds."""
    prints = {name: fingerprint(wave) for name, wave in waves.items()}
    return sorted(
        (np.abs(a - b)[(a > 0) | (b > 0)].mean(), first, second)
        for (first, a), (second, b) in itertools.combinations(prints.items(), 2)
    )
