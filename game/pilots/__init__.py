"""Whoever flies a unit: a person, or the AI."""
