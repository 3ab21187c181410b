"""The pick of cards between rounds."""
