"""Making units and pickups, and bringing them into the arena."""
