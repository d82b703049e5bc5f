"""A ring game: one table that people join and leave as they please."""
