"""How units move, and how they are kept out of walls and out of one another."""
