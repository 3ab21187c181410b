"""What happens inside a round of the Tournament or of Survival: its plan, its waves and its goal."""
