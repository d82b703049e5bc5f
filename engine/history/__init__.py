"""Hand histories: reading and writing records of played hands."""
