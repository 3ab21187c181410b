"""What the Tournament and Survival share: the squad, its cards, what it carries on, bosses and supplies."""
