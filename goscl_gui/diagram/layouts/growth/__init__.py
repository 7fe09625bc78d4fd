"""Fitting new nodes into a drawing, while the rest of it stays where it is."""
