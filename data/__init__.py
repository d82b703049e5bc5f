"""Storage: every line of SQL."""
