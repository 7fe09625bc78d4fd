"""Sorting and filtering the Table tab from its header."""
