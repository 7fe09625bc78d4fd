"""Edits. Each is a function from one document to the next."""
