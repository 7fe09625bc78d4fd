"""Very many cells at once, by way of pyarrow and threads. Only large tables import the modules that need pyarrow."""
