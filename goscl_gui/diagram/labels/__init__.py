"""What labels say, and where they stand."""
