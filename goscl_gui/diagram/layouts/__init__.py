"""Placing nodes."""
