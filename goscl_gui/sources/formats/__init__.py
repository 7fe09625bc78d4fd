"""The readers and writers of tables, and their registry."""
