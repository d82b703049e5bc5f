"""Leaderboards, seasons, statistics and their export."""
