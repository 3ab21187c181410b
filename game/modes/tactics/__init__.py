"""Tactics: both sides plan, and then the turn plays out at once."""
