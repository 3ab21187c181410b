"""The Tournament and the daily run: routes between rounds, their rewards, tiers, and the run as it is saved."""
