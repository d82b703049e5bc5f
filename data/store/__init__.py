"""The database as a file: its one writer, schema, copies and scrub."""
