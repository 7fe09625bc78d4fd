"""Compiled inner loops: arrays in, arrays out. Nothing here knows about scales or names."""
