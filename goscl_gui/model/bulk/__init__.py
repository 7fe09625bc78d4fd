"""Very many texts at once, by way of pyarrow. Only large tables import this."""
