"""Runs games: locks, commits, clocks and recovery."""
