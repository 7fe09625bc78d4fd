"""The ways to choose a diagram's concepts: a file for each, and their registry."""
