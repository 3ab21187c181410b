"""The group on the network that this player is in, if any."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from game.modes.catalog import MODES
from game.modes.info import ModeInfo
from game.modes.setup import Seat, Setup, SetupError
from game.play.session import Doing
from game.ui.navigation import Move, Scene

if TYPE_CHECKING:  # The network is slow to import, so that waits until a player hosts or joins.
    from game.net.hosting.host import Host
    from game.net.joining.guest import Guest
    from game.net.protocol.messages import Person

GUEST = 2  # The host is player 1.
USUAL_HULL = "fighter"
LONGEST_DETAILS = 200
BETWEEN_CHOICES, AFTER_LABEL = " | ", ": "  # The choices travel as one line of text.
NO_GUEST = "nobody has joined to play yet"


class Lobby(Scene):
    """What the app and the battle ask of the lobby, which lies under every match on the network."""

    def keep_up(self, top: Scene, seconds: float) -> Move | None:
        """Called in every frame, whichever scene is on top, to tell the player what the others have done."""
        return None

    def show_players(self) -> Move | None:
        """Opens the list of who is here, over a match."""
        return None


class Party:
    """Holds the `Host` or the `Guest` for the app, which polls it in every frame, whatever screen is on top."""

    def __init__(self) -> None:
        self.host: Host | None = None
        self.guest: Guest | None = None
        self.lobby: Lobby | None = None  # There is one for as long as there is a host or a guest.
        self.names: dict[int, str] = {}  # Of whoever last sat in each seat, by player.

    @property
    def end(self) -> "Host | Guest | None":
        """This machine's end of the link."""
        return self.host or self.guest

    @property
    def people(self) -> "tuple[Person, ...]":
        return self.end.lobby.people if self.end and self.end.lobby else ()

    @property
    def mode(self) -> ModeInfo | None:
        """The mode that the host has chosen."""
        return MODES.get(self.end.lobby.mode) if self.end and self.end.lobby else None

    @property
    def partner(self) -> "Person | None":
        """The guest who plays with this host."""
        return next((person for person in self.people if self.host and person.player == GUEST), None)

    def open(self, lobby: Lobby, host: "Host | None" = None, guest: "Guest | None" = None) -> None:
        self.close()
        self.lobby, self.host, self.guest = lobby, host, guest

    def poll(self, doing: Doing) -> None:
        """`doing` is what the others are told, if the match is waiting for this player."""
        if end := self.end:
            if end.session:
                end.session.set_doing(doing)
            end.poll()
            self.names |= {person.player: person.name for person in self.people if person.player}

    def close(self) -> None:
        if end := self.end:
            end.close()
        self.lobby = self.host = self.guest = None
        self.names = {}

    def show_choices(self, choices: dict[str, str]) -> None:
        """Lets the guests follow what the host chooses on a set-up screen."""
        if self.host:
            self.host.details = BETWEEN_CHOICES.join(map(AFTER_LABEL.join, choices.items()))[:LONGEST_DETAILS]

    def with_guest(self, setup: Setup) -> Setup:
        """Gives a host's match the guest's hull and unlocked cards. Raises SetupError if there is no guest."""
        if self.host is None:
            return setup
        if (partner := self.partner) is None:
            raise SetupError(NO_GUEST)
        setup = replace(setup, locked=self.host.locked_for_guests(setup.locked))
        if setup.resume or MODES[setup.mode].in_turns or not partner.hull:
            return setup

        def refitted(side: tuple[Seat, ...]) -> tuple[Seat, ...]:
            return tuple(replace(seat, hull=partner.hull) if seat.pilot == f"p{GUEST}" else seat for seat in side)

        return replace(setup, blue=refitted(setup.blue), red=refitted(setup.red))
