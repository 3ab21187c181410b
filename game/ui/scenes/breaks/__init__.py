"""The screens that break in on a match."""
