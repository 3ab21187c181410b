"""Drone Tournament. Only `game.collision` and the command line are public; everything else is internal."""

__version__ = "1.2.0"
