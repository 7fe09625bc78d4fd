"""Importing a collection of documents."""
