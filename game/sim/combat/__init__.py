"""Guns, shots and beams, and the damage that they do."""
