"""Drawing: glowing vector lines in software. It reads snapshots and never changes the world."""
