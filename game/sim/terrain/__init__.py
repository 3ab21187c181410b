"""The walls, and the free floor between them."""
