"""A tournament: one game of many tables, from registration to a winner."""
