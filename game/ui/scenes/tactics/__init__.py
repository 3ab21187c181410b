"""Tactics on screen: the mission list, the free battle's shop, and the battle with its planning."""
