"""The replay of a fatal hit, with its geometry drawn in."""
