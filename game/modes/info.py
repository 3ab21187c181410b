"""How a mode describes itself. The menus, the command line and the player's records all go by this."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from game.content.specs import Content
from game.modes.base import Mode
from game.modes.setup import Seat, Setup

# A player against AI; one or two against waves; one player against another; one or two against rivals.
SetupScreen = Literal["sides", "squad", "pair", "rival"]


@dataclass(frozen=True, kw_only=True)
class ModeInfo:
    """A mode's entry in the catalog. Other code asks these fields, and so never has to test for a mode's name."""

    name: str  # The command line and the player's files use this.
    rules: Callable[[Content, Setup], Mode]

    title: str
    blurb: str  # For the title screen. {rounds} stands for the number of rounds in the Tournament.
    tagline: str = ""  # The set-up screen shows this and the tips.
    tips: tuple[str, ...] = ()
    round_word: str = ""  # In a run, what one round is called, such as "Wave".

    options: frozenset[str] = frozenset()  # The match options that it takes, besides the seed and the trace.
    blue: tuple[Seat, ...] = (Seat("fighter", "p1"),)  # The sides in the window, unless others are chosen.
    red: tuple[Seat, ...] = ()
    setup_screen: SetupScreen | None = None  # A mode with none starts at once.

    fixed: Callable[[Content], Setup] | None = None  # Makes the setup, if that is the same for everyone.

    # What is true of the mode.
    scored: bool = False  # Its best scores are kept.
    saved: bool = False  # It can be left and continued.
    tutorial: bool = False  # It teaches a person, so it cannot be simulated or lost.
    one_life: bool = False  # It is one fight, which a fallen player can only watch.
    hosted: bool = False  # The lobby offers it, for two people on the network.
    in_turns: bool = False  # Units follow orders, so one person may command several.

    def pitch(self, content: Content) -> str:
        return self.blurb.format(rounds=len(content.rounds))
