"""The picture of the arena and all that is in it. It reads snapshots and never changes the world."""
