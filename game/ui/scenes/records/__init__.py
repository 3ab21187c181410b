"""The screens that show what the player has achieved."""
