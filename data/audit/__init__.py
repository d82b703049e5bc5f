"""Proof that no chip was made, lost or miscounted."""
