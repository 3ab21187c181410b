"""What the game is made of, as frozen data: units, weapons, cards, arenas and rounds."""
