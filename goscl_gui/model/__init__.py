"""Immutable values: scales, tables, contexts, concepts and lattices."""
