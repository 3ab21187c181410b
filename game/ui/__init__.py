"""The window: the only part of the game that imports pygame."""

import os

# pygame reads this as it is imported, and every importer of pygame is below this package.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
