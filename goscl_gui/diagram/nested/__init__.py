"""Nested line diagrams: the lattice of some columns, with a copy of that of others in each of its nodes."""
