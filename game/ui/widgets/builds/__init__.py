"""Pictures of cards and builds, which several screens share."""
