"""Building a lattice straight into Parquet files, which the workers write, so that no machine has to hold it."""
