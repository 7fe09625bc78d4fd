"""Findings and reports in the window."""
