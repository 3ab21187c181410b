"""What can be seen of a world. Nothing here changes it."""
