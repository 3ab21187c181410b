"""A match in the window."""
