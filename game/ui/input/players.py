"""Reads each person's keys or gamepad into one `Command` or `Sticks` for each tick."""

import math

from game.collision.shapes import Point
from game.pilots.controller import AutoFire, Steering
from game.sim.command import Command, Sticks
from game.storage.settings import Settings
from game.ui.input import buttons, pads
from game.ui.input.bindings import Bindings, Legend, Preset, bindings, controls_of, legend


def read_keys(down: set[int], keys: Bindings, scheme: str, cursor: Point | None = None) -> Command | Sticks:
    """Turns the keys that are down into input: a `Command` in the turning scheme, and `Sticks` in the others."""
    on = {action: not down.isdisjoint(scancodes) for action, scancodes in keys.items()}

    def direction(stick: str) -> Point:
        x, y = on[f"{stick}_right"] - on[f"{stick}_left"], on[f"{stick}_down"] - on[f"{stick}_up"]
        length = math.hypot(x, y) or 1.0
        return (x / length, y / length)

    if scheme == "twin_stick":
        return Sticks(move=direction("move"), aim=direction("aim"), laser=on["laser"], dash=on["dash"])
    if scheme == "mouse":
        return Sticks(move=direction("move"), fire=on["fire"], laser=on["laser"], dash=on["dash"], cursor=cursor)
    return Command(
        thrust=float(on["thrust"] - on["brake"]),
        slide=float(on["slide_right"] - on["slide_left"]),
        turn=float(on["turn_right"] - on["turn_left"]),
        fire=on["fire"],
        laser=on["laser"],
        dash=on["dash"],
    )


class Player:
    """A player is one person in a match. They fly with the keyboard or gamepad that they last used on purpose."""

    def __init__(self, number: int, players: int, settings: Settings, all_pads: pads.Pads) -> None:
        self.number = number
        self._players = players
        self._settings = settings
        self._all_pads = all_pads
        self._preset: Preset = "solo" if players == 1 else "p1" if number == 1 else "p2"
        self._has_used_keys = False
        self.refresh()

    def refresh(self) -> None:
        """Reads the bindings again, since the player may have changed them while the match was paused."""
        self._keys_down: set[int] | None = None
        self._controls = controls_of(self._settings, self._preset)
        self._keys = bindings(self._settings, self._preset)
        self._buttons = buttons.bindings(self._controls)
        self._key_legend = legend(self._settings, self._preset)
        self._pad_legend = buttons.legend(self._controls)

    @property
    def legend(self) -> Legend:
        """The help to show. One of two players sees their gamepad's until they use the keys, to learn it is theirs."""
        offered = self._players == 2 and self._pads() and not self._has_used_keys
        return self._pad_legend if offered or self._pad_in_control() else self._key_legend

    @property
    def aims_with_mouse(self) -> bool:
        return self._controls.scheme == "mouse" and not self._pad_in_control()

    def read(self, keys_down: set[int], cursor: Point | None = None) -> Steering:
        """Returns this player's input for one tick. `cursor` is where the mouse is on the field."""
        # The first keys to arrive are left over from the menus, and may be older than the pad's last press.
        pressed = set() if self._keys_down is None else keys_down - self._keys_down
        self._keys_down = set(keys_down)
        if any(not pressed.isdisjoint(keys) for keys in self._keys.values()):
            self._has_used_keys = True
            for pad in self._pads():
                pad.in_use = False
        # Every pad is read, so that none keeps an old tap for the moment when it takes control.
        sticks = {pad: pad.take(self._buttons, self._settings.pad_dead_zone) for pad in self._pads()}
        flown = self._pad_in_control()
        given = sticks[flown] if flown else read_keys(keys_down, self._keys, self._controls.scheme, cursor)
        return AutoFire(given) if self._controls.auto_fire else given

    def _pad_in_control(self) -> pads.Pad | None:
        """Returns the gamepad that this player is flying with, or None if they are on the keyboard."""
        pad = self._all_pads.last_used if self._players == 1 else next(iter(self._pads()), None)
        return pad if pad and pad.in_use else None

    def _pads(self) -> list[pads.Pad]:
        return self._all_pads.of_player(self.number, self._players)
