"""People as pilots: keys and pads in, one Command or Sticks a tick out."""

import math

from msgspec.structs import replace

from game.collision.shapes import Point
from game.modes.setup import PLAYERS, Setup
from game.sim.command import Command, Sticks
from game.storage.settings import Settings
from game.ui.input import pads
from game.ui.input.bindings import Bindings, Legend, Preset, bindings, controls_of, legend


def player_numbers(setup: Setup) -> list[int]:
    seats = setup.resume.entrants if setup.resume else (*setup.blue, *setup.red)
    return sorted(PLAYERS[seat.pilot] for seat in seats if seat.pilot in PLAYERS)


def read_keys(down: set[int], keys: Bindings, scheme: str) -> Command | Sticks:
    on = {action: not down.isdisjoint(scancodes) for action, scancodes in keys.items()}

    def direction(stick: str) -> Point:
        x, y = on[f"{stick}_right"] - on[f"{stick}_left"], on[f"{stick}_down"] - on[f"{stick}_up"]
        length = math.hypot(x, y) or 1.0
        return (x / length, y / length)

    if scheme == "twin_stick":
        return Sticks(move=direction("move"), aim=direction("aim"), laser=on["laser"], dash=on["dash"])
    return Command(
        thrust=float(on["thrust"] - on["brake"]),
        slide=float(on["slide_right"] - on["slide_left"]),
        turn=float(on["turn_right"] - on["turn_left"]),
        fire=on["fire"],
        laser=on["laser"],
        dash=on["dash"],
    )


class Player:
    """One person in a match, flying with whichever of their devices they touched last."""

    def __init__(self, number: int, players: int, settings: Settings, all_pads: pads.Pads) -> None:
        self.number = number
        self._players = players
        self._settings = settings
        self._all_pads = all_pads
        self._preset: Preset = "solo" if players == 1 else "p1" if number == 1 else "p2"
        self._on_pad = players == 2 and bool(self._pads())
        self.refresh()

    def refresh(self) -> None:
        """Takes up any change of keys."""
        self._controls = controls_of(self._settings, self._preset)
        self._keys = bindings(self._settings, self._preset)
        self._legend = legend(self._settings, self._preset)

    @property
    def legend(self) -> Legend:
        return pads.LEGEND if self._on_pad and self._pads() else self._legend

    def read(self, keys_down: set[int]) -> Command | Sticks:
        wish = read_keys(keys_down, self._keys, self._controls.scheme)
        moved = [sticks for pad in self._pads() if (sticks := pad.take()) != Sticks()]
        if wish not in (Command(), Sticks()):
            self._on_pad = False
        elif moved:
            self._on_pad = True
            wish = moved[0]
        return replace(wish, fire=True) if self._controls.auto_fire else wish

    def _pads(self) -> list[pads.Pad]:
        return self._all_pads.of_player(self.number, self._players)
