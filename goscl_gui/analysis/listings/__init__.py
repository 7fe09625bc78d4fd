"""Concepts, neighbours and rules as rows for a spreadsheet."""
