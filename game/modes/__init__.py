"""Who spawns when, what scores, and who has won: one file a mode. Internal."""
