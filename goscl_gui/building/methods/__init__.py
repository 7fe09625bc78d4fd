"""The methods that build a lattice: `fast`, `merge` and `incremental`."""
