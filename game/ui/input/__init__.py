"""Keys and gamepads, and what they mean for each player."""
