"""Generalized one-sided concept lattices of tables with columns of any kind."""

__version__ = "0.1.0"
