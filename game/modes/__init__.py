"""Who spawns when, what scores, and who has won: one file or folder a mode. Internal."""
