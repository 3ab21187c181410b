"""A match, and the loop that plays it. There is no pygame here."""
