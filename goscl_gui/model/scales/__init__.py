"""Scales: a module for each kind, and the registry of them."""
