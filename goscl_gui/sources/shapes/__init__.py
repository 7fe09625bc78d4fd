"""Rows of cells that are no table of objects and attributes: baskets, lists of members, and long tables."""
