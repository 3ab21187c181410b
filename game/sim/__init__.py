"""The rules of combat: commands go in, events come out. Internal."""
