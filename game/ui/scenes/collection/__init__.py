"""The collection: every card, enemy and challenge, found or still to find."""
