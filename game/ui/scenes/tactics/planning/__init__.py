"""One person's planning of one turn: the draft of their orders, the three ways to edit it, and its picture."""
