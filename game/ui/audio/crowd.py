"""Decides what is heard of the crowd. Its mood comes from `game/view/mood.py`, as it does for the picture."""

from game.ui.audio.voices import PlayRequest
from game.view.mood import RESTING, Mood
from game.view.views import Snapshot

HUSHED = 0.12  # The gain that is left of the murmur when the whole crowd holds its breath.
FAINT = 0.03  # A clamor with less gain than this is not worth a channel.
CAMPS = 0.4  # How far to the left blue's fans are heard, and to the right red's, when they have a side to take.


class Crowd:
    """The crowd is fed every snapshot in order."""

    def __init__(self) -> None:
        self._mood = Mood()

    def hear(self, snapshot: Snapshot) -> tuple[dict[str, PlayRequest], dict[str, PlayRequest]]:
        """Returns the reaction that starts in this tick, if any, and the looping sounds of the stands."""
        mood = self._mood
        reaction = mood.feed(snapshot)
        loudness = 1 - (1 - HUSHED) * mood.hush
        held = {"murmur": PlayRequest(loudness)}
        if (clamor := loudness * (mood.excitement - RESTING) / (1 - RESTING)) > FAINT:
            held["clamor"] = PlayRequest(clamor, pan=-CAMPS * mood.favor)
        if reaction is None:
            return {}, held
        pan = CAMPS if reaction.team == "red" else 0.0
        return {reaction.kind: PlayRequest(0.5 + 0.5 * reaction.strength, pan)}, held
