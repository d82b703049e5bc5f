"""Cards, the ranking of hands, and the seal on a deck."""
