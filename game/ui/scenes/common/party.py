"""The group on the network that this player is in, if any."""

from typing import TYPE_CHECKING

from game.ui.navigation import Scene

if TYPE_CHECKING:  # The network is slow to import, so that waits until a player hosts or joins.
    from game.net.hosting.host import Host
    from game.net.joining.guest import Guest


class Party:
    """Holds the `Host` or the `Guest` for the app, which polls it in every frame, whatever screen is on top."""

    def __init__(self) -> None:
        self.end: Host | Guest | None = None  # This machine's end of the links.
        self.lobby: Scene | None = None  # The screen that a match returns to.

    def open(self, end: "Host | Guest", lobby: Scene) -> None:
        self.close()
        self.end, self.lobby = end, lobby

    def poll(self) -> None:
        if self.end:
            self.end.poll()

    def close(self) -> None:
        if self.end:
            self.end.close()
        self.end = self.lobby = None
