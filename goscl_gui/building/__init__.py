"""Building a lattice: methods, tasks, back ends, progress and limits."""
