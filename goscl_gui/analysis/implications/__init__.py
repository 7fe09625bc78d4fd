"""Implications and association rules."""
