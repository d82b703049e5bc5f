"""One person's data: a copy of it, and its deletion."""
