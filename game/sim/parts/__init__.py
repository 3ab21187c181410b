"""Units of several boxes: fitting parts, carrying them, and the phases and death of a boss."""
