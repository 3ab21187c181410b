"""Drawing tools that know nothing of the game: glowing vector lines and text, in software."""
