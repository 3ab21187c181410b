"""How a player's hull fights a crowd or a boss. Start with `hunt.py`."""
