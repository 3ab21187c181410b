"""Pilots: from what a unit sees to a Command. They read the world and never change it. Internal."""
