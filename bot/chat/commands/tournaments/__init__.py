"""`/tournament`."""
