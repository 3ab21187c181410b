"""What a player gathers over many runs: challenges, unlocks and the history."""
