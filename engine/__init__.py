"""The rules of Omaha. No I/O, clock, randomness or Discord: all of those are passed in."""
