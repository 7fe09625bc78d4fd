"""A scene as a file: a module for each format, and their registry."""
