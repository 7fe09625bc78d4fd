"""Editing the table and its scales."""
