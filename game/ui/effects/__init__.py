"""Decoration that follows from events: sparks, debris and popups."""
