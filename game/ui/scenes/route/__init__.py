"""The choice of the next round: a card for each route, under the way to the boss."""
