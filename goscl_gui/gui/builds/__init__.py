"""Building the lattice from the window."""
