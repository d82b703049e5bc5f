"""Everything that the bot sends unasked. No game waits for any of it."""
