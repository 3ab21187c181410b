"""Flying in turns: how an order becomes commands, and how the AI chooses its orders."""
