"""The structure of a context and of its lattice."""
