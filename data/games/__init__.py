"""Running games: snapshots, recovery, posted messages and tournaments."""
