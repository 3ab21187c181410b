"""The screens before a match: who flies what, against whom, and where."""
