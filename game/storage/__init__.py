"""Files in, validated data out; and the player's saved data. Files are only ever data: nothing in them is run."""
