"""What comes out of a document besides pictures: its table, its lattice, some rows, and a report."""
