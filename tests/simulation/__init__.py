"""A seeded simulation of the real dealer on real SQLite, in virtual time and under faults."""
