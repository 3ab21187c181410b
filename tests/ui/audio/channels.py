"""A mixer that runs as fast as it can, and keeps its channels apart."""

import numpy as np
import pygame

from game.files.sounds import RATE

FRAME = 1 / 60


class FakeChannels:
    """Stands in for SDL's channels, and adds up what they play without clamping it."""

    def __init__(self):
        self.channels = []

    def channel(self, _number):
        self.channels.append(FakeChannel())
        return self.channels[-1]

    def next_frame(self):
        return sum(channel.next_frame() for channel in self.channels)


class FakeChannel:
    def __init__(self):
        self.stop()

    def set_volume(self, left, right):
        self.volume = np.array([left, right])

    def play(self, sound, loops):
        self.samples, self.loops = pygame.sndarray.samples(sound), loops

    def stop(self):
        self.samples, self.loops, self.volume = np.zeros((0, 2)), 0, np.ones(2)

    def next_frame(self):
        size = round(FRAME * RATE)
        now, self.samples = self.samples[:size], self.samples[size:]
        if self.loops:
            self.samples = np.concatenate([self.samples, now])
        frame = np.zeros((size, 2))
        frame[: len(now)] = now * self.volume / 32768
        return frame
