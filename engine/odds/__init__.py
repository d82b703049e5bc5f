"""Exact chances: equity, run-outs and all-in outlooks."""
