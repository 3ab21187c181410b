"""The Hit Lab, where the player moves and turns shapes by hand to watch the game's two hit tests work.

Its answers come from `game.collision`, so it shows the real tests. `scene.py` handles the input, `shots.py` and
`beams.py` are the two pages, and `page.py` has what those share.
"""

from game.ui.scenes.lab.scene import LabScene

__all__ = ["LabScene"]
