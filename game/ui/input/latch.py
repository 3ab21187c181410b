"""Buttons between two ticks."""


class Latch:
    """Remembers a press until a tick has seen it, so that a tap shorter than a tick counts exactly once."""

    def __init__(self) -> None:
        self.held: set[int] = set()
        self._tapped: set[int] = set()

    def press(self, button: int) -> None:
        self.held.add(button)
        self._tapped.add(button)

    def release(self, button: int) -> None:
        self.held.discard(button)

    def release_all(self) -> None:
        self.held.clear()
        self._tapped.clear()

    def take(self) -> set[int]:
        """All that is down now, or went down since the last call."""
        down = self.held | self._tapped
        self._tapped.clear()
        return down
