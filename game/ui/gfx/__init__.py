"""Drawing tools that import nothing of the game: glowing vector lines and text, in software."""
