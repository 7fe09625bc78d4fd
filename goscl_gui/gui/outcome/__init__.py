"""Choosing the outcome in the window."""
