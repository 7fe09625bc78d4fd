"""Attribute exploration: completing a table by asking an expert about the implications that hold in it."""
