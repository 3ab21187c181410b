"""The screens that change the settings."""
