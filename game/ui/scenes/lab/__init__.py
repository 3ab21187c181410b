"""The Hit Lab: both hit tests, to move and turn by hand. Its answers come from `game.collision`."""

from game.ui.scenes.lab.scene import LabScene

__all__ = ["LabScene"]
