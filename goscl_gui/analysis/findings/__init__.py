"""Findings: the groups whose outcome stands out, or else the main groups of a table."""
