"""What the Tournament and Survival share: the squad, its upgrades, waves and supplies."""
