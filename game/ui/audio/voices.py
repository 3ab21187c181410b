"""The effects that are sounding now: who gets a channel, and how loud each may be.

SDL adds the channels up and clamps the sum, which crackles. We know the highest sample that each voice has yet to
play, so we keep the sum of those peaks within a budget, and share the budget out from the highest priority down.
"""

import math
import random
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import pygame

from game.ui.audio.bank import PEAK_STEP, MixSpec, Priority, SoundBank, SoundVariant

CHANNELS = 32
VOLUME_STEPS = 255
# The most that a priority may take of what the higher ones left. Each leaves some, so the fight never falls silent.
SHARES: dict[Priority, float] = {"warning": 0.7, "drama": 0.7, "player": 0.7, "event": 0.75, "detail": 1.0}
RANKS = {priority: -place for place, priority in enumerate(SHARES)}
LAG = 0.025  # Seconds by which the device may be behind our clock.
DUCK_SECONDS = 0.4  # From the start of an effect that ducks the others.


class PlayRequest(NamedTuple):
    """A request says how loud, where and how high to play an effect."""

    gain: float = 1.0
    pan: float = 0.0  # -1 is left, 1 is right.
    rise: float = 0.0  # How far up its scale it plays, from 0 to 1.


@dataclass(slots=True, eq=False)
class Voice:
    """A voice is one effect that is playing on one mixer channel."""

    name: str
    effect: MixSpec
    variant: SoundVariant
    channel: pygame.mixer.Channel
    request: PlayRequest
    started: float
    gain: float = 0.0  # What the channel is set to.
    steps: tuple[int, int] | None = None  # The same for each ear, as SDL rounds it.
    # Held while it plays, so that the audio thread is never the one to free it.
    sound: pygame.mixer.Sound | None = None

    def play(self) -> None:
        self.sound = self.variant.sound()
        self.channel.play(self.sound, loops=-1 if self.effect.held else 0)

    def stop(self) -> None:
        self.channel.stop()
        self.sound = None

    def peak(self, now: float) -> float:
        """Returns the highest sample that the voice has yet to play, at full gain."""
        peaks, step = self.variant.peaks, int((now - self.started - LAG) / PEAK_STEP)
        return peaks[0 if self.effect.held or step < 0 else step if step < len(peaks) else -1]

    def set_gain(self, gain: float) -> None:
        self.gain = gain
        angle = (self.request.pan + 1) * math.pi / 4
        left, right = math.cos(angle), math.sin(angle)
        nearer = max(left, right)
        left, right = gain * left / nearer, gain * right / nearer
        if (steps := (int(left * VOLUME_STEPS), int(right * VOLUME_STEPS))) != self.steps:  # Telling SDL takes a lock.
            self.steps = steps
            self.channel.set_volume(left, right)


class Voices:
    """All the voices that are playing. When the channels run out, a new effect takes that of a lesser one."""

    def __init__(self, bank: SoundBank) -> None:
        self.volume = 1.0
        self.budget = 1.0  # The share of full scale that the effects may fill.
        self.held: Mapping[str, PlayRequest] = {}  # The looping effects that should sound.
        self.playing: list[Voice] = []
        self._bank = bank
        self._free = [pygame.mixer.Channel(number) for number in range(CHANNELS)]
        self._latest: dict[str, Voice] = {}
        self._random = random.Random(0)
        self._now = 0.0

    def update(self, now: float, requests: Mapping[str, PlayRequest]) -> None:
        """Retires what has ended, starts `requests`, and fits all of it into the budget."""
        elapsed, self._now = now - self._now, now
        for voice in [voice for voice in self.playing if self._is_over(voice)]:
            self._stop(voice)
        looping = {voice.name for voice in self.playing if voice.effect.held}
        wanted = {name: request for name, request in self.held.items() if name not in looping} | dict(requests)
        admitted = [self._admit(name, request) for name, request in wanted.items()]
        fresh = [voice for voice in self.playing if voice in admitted]  # Some may have lost their channels at once.
        self._balance(fresh, elapsed)
        for voice in fresh:  # Only now, when the others have made room.
            voice.play()

    def _is_over(self, voice: Voice) -> bool:
        if voice.effect.held:
            return voice.name not in self.held and voice.gain == 0
        return self._now - voice.started > voice.variant.seconds + LAG

    def _stop(self, voice: Voice) -> None:
        voice.stop()
        self.playing.remove(voice)
        self._free.append(voice.channel)

    def _admit(self, name: str, request: PlayRequest) -> Voice | None:
        """Gives an effect a channel, or returns None if it is not worth one."""
        variants = self._bank.variants(name)
        if not variants or not self.volume:
            return None
        effect = self._bank.effects[name]
        latest = self._latest.get(name)
        if latest and self._now - latest.started < effect.gap and request.gain <= latest.request.gain:
            return None  # A copy that is at least as loud has only just begun.
        if not self._free:
            victim = min(self.playing, key=self._worth)
            if RANKS[victim.effect.priority] > RANKS[effect.priority]:
                return None
            self._stop(victim)
        if effect.scale:
            variant = variants[round(request.rise * (len(variants) - 1))]
        else:
            variant = self._random.choice(
                [variant for variant in variants if not latest or variant is not latest.variant] or variants
            )
        voice = self._latest[name] = Voice(name, effect, variant, self._free.pop(), request, self._now)
        self.playing.append(voice)
        return voice

    def _worth(self, voice: Voice) -> tuple[int, float]:
        """Ranks a voice by priority and then by loudness, so that the lowest is the one that would be missed least."""
        return RANKS[voice.effect.priority], voice.peak(self._now) * (voice.gain if voice.started < self._now else 1)

    def _balance(self, fresh: list[Voice], elapsed: float) -> None:
        """Shares the budget among the voices, from the highest priority down."""
        room, now, ducks = self.budget, self._now, 0.0
        groups: dict[Priority, list[Voice]] = {priority: [] for priority in SHARES}
        for voice in self.playing:
            groups[voice.effect.priority].append(voice)
            if voice.effect.ducks > ducks and now - voice.started < DUCK_SECONDS:
                ducks = voice.effect.ducks
        for priority, voices in groups.items():
            duck, load, wanted = 1.0 if priority == "warning" else 10 ** (-ducks / 20), 0.0, []
            for voice in voices:
                gain, peak = self._wanted_gain(voice, elapsed, duck), voice.peak(now)
                wanted.append((voice, gain, peak))
                load += gain * peak
            scale = min(1.0, room * SHARES[priority] / load) if load else 1.0
            for voice, gain, peak in wanted:
                # One that was turned down stays down: a tail that swells again sounds like a fault.
                if gain * scale < voice.gain or voice.effect.held or voice in fresh:
                    voice.set_gain(gain * scale)
                room -= voice.gain * peak

    def _wanted_gain(self, voice: Voice, elapsed: float, duck: float) -> float:
        """Returns the gain that a voice would have if the budget had room for every voice."""
        full: float = 10 ** (voice.effect.level / 20) * self.volume * duck
        if not voice.effect.held:
            return full * voice.request.gain
        voice.request = self.held.get(voice.name, voice.request)
        target = full * voice.request.gain if voice.name in self.held else 0.0
        step = 10 ** (voice.effect.level / 20) * elapsed / voice.effect.fade
        return float(min(max(target, voice.gain - step), voice.gain + step))
