"""The player's own files: settings, profile, saved run, arenas, traces and crash logs."""
