"""Everything that speaks to Discord. It receives views, never a deck."""
