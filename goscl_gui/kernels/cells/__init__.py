"""Loops over the letters of cells."""
