"""The picture of one unit: its hull, plates, engines and marks."""
