"""The wave clock. Waves come whether or not the last is beaten, and a field that is nearly empty calls them sooner."""

from dataclasses import dataclass

from game.content.constants import ticks
from game.modes.rounds.script import Group, Wave

OPENING = ticks(0.4)  # Before the first markers.
HASTE = 6  # While the field is nearly empty, a wave's groups follow each other this many times as fast.


@dataclass(slots=True, eq=False)
class WaveClock:
    waves: tuple[Wave, ...]
    loops: bool = False  # After the last wave it starts again, until a goal is met.
    begun: int = 1  # Waves, counting the present one.
    sent: int = 0  # Groups of the present wave.
    time: int = -OPENING  # Ticks into the present wave. It is below 0 in the rest before it.

    @property
    def wave(self) -> Wave:
        return self.waves[(self.begun - 1) % len(self.waves)]

    @property
    def on_last_wave(self) -> bool:
        return not self.loops and self.begun == len(self.waves)

    @property
    def wave_is_out(self) -> bool:
        """Every group of the present wave has been sent."""
        return self.sent == len(self.wave.groups)

    @property
    def spent(self) -> bool:
        return self.on_last_wave and self.wave_is_out

    @property
    def repeating(self) -> bool:
        return self.begun > len(self.waves)

    @property
    def progress(self) -> float:
        """The share of the present wave's time that has passed."""
        return min(max(self.time, 0) / max(self.wave.length, 1), 1.0)

    def advance(self, thin: bool) -> tuple[Group | None, int]:
        """Run for a tick. Returns the group that is due, and the ticks by which the next wave was called early."""
        wave = self.wave
        self.time += HASTE if thin and self.time >= 0 else 1
        if not self.wave_is_out:
            if self.time < wave.groups[self.sent].at:
                return None, 0
            self.sent += 1
            return wave.groups[self.sent - 1], 0
        if self.on_last_wave or not (thin or self.time >= wave.length):
            return None, 0
        saved = max(wave.length - self.time, 0)
        self.begun, self.sent, self.time = self.begun + 1, 0, -wave.rest
        return None, saved
