"""The textbook operations on a context that need no lattice: arrows, generators and constructions."""
